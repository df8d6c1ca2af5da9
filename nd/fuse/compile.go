package fuse

import (
	"slices"
	"sync/atomic"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A formula is a compiled Expr. The steps that depend only on broadcast inputs
// run first, each on its own small shape, and join the inputs of the program.
type formula struct {
	early   []*node
	inputs  []*node // arrays and early steps
	program engine.Program
	value   int // the slot of the root, if the program is folded
	started atomic.Bool
	runs    mem.Pool[run]
}

// An ending says what becomes of a formula's values.
type ending int

const (
	stored ending = iota
	folded
)

func (n *node) formula(end ending, t dtype.DType) *formula {
	f := n.compiled[end].Load()
	if f == nil {
		root := n
		if end == stored {
			root = n.convert(t)
		}
		if root.kernel == nil {
			root = apply("Positive", &loops.Positive, false, root)
		}
		f = compile(root, end)
		n.compiled[end].Store(f)
	}
	return f
}

func compile(root *node, end ending) *formula {
	order, slots, constants, isStep := postOrder(root), map[*node]int{}, map[string]int{}, map[*node]bool{}
	f, steps := &formula{inputs: make([]*node, 0, len(order))}, make([]*node, 0, len(order))
	// Early values together may take about as much memory as the largest input.
	room := root.largest + 4<<20
	for _, n := range order {
		if n.kernel == nil {
			continue
		}
		repeats, bytes := n != root && n.extent.Size() < root.shape.Size(), strided.MulOrMax(n.extent.Size(), n.t.Size())
		if repeats && bytes <= room && !slices.ContainsFunc(n.inputs, func(in *node) bool { return isStep[in] }) {
			f.early, room = append(f.early, n), room-bytes
			continue
		}
		steps, isStep[n] = append(steps, n), true
		for _, in := range n.inputs {
			if isStep[in] || slots[in] != 0 {
				continue
			}
			if in.isConstant && constants[string(in.data)] != 0 {
				slots[in] = constants[string(in.data)]
				continue
			}
			f.inputs = append(f.inputs, in)
			if slots[in] = len(f.inputs); in.isConstant {
				constants[string(in.data)] = slots[in]
			}
		}
	}
	f.value = schedule(&f.program, steps, slots, len(f.inputs), end)
	return f
}
