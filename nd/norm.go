package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// VecDot returns the dot products of a, conjugated, and b along an axis of the
// shape that they broadcast to. They must have the same length there. Integers wrap.
func VecDot[T dtype.Number](a, b Array[T], axis int) (result Array[T]) {
	vecDot("nd.VecDot", &result, fresh, &a, &b, axis)
	return
}

// VecDotInto writes [VecDot] to dst.
func VecDotInto[T dtype.Number](dst, a, b Array[T], axis int) {
	vecDot("nd.VecDotInto", &dst, given, &a, &b, axis)
}

func vecDot[T any](op string, dst *Array[T], where target, a, b *Array[T], axis int) {
	var shape strided.Layout
	setBroadcast(op, &shape, &a.layout, &b.layout)
	fromEnd := mustAxis(op, axis, &shape) - shape.Rank()
	if min(a.Rank(), b.Rank()) < -fromEnd || a.Dim(fromEnd) != b.Dim(fromEnd) {
		fail(op, errs.Shape, "%s and %s differ in length along axis %d", strided.Tuple(a.layout.Dims()), strided.Tuple(b.layout.Dims()), fromEnd)
	}
	var r recipe.Reduction
	t := a.DType()
	recipe.Dot(&r, r.Input(t), r.Input(t), t)
	runReduction(op, &r, dst, where, &shape, []int{axis}, a.operand(), b.operand())
}

// VectorNorm returns the norm of that order over the given axes, or all of them:
// the sum of |a|^order, to the power 1/order. Order 0 counts the elements that
// are not zero, and the infinite orders give the greatest and least magnitudes.
func VectorNorm[T dtype.Float](a Array[T], order float64, axes ...int) (result Array[T]) {
	vectorNorm("nd.VectorNorm", &result, fresh, &a, order, axes)
	return
}

// VectorNormInto writes [VectorNorm] to dst.
func VectorNormInto[T dtype.Float](dst, a Array[T], order float64, axes ...int) {
	vectorNorm("nd.VectorNormInto", &dst, given, &a, order, axes)
}

func vectorNorm[T dtype.Float](op string, dst *Array[T], where target, a *Array[T], order float64, axes []int) {
	var r recipe.Reduction
	t := a.DType()
	x := r.Input(t)
	if recipe.Norm(&r, x, order) {
		runReduction(op, &r, dst, where, &a.layout, axes, a.operand())
		return
	}
	mask := dst.receiveReduced(op, where, &a.layout, axes)
	if a.Size() == 0 {
		dst.Fill(dtype.From[T](math.Pow(0, 1/order)))
		return
	}
	var (
		sums     recipe.PerLane
		constant engine.Constant
		root     recipe.Recipe
	)
	working := recipe.Working(t)
	defer sums.Borrow(&a.layout, mask, working).Return()
	power := r.Input(working)
	recipe.Sum(&r, r.Apply(&loops.Pow, r.Apply(&loops.Abs, r.Widen(x)), power), working)
	sums.Reduce(&r, a.operand(), recipe.Float(&constant, working, order))
	root.Round(root.Apply(&loops.Pow, root.Input(working), root.Input(working)), t)
	root.Map(dst.operand(), sums.Dropped(), recipe.Float(&constant, working, 1/order))
}
