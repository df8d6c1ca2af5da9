package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// Max returns the greatest elements over the given axes, or all of them, or NaN
// if there is one. It panics with [ErrEmpty] if one of those axes is empty.
func Max[T dtype.Real](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Max", recipe.Max, &result, fresh, &a, axes)
	return
}

// MaxInto writes [Max] to dst.
func MaxInto[T dtype.Real](dst, a Array[T], axes ...int) {
	reduce("nd.MaxInto", recipe.Max, &dst, given, &a, axes)
}

// Min is [Max] for the least elements.
func Min[T dtype.Real](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.Min", recipe.Min, &result, fresh, &a, axes)
	return
}

// MinInto writes [Min] to dst.
func MinInto[T dtype.Real](dst, a Array[T], axes ...int) {
	reduce("nd.MinInto", recipe.Min, &dst, given, &a, axes)
}

// NanMax is [Max] of the elements that are not NaN, or NaN if all are.
func NanMax[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.NanMax", recipe.NanMax, &result, fresh, &a, axes)
	return
}

// NanMaxInto writes [NanMax] to dst.
func NanMaxInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.NanMaxInto", recipe.NanMax, &dst, given, &a, axes)
}

// NanMin is [Min] of the elements that are not NaN, or NaN if all are.
func NanMin[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	reduce("nd.NanMin", recipe.NanMin, &result, fresh, &a, axes)
	return
}

// NanMinInto writes [NanMin] to dst.
func NanMinInto[T dtype.Float](dst, a Array[T], axes ...int) {
	reduce("nd.NanMinInto", recipe.NanMin, &dst, given, &a, axes)
}

// ArgMax returns where along an axis the greatest element first is, or the first
// NaN. It panics with [ErrEmpty] if the axis is empty.
func ArgMax[T dtype.Real](a Array[T], axis int) (result Array[int]) {
	reduce("nd.ArgMax", recipe.ArgMax, &result, fresh, &a, []int{axis})
	return
}

// ArgMaxInto writes [ArgMax] to dst.
func ArgMaxInto[T dtype.Real](dst Array[int], a Array[T], axis int) {
	reduce("nd.ArgMaxInto", recipe.ArgMax, &dst, given, &a, []int{axis})
}

// ArgMin is [ArgMax] for the least element.
func ArgMin[T dtype.Real](a Array[T], axis int) (result Array[int]) {
	reduce("nd.ArgMin", recipe.ArgMin, &result, fresh, &a, []int{axis})
	return
}

// ArgMinInto writes [ArgMin] to dst.
func ArgMinInto[T dtype.Real](dst Array[int], a Array[T], axis int) {
	reduce("nd.ArgMinInto", recipe.ArgMin, &dst, given, &a, []int{axis})
}
