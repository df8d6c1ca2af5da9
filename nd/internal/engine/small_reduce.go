package engine

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// smallPlane is the bytes in a plane of states that is kept on the stack.
const smallPlane = 256

// reduceSmall folds an input that is one block already, and reports whether it could.
func reduceSmall(dst, src *Operand, mask uint64, r *Reducer) (fault raw.Fault, done bool) {
	count, rank := dst.layout.Size(), src.layout.Rank()
	if src.layout.Size() > crossedTile/src.size || count*r.size() > smallPlane || !dst.layout.IsContiguous() {
		return raw.NoFault, false
	}
	split, across := bits.TrailingZeros64(mask|1<<rank), true
	if mask != 1<<rank-1<<split {
		if split, across = bits.Len64(mask), false; mask != 1<<split-1 {
			return raw.NoFault, false
		}
	}
	var g grid
	g.set(src.layout.Dims(), min(split, rank))
	row, col, even := g.steps(src)
	if !even || col != src.size || !across && g.rows > 256 && g.cols*src.size < narrowRow {
		return raw.NoFault, false
	}
	var b raw.Block
	b.Ptr[1], b.Step[1], b.Rows, b.Cols = src.First(), row, g.rows, g.cols
	b.Ptr[2], b.Step[2] = b.Ptr[1], row // for a fold of two inputs
	if r.fitsResults(dst.size) {
		r.foldAndFinish(&b, across, dst.First())
	} else {
		var planes [3 * smallPlane / 8]uint64
		first := raw.To(raw.Borrow(&planes))
		r.foldAndFinish(&b, across, first)
		copy(raw.Slice[byte](dst.First(), count*dst.size), raw.Slice[byte](first, count*dst.size))
	}
	return b.Fault, true
}

// foldAndFinish leaves at first the results of the whole lanes that b holds.
func (r *Reducer) foldAndFinish(b *raw.Block, across bool, first raw.Pointer) {
	count, length := b.Cols, b.Rows
	if across {
		count, length = length, count
	}
	if r.fold(b, across, first, smallPlane); r.Finish[0] != nil {
		var counts raw.Counts
		r.finish(b, raw.Borrow(&counts), state{first, length}, count, smallPlane)
	}
}
