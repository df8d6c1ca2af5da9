package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// Sum returns the sums over the given axes, or all of them. Floats are added at
// least as accurately as pairwise. 64-bit integers wrap; in narrower ones a sum
// that does not fit is [ErrOverflow], and [SumAs] is the remedy.
//
// The axes are dropped; Sum(a, axes...).Unsqueeze(axes...) keeps them.
func Sum[T dtype.Number](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Sum", recipe.Sum, &result, fresh, &a, axes)
	return
}

// SumInto writes [Sum] to dst.
func SumInto[T dtype.Number](dst, a Array[T], axes ...int) {
	reduce("nd.SumInto", recipe.Sum, &dst, given, &a, axes)
}

// SumAs is [Sum] of the elements converted to U.
func SumAs[U dtype.Number, T dtype.Element](a Array[T], axes ...int) (result Array[U]) {
	reduceAs("nd.SumAs", recipe.SumAs, &result, fresh, &a, axes)
	return
}

// SumAsInto writes [SumAs] to dst.
func SumAsInto[U dtype.Number, T dtype.Element](dst Array[U], a Array[T], axes ...int) {
	reduceAs("nd.SumAsInto", recipe.SumAs, &dst, given, &a, axes)
}

// Prod is [Sum] for products.
func Prod[T dtype.Number](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Prod", recipe.Prod, &result, fresh, &a, axes)
	return
}

// ProdInto writes [Prod] to dst.
func ProdInto[T dtype.Number](dst, a Array[T], axes ...int) {
	reduce("nd.ProdInto", recipe.Prod, &dst, given, &a, axes)
}

// ProdAs is [Prod] of the elements converted to U.
func ProdAs[U dtype.Number, T dtype.Element](a Array[T], axes ...int) (result Array[U]) {
	reduceAs("nd.ProdAs", recipe.ProdAs, &result, fresh, &a, axes)
	return
}

// ProdAsInto writes [ProdAs] to dst.
func ProdAsInto[U dtype.Number, T dtype.Element](dst Array[U], a Array[T], axes ...int) {
	reduceAs("nd.ProdAsInto", recipe.ProdAs, &dst, given, &a, axes)
}

// NanSum is [Sum] of the elements that are not NaN.
func NanSum[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.NanSum", recipe.NanSum, &result, fresh, &a, axes)
	return
}

// NanSumInto writes [NanSum] to dst.
func NanSumInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.NanSumInto", recipe.NanSum, &dst, given, &a, axes)
}
