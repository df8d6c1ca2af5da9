package nd

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/iter"
)

// fewOperands is how many layouts a list of them holds on the stack.
const fewOperands = 16

// A walk visits operands together in row-major order. Walks are pooled, so that
// ranging and the Into forms of Map allocate nothing in steady state.
type walk struct {
	iter.Iter
	layouts []Layout
	values  any // MapN's slice of arguments
}

var walks mem.Pool[walk]

// startWalk returns a walk over operands, which must broadcast to shape's shape.
func startWalk(shape *strided.Layout, operands ...*strided.Layout) *walk {
	const op = "nd: walking arrays"
	w := walks.Get()
	w.layouts = w.layouts[:0]
	for k, l := range operands {
		w.layouts = append(w.layouts, Layout(*l))
		if l != shape && !l.SameShape(shape) {
			check(op, l.BroadcastTo((*strided.Layout)(&w.layouts[k]), shape.Dims()))
		}
	}
	check(op, w.Reset(w.layouts...))
	return w
}

func (w *walk) release() { walks.Put(w) }

func newCursor(l *strided.Layout) *iter.Cursor { return iter.NewCursor(Layout(*l)) }

// setBroadcast makes out the dense layout of the shape that operands broadcast to.
func setBroadcast(op string, out *strided.Layout, operands ...*strided.Layout) {
	shapes := make([][]int, 0, fewOperands)
	for _, l := range operands {
		shapes = append(shapes, l.Dims())
	}
	check(op, out.SetBroadcast(shapes...))
}

// setBroadcastOf is setBroadcast for arrays.
func setBroadcastOf[T any](op string, out *strided.Layout, arrays []Array[T]) {
	setBroadcast(op, out, appendLayouts(make([]*strided.Layout, 0, fewOperands), arrays)...)
}
