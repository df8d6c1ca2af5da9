package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// copyBlock copies rows of elements; the steps are in bytes.
func copyBlock(size, rows, cols int, dst raw.Pointer, dstRow, dstCol int, src raw.Pointer, srcRow, srcCol int) {
	var b raw.Block
	b.Ptr[0], b.Step[0], b.Aux[0] = dst, dstRow, dstCol
	b.Ptr[1], b.Step[1], b.Aux[1] = src, srcRow, srcCol
	b.Rows, b.Cols, b.Aux[2] = rows, cols, size
	if dstCol == size && srcCol == 0 {
		if fill := loops.Fill(size); fill != nil {
			fill.Run(&b)
			return
		}
	} else if dstCol == size && srcCol == size {
		b.Cols, b.Aux[2] = 1, cols*size
	}
	loops.CopyElements(b.Aux[2]).Run(&b)
}

// copySmall copies without a plan, and reports whether it could.
func copySmall(dst, src *Operand) bool {
	n := dst.layout.Size()
	if dst.layout.IsContiguous() && src.layout.IsContiguous() && src.layout.Size() == n {
		bytes := n * dst.size
		if bytes > smallCost/2 {
			return false
		}
		copy(raw.Slice[byte](dst.First(), bytes), raw.Slice[byte](src.First(), bytes))
		return true
	}
	const few = 256
	if n > few {
		return false
	}
	if dims := src.layout.Dims(); len(dims) == 2 && dst.layout.Rank() == 2 && src.layout.Size() == n && Overlap(dst, src) == Apart {
		to, from, size := dst.layout.Strides(), src.layout.Strides(), dst.size
		copyBlock(size, dims[0], dims[1], dst.First(), to[0]*size, to[1]*size, src.First(), from[0]*size, from[1]*size)
		return true
	}
	var g grid
	g.set(dst.layout.Dims(), max(dst.layout.Rank()-1, 0))
	dstRow, dstCol, dstEven := g.steps(dst)
	srcRow, srcCol, srcEven := g.steps(src)
	if !dstEven || !srcEven || Overlap(dst, src) != Apart {
		return false
	}
	copyBlock(dst.size, g.rows, g.cols, dst.First(), dstRow, dstCol, src.First(), srcRow, srcCol)
	return true
}

var movers mem.Pool[move.Mover]

// copyOneTile leaves a copy that stays in cache to a mover, which simplifies the axes itself.
func copyOneTile(dst, src *Operand) {
	m := movers.Get()
	copyWith(m, dst.First(), dst.layout, src)
	movers.Put(m)
}

// copyWith writes src to the elements that start at first, and have the shape and strides of l.
func copyWith(m *move.Mover, first raw.Pointer, l *strided.Layout, src *Operand) {
	axes, dims, strides := make([]move.Axis, 0, strided.InlineRank), src.layout.Dims(), src.layout.Strides()
	for axis, n := range l.Dims() {
		a := move.Axis{Len: n, Dst: l.Strides()[axis] * src.size}
		if own := axis - l.Rank() + len(dims); own >= 0 && dims[own] != 1 {
			a.Src = strides[own] * src.size
		}
		axes = append(axes, a)
	}
	m.Copy(src.size, first, src.First(), axes...)
}
