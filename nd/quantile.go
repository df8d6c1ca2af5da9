package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/order"
)

// Median is the [Quantile] at one half.
func Median[T dtype.Float](a Array[T], axes ...int) (result Array[T]) {
	quantile("nd.Median", &result, fresh, &a, 0.5, axes)
	return
}

// MedianInto writes [Median] to dst.
func MedianInto[T dtype.Float](dst, a Array[T], axes ...int) {
	quantile("nd.MedianInto", &dst, given, &a, 0.5, axes)
}

// Quantile returns the value that lies the fraction q of the way through the
// sorted elements over the given axes, or all of them, interpolating linearly.
// It is NaN if one of them is, or if there are none. It panics with [ErrIndex]
// unless q is from 0 to 1.
func Quantile[T dtype.Float](a Array[T], q float64, axes ...int) (result Array[T]) {
	quantile("nd.Quantile", &result, fresh, &a, q, axes)
	return
}

// QuantileInto writes [Quantile] to dst.
func QuantileInto[T dtype.Float](dst, a Array[T], q float64, axes ...int) {
	quantile("nd.QuantileInto", &dst, given, &a, q, axes)
}

func quantile[T dtype.Float](op string, dst *Array[T], where target, a *Array[T], q float64, axes []int) {
	if !(0 <= q && q <= 1) {
		fail(op, errs.Index, "the fraction %v is not from 0 to 1", q)
	}
	mask := dst.receiveReduced(op, where, &a.layout, axes)
	if a.Size() == 0 {
		dst.Fill(dtype.From[T](math.NaN()))
		return
	}
	mustHoldLane(op, a.Size()/dst.Size(), max(mem.SizeOf[T](), 4))
	// The reduced axes go last and become one, in a copy if they must.
	axisOrder := shapeBuffer()
	for reduced := range uint64(2) {
		for axis := range a.Rank() {
			if mask>>axis&1 == reduced {
				axisOrder = append(axisOrder, axis)
			}
		}
	}
	moved, lanes := a.Permute(axisOrder...), Array[T]{data: a.data}
	if moved.layout.Reshape(&lanes.layout, append(append(shapeBuffer(), dst.layout.Dims()...), -1)) != nil {
		var dense Array[T]
		defer dense.borrow(op, moved.layout.Dims()).Return()
		copyInto(&dense, &moved)
		lanes.data = dense.data
	}
	results := dst.Unsqueeze(-1)
	order.Quantile(results.operand(), lanes.operand(), dst.Rank(), a.DType(), q)
}
