package fuse

import (
	"cmp"
	"sync/atomic"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A node is an array, or a kernel and the nodes that it reads.
type node struct {
	t     dtype.DType
	shape strided.Layout
	// extent is the shape without the axes along which the values only repeat.
	// For an array it is also where they lie in data.
	extent     strided.Layout
	data       []byte
	isConstant bool

	kernel  raw.Kernel
	cost    int
	link    int // see loops.Op
	inputs  []*node
	largest int // bytes in the largest array below

	compiled [2]atomic.Pointer[formula] // by ending
}

func read[T dtype.Element](a nd.Array[T]) *node {
	data, layout := a.Parts()
	n := &node{t: a.DType(), shape: strided.Layout(layout), data: mem.Bytes(data)}
	n.shape.Collapse(&n.extent)
	if n.extent.Size() > 0 {
		low, high := n.extent.Extent()
		n.largest = min(n.extent.Size(), high-low+1) * n.t.Size()
	}
	return n
}

func (n *node) valid(op string) *node {
	if n == nil {
		errs.Check(op, errs.New(errs.Shape, "the zero Expr has no values: start with In or Const"))
	}
	return n
}

// apply returns an operation of package loops on inputs.
func apply(name string, op *loops.Op, tests bool, inputs ...*node) *node {
	t := dtype.TypeBool
	if inputs[0] != nil {
		t = inputs[0].t
	}
	kernel, cost := op.For(t), op.Cost(t)
	if tests {
		t = dtype.TypeBool
	}
	n := combine(name, kernel, t, cost, inputs...)
	n.link = op.Link
	return n
}

func combine(name string, kernel raw.Kernel, t dtype.DType, cost int, inputs ...*node) *node {
	n := &node{t: t, kernel: kernel, cost: cost + t.Size()/2, inputs: inputs}
	var shapes, extents [raw.MaxOperands][]int
	for i, in := range inputs {
		if in == nil {
			in.valid("fuse." + name)
		}
		shapes[i], extents[i], n.largest = in.shape.Dims(), in.extent.Dims(), max(n.largest, in.largest)
	}
	if err := cmp.Or(n.shape.SetBroadcast(shapes[:len(inputs)]...), n.extent.SetBroadcast(extents[:len(inputs)]...)); err != nil {
		errs.Check("fuse."+name, err)
	}
	return n
}

func (n *node) convert(t dtype.DType) *node {
	if n.t == t {
		return n
	}
	return combine("InAs", loops.CastTo(t).For(n.t), t, 0, n)
}

// postOrder lists the nodes below root once each, every one after its inputs.
// It keeps a stack of its own, since a formula may be very deep.
func postOrder(root *node) (order []*node) {
	type frame struct {
		*node
		next int
	}
	const usual = 16
	seen, stack := make(map[*node]bool, usual), append(make([]frame, 0, usual), frame{node: root})
	order = make([]*node, 0, usual)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.next == len(top.inputs) {
			order, stack = append(order, top.node), stack[:len(stack)-1]
			continue
		}
		in := top.inputs[top.next]
		if top.next++; !seen[in] {
			seen[in], stack = true, append(stack, frame{node: in})
		}
	}
	return order
}
