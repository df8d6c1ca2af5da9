package engine

import (
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// smallCost is the most work that is done without asking for threads.
const smallCost = 2*parallel.Grain - 1

// Apply is Map for a program of one kernel. The first operand is the
// destination, and cost is that of a Program. Dense calls need no plan, and small
// ones are over before it could be made.
func Apply(kernel raw.Kernel, cost int, operands []Operand) raw.Fault {
	dst := &operands[0]
	n := dst.layout.Size()
	if n == 0 {
		return raw.NoFault
	}
	var b raw.Block
	if applyDense(kernel, &b, cost, operands) ||
		n <= smallCost && (applyToRows(kernel, &b, cost, operands) || applyPacked(kernel, &b, cost, operands)) {
		return b.Fault
	}
	steps := [1]Step{{Kernel: kernel}}
	for k := range operands {
		steps[0].Slots[k] = k
	}
	return Map(dst, operands[1:], &Program{Steps: steps[:], Cost: cost})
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
