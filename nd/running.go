package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// CumSum returns the running sums along an axis. Floats carry a float64, and
// integers follow the rule of [Sum].
func CumSum[T dtype.Number](a Array[T], axis int) (result Array[T]) {
	running("nd.CumSum", adding, &result, fresh, &a, axis)
	return
}

// CumSumInto writes [CumSum] to dst.
func CumSumInto[T dtype.Number](dst, a Array[T], axis int) {
	running("nd.CumSumInto", adding, &dst, given, &a, axis)
}

// CumSumAs is [CumSum] of the elements converted to U.
func CumSumAs[U dtype.Number, T dtype.Element](a Array[T], axis int) (result Array[U]) {
	running("nd.CumSumAs", adding, &result, fresh, &a, axis)
	return
}

// CumSumAsInto writes [CumSumAs] to dst.
func CumSumAsInto[U dtype.Number, T dtype.Element](dst Array[U], a Array[T], axis int) {
	running("nd.CumSumAsInto", adding, &dst, given, &a, axis)
}

// CumProd is [CumSum] for products.
func CumProd[T dtype.Number](a Array[T], axis int) (result Array[T]) {
	running("nd.CumProd", multiplying, &result, fresh, &a, axis)
	return
}

// CumProdInto writes [CumProd] to dst.
func CumProdInto[T dtype.Number](dst, a Array[T], axis int) {
	running("nd.CumProdInto", multiplying, &dst, given, &a, axis)
}

// CumProdAs is [CumProd] of the elements converted to U.
func CumProdAs[U dtype.Number, T dtype.Element](a Array[T], axis int) (result Array[U]) {
	running("nd.CumProdAs", multiplying, &result, fresh, &a, axis)
	return
}

// CumProdAsInto writes [CumProdAs] to dst.
func CumProdAsInto[U dtype.Number, T dtype.Element](dst Array[U], a Array[T], axis int) {
	running("nd.CumProdAsInto", multiplying, &dst, given, &a, axis)
}

const adding, multiplying = false, true

func running[U, T any](op string, multiply bool, dst *Array[U], where target, a *Array[T], axis int) {
	axis = mustAxis(op, axis, &a.layout)
	mustConvert(op, dst.DType(), a.DType())
	dst.receive(op, where, a.layout.Dims())
	result, src := dst.operand(), a.operand()
	checkFault(op, recipe.Running(&result, &src, axis, dst.DType(), a.DType(), multiply))
}

// Diff returns each element less the one before it along an axis, which gets
// shorter by one unless it is empty. Integers wrap.
func Diff[T dtype.Number](a Array[T], axis int) (result Array[T]) {
	diff("nd.Diff", &result, fresh, &a, axis)
	return
}

// DiffInto writes [Diff] to dst.
func DiffInto[T dtype.Number](dst, a Array[T], axis int) { diff("nd.DiffInto", &dst, given, &a, axis) }

func diff[T any](op string, dst *Array[T], where target, a *Array[T], axis int) {
	axis = mustAxis(op, axis, &a.layout)
	n := max(a.layout.Dims()[axis]-1, 0)
	later, earlier := a.narrow(axis, 1, n), a.narrow(axis, 0, n)
	apply2(op, &loops.Sub, dst, where, &later, &earlier)
}
