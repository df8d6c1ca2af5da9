// Package parallel spreads the parts of one call over the cores.
//
// Waking a goroutine costs more than a small kernel, so workers spin briefly
// for the next call and then exit: an idle program has none. They meet the
// caller through atomics alone, since no channel or WaitGroup may cross a
// testing/synctest bubble. One call has the workers at a time; the others run
// on their own goroutines, which is the best use of a busy machine anyway.
package parallel

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
)

// Grain is the least cost that repays one more thread. A cost is the bytes
// that a copy would read and write in the same time, from second-level cache.
const Grain = 128 << 10

// MaxThreads bounds the worker numbers that a Task sees.
const MaxThreads = 256

// A Task is work in parts that can run in any order, at the same time.
type Task interface {
	// Do runs one part. No two goroutines have the same worker number at once.
	Do(worker, part int)
}

var (
	limit   atomic.Int64 // 0 follows GOMAXPROCS
	callers atomic.Int64 // in Run with more than one thread asked for
	// crowded says that calls have met lately, so each keeps to its own goroutine.
	// It ends by chance, since counting would make every call write shared memory.
	crowded atomic.Bool
)

// crowdedCost is the work, some milliseconds, that crowded lasts on average.
const crowdedCost = 1 << 29

// SetLimit sets the most threads of one call, and returns the previous limit.
// Below 1 it restores the default, GOMAXPROCS.
func SetLimit(n int) (previous int) {
	if previous = int(limit.Swap(int64(max(n, 0)))); previous == 0 {
		previous = runtime.GOMAXPROCS(0)
	}
	return previous
}

// Threads returns how many threads suit work of that cost; see [Grain].
func Threads(cost int) int {
	if cost < 2*Grain {
		return 1
	}
	return threadsFor(cost)
}

func threadsFor(cost int) int {
	if crowded.Load() {
		if rand.IntN(crowdedCost) >= cost {
			return 1
		}
		crowded.Store(false)
	}
	n := min(cost/Grain, runtime.GOMAXPROCS(0), MaxThreads)
	if most := int(limit.Load()); most > 0 {
		n = min(n, most)
	}
	if n > 1 && !worthWaking(cost) {
		return 1
	}
	return n
}

// Run calls task.Do for each part from 0 to parts-1, with worker numbers below
// threads, and returns when all are done. Each worker starts on its own run of
// parts, so repeated calls find their data in its cache. A panic on a worker
// continues on the caller. Run may be called from a task.
func Run(task Task, parts, threads int) {
	if threads = min(threads, parts); threads > 1 {
		others := int(callers.Add(1)) - 1
		defer callers.Add(-1)
		if others > 0 && 2*others >= runtime.GOMAXPROCS(0) {
			crowded.Store(true)
		}
		if threads -= others; threads > 1 && shared.taken.CompareAndSwap(false, true) {
			shared.run(task, parts, threads)
			return
		}
	}
	for part := range parts {
		task.Do(0, part)
	}
}

// Parts returns into how many parts to cut n items: several for each thread, so
// that one that is late or slow hands some of its share on.
func Parts(n, threads int) int {
	if threads == 1 {
		return min(n, 1)
	}
	return min(n, 8*threads)
}

// Share returns the bounds of one of parts nearly equal shares of n items.
func Share(n, parts, part int) (from, to int) {
	each, extra := n/parts, n%parts
	from = part*each + min(part, extra)
	return from, (part+1)*each + min(part+1, extra)
}
