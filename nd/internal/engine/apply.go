package engine

import (
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// This file holds the calls that are over before a plan could be made: those
// for one thread whose operands are already blocks, or nearly.

const (
	// smallCost is the most work that is done without asking for threads.
	smallCost = 2*parallel.Grain - 1
	// smallPack is the bytes of an operand that is packed on the stack.
	smallPack = 1 << 10
)

// Apply is Map for a program of one kernel. The first operand is the
// destination, and cost is that of a Program.
func Apply(kernel raw.Kernel, cost int, operands []Operand) raw.Fault {
	dst := &operands[0]
	n := dst.layout.Size()
	if n == 0 {
		return raw.NoFault
	}
	if n <= smallCost {
		var b raw.Block
		var s scalarBlock
		if denseBlock(&b, &s, cost, operands) {
			s.run(kernel, &b)
			return b.Fault
		}
		if applySmall(kernel, &b, cost, operands) {
			return b.Fault
		}
	}
	steps := [1]Step{{Kernel: kernel}}
	for k := range operands {
		steps[0].Slots[k] = k
	}
	return Map(dst, operands[1:], &Program{Steps: steps[:], Cost: cost})
}

// denseBlock makes b one row of all the elements, if they lie so, apart from the
// operands of one element that it notes in s.
func denseBlock(b *raw.Block, s *scalarBlock, cost int, operands []Operand) bool {
	n := operands[0].layout.Size()
	for k := range operands {
		o := &operands[k]
		b.Ptr[k], s.sizes[k] = o.First(), o.size
		if o.layout.Size() != n || !o.layout.IsContiguous() {
			if o.layout.Size() != 1 || o.size > 8 {
				return false
			}
			s.scalars |= 1 << k
			continue
		}
		if cost += o.size; k > 0 && Overlap(&operands[0], o) == Tangled {
			return false
		}
	}
	b.Rows, b.Cols = 1, n
	return n*cost <= smallCost
}

// applySmall runs the kernel on rows along the last axis, and reports whether it could.
func applySmall(kernel raw.Kernel, b *raw.Block, cost int, operands []Operand) bool {
	dst := &operands[0]
	var g grid
	g.set(dst.layout.Dims(), max(dst.layout.Rank()-1, 0))
	var colSteps [raw.MaxOperands]int
	direct, adjoining := true, true
	for k := range operands {
		o := &operands[k]
		row, col, even := g.steps(o)
		if !even || k > 0 && Overlap(dst, o) == Tangled {
			return false
		}
		b.Ptr[k], b.Step[k], colSteps[k] = o.First(), row, col
		cost += o.size
		if col != o.size {
			direct = false
			if k == 0 || g.cols*o.size > smallPack || row != 0 && g.rows*g.cols*o.size > smallPack {
				return false
			}
		}
		adjoining = adjoining && row == g.cols*col && (col != 0 || g.rows*g.cols*o.size <= smallPack)
	}
	b.Rows, b.Cols = g.rows, g.cols
	if adjoining {
		b.Rows, b.Cols = 1, g.rows*g.cols
	}
	const fewRows = 64
	if g.rows*g.cols*cost > smallCost || b.Rows > fewRows && b.Cols*dst.size < wideRow {
		return false
	}
	if direct {
		kernel.Run(b)
	} else {
		packAndRun(kernel, b, operands, &colSteps, 1)
	}
	return true
}

// packAndRun packs the inputs from first on, each in a frame of its own so that
// no more stack is cleared than is needed, and then runs the kernel.
func packAndRun(kernel raw.Kernel, b *raw.Block, operands []Operand, colSteps *[raw.MaxOperands]int, first int) {
	for k := first; k < len(operands); k++ {
		size := operands[k].size
		if colSteps[k] == size {
			continue
		}
		var scratch [smallPack / 8]uint64
		packed, rows, step := raw.To(raw.Borrow(&scratch)), b.Rows, b.Cols*size
		if b.Step[k] == 0 {
			rows, step = 1, 0
		}
		copyBlock(size, rows, b.Cols, packed, step, size, b.Ptr[k], b.Step[k], colSteps[k])
		b.Ptr[k], b.Step[k] = packed, step
		packAndRun(kernel, b, operands, colSteps, k+1)
		b.Ptr[k] = raw.Pointer{}
		return
	}
	kernel.Run(b)
}
