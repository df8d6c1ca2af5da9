package mem

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// With a small heap, Go collects after every 4 MB, and a collection costs more
// than filling those. So while a program allocates arrays quickly, the library
// holds a block that it never touches. The block takes no physical memory, but
// counts as live, which spaces the collections out by its size.
const (
	headroomBytes = 32 << 20
	busyBytes     = 2 << 20 // of arrays between two collections
	// linger bridges a pause. A block taken afresh may get the pages that the arrays
	// had, and leave them to fault in new ones.
	linger = 2 * time.Second
	// roomyFrom is the memory limit from which that much more garbage is harmless.
	roomyFrom = 16 * headroomBytes
)

var (
	recent  atomic.Int64 // bytes of arrays since the last look, up to busyBytes
	holding atomic.Bool
)

func noteAllocation(bytes int) {
	if recent.Load() < busyBytes && recent.Add(int64(bytes)) >= busyBytes {
		takeHeadroom()
	}
}

func takeHeadroom() {
	if holding.CompareAndSwap(false, true) {
		watch(nil, time.Time{})
	}
}

// watch keeps block until the next collection, and longer if the program is still busy.
func watch(block []byte, lastBusy time.Time) {
	runtime.AddCleanup(new(*byte), func(block []byte) {
		if recent.Swap(0) >= busyBytes {
			lastBusy = time.Now()
		}
		if time.Since(lastBusy) > linger || debug.SetMemoryLimit(-1) < roomyFrom || Check(roomyFrom, 1) != nil {
			holding.Store(false)
			return
		}
		if block == nil {
			block = unzeroed(headroomBytes)
		}
		watch(block, lastBusy)
	}, block)
}
