package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// All returns whether every element over the given axes, or all of them, is not zero.
func All[T dtype.Element](a Array[T], axes ...int) (result Array[bool]) {
	reduce("nd.All", recipe.All, &result, fresh, &a, axes)
	return
}

// AllInto writes [All] to dst.
func AllInto[T dtype.Element](dst Array[bool], a Array[T], axes ...int) {
	reduce("nd.AllInto", recipe.All, &dst, given, &a, axes)
}

// Any returns whether some element over the given axes, or all of them, is not zero.
func Any[T dtype.Element](a Array[T], axes ...int) (result Array[bool]) {
	reduce("nd.Any", recipe.Any, &result, fresh, &a, axes)
	return
}

// AnyInto writes [Any] to dst.
func AnyInto[T dtype.Element](dst Array[bool], a Array[T], axes ...int) {
	reduce("nd.AnyInto", recipe.Any, &dst, given, &a, axes)
}

// CountNonzero returns how many elements over the given axes, or all of them, are not zero.
func CountNonzero[T dtype.Element](a Array[T], axes ...int) (result Array[int]) {
	reduce("nd.CountNonzero", recipe.CountNonzero, &result, fresh, &a, axes)
	return
}

// CountNonzeroInto writes [CountNonzero] to dst.
func CountNonzeroInto[T dtype.Element](dst Array[int], a Array[T], axes ...int) {
	reduce("nd.CountNonzeroInto", recipe.CountNonzero, &dst, given, &a, axes)
}
