package engine

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// reduceSmall folds an input that is one block already, and reports whether it could.
func reduceSmall(dst, src *Operand, mask uint64, r *Reducer) (fault raw.Fault, done bool) {
	const planeBytes = 256
	count, rank := dst.layout.Size(), src.layout.Rank()
	if src.layout.Size() > crossedTile/src.size || count*r.Size > planeBytes || !dst.layout.IsContiguous() {
		return raw.NoFault, false
	}
	split, across := bits.TrailingZeros64(mask|1<<rank), true
	if mask != 1<<rank-1<<split {
		if split, across = bits.Len64(mask), false; mask != 1<<split-1 {
			return raw.NoFault, false
		}
	}
	g := gridOf(src.layout.Dims(), min(split, rank))
	row, col, even := g.steps(src)
	if !even || col != src.size || !across && g.rows > 256 && g.cols*src.size < narrowRow {
		return raw.NoFault, false
	}
	var (
		memory [3 * planeBytes / 8]uint64
		counts raw.Counts
		b      raw.Block
	)
	s := state{raw.To(raw.Borrow(&memory)), src.layout.Size() / count}
	b.Ptr[1], b.Step[1], b.Rows, b.Cols = src.First(), row, g.rows, g.cols
	b.Ptr[2], b.Step[2] = b.Ptr[1], row // for a fold of two inputs
	r.fold(&b, across, s.first, planeBytes)
	r.finish(&b, raw.Borrow(&counts), s, count, planeBytes)
	copy(raw.Slice[byte](dst.First(), count*dst.size), raw.Slice[byte](s.first, count*dst.size))
	return b.Fault, true
}
