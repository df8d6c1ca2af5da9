package parallel

import (
	"runtime"
	"sync/atomic"
)

const (
	// idleSpins is some tens of microseconds. It is a count, since the clock
	// stands still in a synctest bubble.
	idleSpins = 1 << 18
	// lifetime is the jobs that a worker serves. Without a bound, one started in
	// a bubble could be kept alive by callers outside, and the bubble never end.
	lifetime = 1 << 12
	// turn is the jobs after which a worker lets other goroutines have its core. The
	// collector is one: the longer it waits, the more the heap swings and faults in pages.
	turn = 4
	// wakeCost is the work over which the cost of starting a worker is spread.
	wakeCost = 16 * Grain
)

// The states of a seat.
const (
	absent int32 = iota
	idle
	offered
	working
)

// A seat is where the caller meets one worker.
type seat struct {
	state atomic.Int32
	serve func() // made once, so that starting a worker allocates nothing
	_     pad
}

var (
	seats     [MaxThreads]seat
	doneAlone atomic.Int64 // the cost of the work done since the workers left
)

// worthWaking reports whether to use workers. When none is there, a small call
// runs alone until enough of them have come.
func worthWaking(cost int) bool {
	if cost >= wakeCost || seats[1].state.Load() != absent {
		return true
	}
	if doneAlone.Add(int64(cost)) < wakeCost {
		return false
	}
	doneAlone.Store(0)
	return true
}

// offer invites a worker to the shared job, and starts it if it has left.
func offer(worker int) {
	s := &seats[worker]
	if s.state.Swap(offered) != absent {
		return
	}
	if s.serve == nil {
		s.serve = func() { serve(worker) }
	}
	go s.serve()
	// The newest goroutine is held back for this core, and is slow to be taken
	// by another. This one takes that place instead.
	go func() {}()
}

// withdraw takes back an offer, and reports whether the worker is out of the job.
func withdraw(worker int) bool {
	state := &seats[worker].state
	switch state.Load() {
	case offered:
		return state.CompareAndSwap(offered, idle)
	case working:
		return false
	}
	return true
}

func serve(worker int) {
	state := &seats[worker].state
	for jobs, spins := 0, 0; ; spins++ {
		if state.Load() == offered && state.CompareAndSwap(offered, working) {
			shared.assist(worker)
			if jobs++; jobs == lifetime {
				state.Store(absent)
				return
			}
			if state.Store(idle); jobs%turn == 0 {
				runtime.Gosched()
			}
			spins = 0
		} else if spins > idleSpins && state.CompareAndSwap(idle, absent) {
			return
		}
	}
}
