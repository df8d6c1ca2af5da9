package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// reduce runs a fold over some axes of a, or all if there are none.
func reduce[U, T any](op string, fold recipe.Fold, dst *Array[U], where target, a *Array[T], axes []int) {
	var r recipe.Reduction
	fold(raw.Borrow(&r), r.Input(dtype.Of[T]()), dtype.Of[U]())
	runReduction(op, &r, dst, where, &a.layout, axes, a.operand())
}

// reduceAs is reduce for a fold that converts.
func reduceAs[U, T any](op string, fold recipe.Fold, dst *Array[U], where target, a *Array[T], axes []int) {
	mustConvert(op, dtype.Of[U](), dtype.Of[T]())
	reduce(op, fold, dst, where, a, axes)
}

// runReduction runs r on inputs, which broadcast to the shape of l.
func runReduction[U any](op string, r *recipe.Reduction, dst *Array[U], where target, l *strided.Layout, axes []int, inputs ...engine.Operand) {
	mask := dst.receiveReduced(op, where, l, axes)
	result := dst.operand()
	check(op, r.Reduce(&result, dtype.Of[U](), inputs, l, mask))
}

// receiveReduced is receive for the shape of l without some axes, whose mask it returns.
func (a *Array[T]) receiveReduced(op string, where target, l *strided.Layout, axes []int) (mask uint64) {
	mask, err := strided.AxisMaskOrAll(axes, l.Rank())
	check(op, err)
	a.receive(op, where, strided.AppendKept(shapeBuffer(), l.Dims(), mask))
	return mask
}

// Reduce folds the given axes of a, or all of them, with f. Each result starts
// as initial and meets its elements in row-major order, on the calling goroutine.
func Reduce[U, T any](a Array[T], initial U, f func(U, T) U, axes ...int) (result Array[U]) {
	reduceWith("nd.Reduce", &result, fresh, &a, initial, f, axes)
	return
}

// ReduceInto writes [Reduce] to dst.
func ReduceInto[U, T any](dst Array[U], a Array[T], initial U, f func(U, T) U, axes ...int) {
	reduceWith("nd.ReduceInto", &dst, given, &a, initial, f, axes)
}

func reduceWith[U, T any](op string, dst *Array[U], where target, a *Array[T], initial U, f func(U, T) U, axes []int) {
	mask := dst.receiveReduced(op, where, &a.layout, axes)
	detachEvenInPlace(op, dst, a)
	dst.Fill(initial)
	var spread strided.Layout
	dst.layout.Restore(&spread, mask)
	w := startWalk(&a.layout, &a.layout, &spread)
	n, steps := w.InnerSize(), [2]int(w.InnerStrides())
	for w.Next() {
		from, to := w.Offsets()[0], w.Offsets()[1]
		for range n {
			dst.data[to] = f(dst.data[to], a.data[from])
			from, to = from+steps[0], to+steps[1]
		}
	}
	w.release()
}
