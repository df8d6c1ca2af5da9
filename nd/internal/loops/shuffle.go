package loops

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// MaxWindows is the most vectors of the source that one shuffle reads.
const MaxWindows = 4

// Shuffle returns the kernel that builds each column of the destination from
// that many windows of the source, as the ShuffleTable at Ptr[2] says.
func Shuffle(windows int) raw.Kernel { return shuffle.at(windows) }

// ShuffleIsExact reports whether shuffles touch only the bytes that they move.
// If not, they read whole windows and write whole vectors.
func ShuffleIsExact() bool { return hasMasks() }

// ShuffleBytes returns the width of a shuffle, or 0 if there is none.
func ShuffleBytes() int {
	if ShuffleIsExact() {
		return VectorBytes()
	}
	return min(VectorBytes(), LaneBytes)
}

// A ShuffleTable says where each byte of the destination comes from.
type ShuffleTable struct {
	index  [MaxWindows][64]byte
	offset [MaxWindows]int64  // from the first window, which is at the source's address
	load   [MaxWindows]uint64 // a bit for each byte that is used
	store  uint64
	routed [MaxWindows]uint64 // the bytes of the destination that come from each
}

// Reset starts a table for windows at those offsets.
func (t *ShuffleTable) Reset(offsets *[MaxWindows]int) {
	t.store = 0
	for w, offset := range offsets {
		t.offset[w], t.load[w], t.routed[w] = int64(offset-offsets[0]), 0, 0
	}
}

// Route fills n bytes of the destination at dst from those at src in a window.
func (t *ShuffleTable) Route(dst, window, src, n int) {
	for i := range n {
		t.index[window][dst+i] = byte(src + i)
	}
	run := uint64(1)<<n - 1
	t.load[window] |= run << src
	t.routed[window] |= run << dst
	t.store |= run << dst
}

// Seal makes each window give zeros for the bytes that come from the others.
func (t *ShuffleTable) Seal(windows int) {
	for w := range windows {
		zero := byte(0x80) // out of range
		if ShuffleIsExact() {
			zero = byte(bits.TrailingZeros64(^t.load[w]))
		}
		for others := t.store &^ t.routed[w]; others != 0; others &= others - 1 {
			t.index[w][bits.TrailingZeros64(others)] = zero
		}
	}
}
