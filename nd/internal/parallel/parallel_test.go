package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

type taskFunc func(worker, part int)

func (f taskFunc) Do(worker, part int) { f(worker, part) }

func checkEachPartOnce(t *testing.T, parts, threads int) {
	done, inUse := make([]int, parts), make([]atomic.Bool, threads)
	Run(taskFunc(func(worker, part int) {
		if inUse[worker].Swap(true) {
			t.Errorf("two goroutines are worker %d", worker)
		}
		done[part]++
		inUse[worker].Store(false)
	}), parts, threads)
	for part, times := range done {
		if times != 1 {
			t.Errorf("%d parts on %d threads: part %d ran %d times", parts, threads, part, times)
		}
	}
}

func TestEachPartRunsOnce(t *testing.T) {
	for parts := range 200 {
		checkEachPartOnce(t, parts, 1+parts%5)
	}
}

func TestManyCallers(t *testing.T) {
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			for parts := range 100 {
				checkEachPartOnce(t, parts, 4)
			}
		})
	}
	callers.Wait()
}

func TestPanicOnAWorkerReachesTheCaller(t *testing.T) {
	var joined atomic.Bool
	defer func() {
		if p := recover(); p != "from the worker" {
			t.Errorf("recovered %v", p)
		}
		checkEachPartOnce(t, 50, 2)
	}()
	Run(taskFunc(func(worker, _ int) {
		if worker != 0 {
			joined.Store(true)
			panic("from the worker")
		}
		for !joined.Load() {
			runtime.Gosched()
		}
	}), 2, 2)
}

// A bubble ends only when the workers started in it have left.
func TestInsideSynctest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { checkEachPartOnce(t, 100, 3) })
	checkEachPartOnce(t, 100, 3)
}

func TestLimit(t *testing.T) {
	defer SetLimit(0)
	if previous := SetLimit(1); previous != runtime.GOMAXPROCS(0) {
		t.Errorf("the default limit is %d", previous)
	}
	if n := Threads(1 << 30); n != 1 {
		t.Errorf("%d threads under a limit of 1", n)
	}
}
