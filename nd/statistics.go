package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// Mean returns the means over the given axes, or all of them; that of no elements
// is NaN. For integers, see [MeanAs].
func Mean[T dtype.Inexact](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Mean", recipe.Mean, &result, fresh, &a, axes)
	return
}

// MeanInto writes [Mean] to dst.
func MeanInto[T dtype.Inexact](dst, a Array[T], axes ...int) {
	reduce("nd.MeanInto", recipe.Mean, &dst, given, &a, axes)
}

// MeanAs is [Mean] of the elements converted to U.
func MeanAs[U dtype.Inexact, T dtype.Element](a Array[T], axes ...int) (result Array[U]) {
	reduceAs("nd.MeanAs", recipe.MeanAs, &result, fresh, &a, axes)
	return
}

// MeanAsInto writes [MeanAs] to dst.
func MeanAsInto[U dtype.Inexact, T dtype.Element](dst Array[U], a Array[T], axes ...int) {
	reduceAs("nd.MeanAsInto", recipe.MeanAs, &dst, given, &a, axes)
}

// NanMean is [Mean] of the elements that are not NaN.
func NanMean[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.NanMean", recipe.NanMean, &result, fresh, &a, axes)
	return
}

// NanMeanInto writes [NanMean] to dst.
func NanMeanInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.NanMeanInto", recipe.NanMean, &dst, given, &a, axes)
}

// Var returns the variances over the given axes, or all of them, dividing by the
// number of elements. That of equal values is exactly 0.
func Var[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Var", recipe.Var, &result, fresh, &a, axes)
	return
}

// VarInto writes [Var] to dst.
func VarInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.VarInto", recipe.Var, &dst, given, &a, axes)
}

// Std returns the square root of [Var].
func Std[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Std", recipe.Std, &result, fresh, &a, axes)
	return
}

// StdInto writes [Std] to dst.
func StdInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.StdInto", recipe.Std, &dst, given, &a, axes)
}

// SampleVar is [Var] dividing by one less than the number of elements.
func SampleVar[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.SampleVar", recipe.SampleVar, &result, fresh, &a, axes)
	return
}

// SampleVarInto writes [SampleVar] to dst.
func SampleVarInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.SampleVarInto", recipe.SampleVar, &dst, given, &a, axes)
}

// SampleStd returns the square root of [SampleVar].
func SampleStd[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.SampleStd", recipe.SampleStd, &result, fresh, &a, axes)
	return
}

// SampleStdInto writes [SampleStd] to dst.
func SampleStdInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.SampleStdInto", recipe.SampleStd, &dst, given, &a, axes)
}
