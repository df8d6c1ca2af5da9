package parallel

import (
	"runtime"
	"sync/atomic"
)

// A job is the call that has the workers.
type job struct {
	taken   atomic.Bool
	_       pad
	task    Task
	threads int
	failure atomic.Pointer[any] // the first panic on a worker
	_       pad
	queues  [MaxThreads]queue
}

// pad keeps fields that different cores write on different cache lines.
type pad [128]byte

// A queue is the run of parts that one worker starts on.
type queue struct {
	next atomic.Int64
	end  int64
	_    pad
}

var shared job

func (j *job) run(task Task, parts, threads int) {
	j.task, j.threads = task, threads
	for w := range threads {
		from, to := Share(parts, threads, w)
		j.queues[w].next.Store(int64(from))
		j.queues[w].end = int64(to)
	}
	for w := 1; w < threads; w++ {
		offer(w)
	}
	defer j.finish()
	j.work(0)
}

// work empties the worker's own queue and then the others', so the call never
// waits for a worker that has not begun.
func (j *job) work(worker int) {
	for i := range j.threads {
		q := &j.queues[(worker+i)%j.threads]
		for q.next.Load() < q.end {
			if part := q.next.Add(1) - 1; part < q.end {
				j.task.Do(worker, int(part))
			}
		}
	}
}

// assist is work for a goroutine other than the caller's.
func (j *job) assist(worker int) {
	defer func() {
		if p := recover(); p != nil {
			j.fail(p)
		}
	}()
	j.work(worker)
}

func (j *job) fail(p any) { j.failure.CompareAndSwap(nil, &p) }

// finish waits for the workers that took part, and frees the job.
func (j *job) finish() {
	for w := 1; w < j.threads; w++ {
		for spins := 0; !withdraw(w); spins++ {
			if spins > idleSpins {
				runtime.Gosched() // the worker may be waiting for this core
			}
		}
	}
	failure := j.failure.Load()
	if failure != nil {
		j.failure.Store(nil)
	}
	j.task = nil
	j.taken.Store(false)
	if failure != nil {
		panic(*failure)
	}
}
