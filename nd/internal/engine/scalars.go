package engine

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// The rows along which a scalar is repeated. A short one is quicker to make, and a long one to use.
type (
	shortRow [512 / 8]uint64
	longRow  [2048 / 8]uint64
)

// A scalarBlock is the operands of a block of one row, some of which have only one element.
type scalarBlock struct {
	sizes   [raw.MaxOperands]int
	scalars uint // a bit for each of those, whose sizes are at most 8
}

// run repeats each scalar along one short row, and has the kernel read that
// again for each piece of the other operands. It changes b.
func (s *scalarBlock) run(kernel raw.Kernel, b *raw.Block) {
	if s.scalars == 0 {
		kernel.Run(b)
		return
	}
	widest := 1
	for rest := s.scalars; rest != 0; rest &= rest - 1 {
		widest = max(widest, s.sizes[bits.TrailingZeros(rest)])
	}
	if shift := bits.TrailingZeros(uint(widest)); b.Cols<<shift >= 16*mem.SizeOf[longRow]() {
		spread[longRow](s, kernel, b, s.scalars, mem.SizeOf[longRow]()>>shift)
	} else {
		spread[shortRow](s, kernel, b, s.scalars, min(mem.SizeOf[shortRow]()>>shift, b.Cols))
	}
}

// spread serves the scalars that are left, each in a frame of its own so that
// no more stack is cleared than is needed.
func spread[Row shortRow | longRow](s *scalarBlock, kernel raw.Kernel, b *raw.Block, left uint, width int) {
	var row Row
	k := bits.TrailingZeros(left)
	fill := raw.Block{Rows: 1, Cols: width}
	fill.Ptr[0], fill.Ptr[1] = raw.To(raw.Borrow(&row)), b.Ptr[k]
	loops.Fill(s.sizes[k]).Run(&fill)
	if b.Ptr[k], left = fill.Ptr[0], left&^(1<<k); left != 0 {
		spread[Row](s, kernel, b, left, width)
		return
	}
	if n := b.Cols; n > width {
		for i, size := range s.sizes {
			b.Step[i] = width * size * int(^s.scalars>>i&1)
		}
		b.Rows, b.Cols = (n-1)/width, width
		kernel.Run(b)
		for i, step := range b.Step {
			b.Ptr[i] = b.Ptr[i].Add(b.Rows * step)
		}
		b.Rows, b.Cols = 1, n-b.Rows*width
	}
	kernel.Run(b)
}
