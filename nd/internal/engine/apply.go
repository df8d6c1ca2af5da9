package engine

import (
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// This file holds the calls that are over before a plan could be made: those
// for one thread whose operands are already blocks, or nearly.

// smallCost is the most work that is done without asking for threads.
const smallCost = 2*parallel.Grain - 1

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
		if applyToRows(kernel, &b, cost, operands) || applyPacked(kernel, &b, cost, operands) {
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

// applyToRows runs the kernel on rows along the last axis, and reports whether
// they were all dense, and few or long.
func applyToRows(kernel raw.Kernel, b *raw.Block, cost int, operands []Operand) bool {
	const fewRows = 64
	dst := &operands[0]
	var g grid
	if g.set(dst.layout.Dims(), max(dst.layout.Rank()-1, 0)); g.rows > fewRows && g.cols*dst.size < wideRow {
		return false
	}
	for k := range operands {
		o := &operands[k]
		row, col, even := g.steps(o)
		if !even || col != o.size || k > 0 && Overlap(dst, o) == Tangled {
			return false
		}
		b.Ptr[k], b.Step[k] = o.First(), row
		cost += o.size
	}
	if b.Rows, b.Cols = g.rows, g.cols; g.rows*g.cols*cost > smallCost {
		return false
	}
	kernel.Run(b)
	return true
}
