package nd

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/iter"
)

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
	w := walks.Get()
	for _, l := range operands {
		w.add(l, shape)
	}
	check(opWalk, w.Reset(w.layouts...))
	return w
}

// startWalkOf is startWalk over arrays, and then shape itself.
func startWalkOf[T any](shape *strided.Layout, arrays []Array[T]) *walk {
	w := walks.Get()
	for i := range arrays {
		w.add(&arrays[i].layout, shape)
	}
	w.add(shape, shape)
	check(opWalk, w.Reset(w.layouts...))
	return w
}

const opWalk = "nd: walking arrays"

func (w *walk) add(l, shape *strided.Layout) {
	w.layouts = append(w.layouts, Layout(*l))
	if l != shape && !l.SameShape(shape) {
		check(opWalk, l.BroadcastTo((*strided.Layout)(&w.layouts[len(w.layouts)-1]), shape.Dims()))
	}
}

func (w *walk) release() {
	w.layouts = w.layouts[:0]
	walks.Put(w)
}

func newCursor(l *strided.Layout) *iter.Cursor { return iter.NewCursor(Layout(*l)) }
