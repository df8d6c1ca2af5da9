package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// LogSumExp returns the logarithm of the sum of the exponentials over the given
// axes, or all of them, without overflow on the way.
func LogSumExp[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	logSumExp("nd.LogSumExp", &result, fresh, &a, axes)
	return
}

// LogSumExpInto writes [LogSumExp] to dst.
func LogSumExpInto[T dtype.Float](dst, a Array[T], axes ...int) {
	logSumExp("nd.LogSumExpInto", &dst, given, &a, axes)
}

func logSumExp[T dtype.Float](op string, dst *Array[T], where target, a *Array[T], axes []int) {
	if mask := dst.receiveReduced(op, where, &a.layout, axes); a.Size() > 0 {
		recipe.LogSumExp(dst.operand(), a.operand(), &a.layout, mask, a.DType())
	} else {
		dst.Fill(dtype.From[T](math.Inf(-1)))
	}
}

// Softmax returns the exponentials of a, scaled to sum to 1 over the given
// axes, or all of them, without overflow on the way.
func Softmax[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	softmax("nd.Softmax", &result, fresh, &a, axes)
	return
}

// SoftmaxInto writes [Softmax] to dst.
func SoftmaxInto[T dtype.Float](dst, a Array[T], axes ...int) {
	softmax("nd.SoftmaxInto", &dst, given, &a, axes)
}

func softmax[T any](op string, dst *Array[T], where target, a *Array[T], axes []int) {
	mask, err := strided.AxisMaskOrAll(axes, a.Rank())
	check(op, err)
	if dst.receive(op, where, a.layout.Dims()); a.Size() > 0 {
		recipe.Softmax(dst.operand(), a.operand(), &a.layout, mask, a.DType())
	}
}
