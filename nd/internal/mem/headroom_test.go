package mem

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// collectUntil reports whether the live heap comes to satisfy done, while work runs between collections.
func collectUntil(work func(), done func(live uint64) bool) bool {
	for range 500 {
		var stats runtime.MemStats
		work()
		runtime.GC()
		if runtime.ReadMemStats(&stats); done(stats.HeapAlloc) {
			return true
		}
		time.Sleep(linger / 100) // also for the cleanups
	}
	return false
}

func TestHeadroomIsHeldOnlyWhileBusy(t *testing.T) {
	if debug.SetMemoryLimit(-1) < roomyFrom || Check(roomyFrom, 1) != nil {
		t.Skip("too little memory for any headroom")
	}
	if !collectUntil(func() { Raw[byte](busyBytes) }, func(live uint64) bool { return live >= headroomBytes }) {
		t.Error("a busy program got no headroom")
	}
	if !collectUntil(func() {}, func(live uint64) bool { return live < headroomBytes }) {
		t.Error("an idle program kept its headroom")
	}
}
