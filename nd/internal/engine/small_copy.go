package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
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
	g := gridOf(dst.layout.Dims(), max(dst.layout.Rank()-1, 0))
	dstRow, dstCol, dstEven := g.steps(dst)
	srcRow, srcCol, srcEven := g.steps(src)
	if !dstEven || !srcEven || Overlap(dst, src) != Apart {
		return false
	}
	copyBlock(dst.size, g.rows, g.cols, dst.First(), dstRow, dstCol, src.First(), srcRow, srcCol)
	return true
}
