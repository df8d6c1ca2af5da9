package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/order"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Sort returns a with each lane along an axis in ascending order, and NaN last.
// For descending order, [Array.Flip] the result.
func Sort[T dtype.Real](a Array[T], axis int) (result Array[T]) {
	reorder("nd.Sort", order.Sort, &result, fresh, &a, axis)
	return
}

// SortInto writes [Sort] to dst, which may be a itself.
func SortInto[T dtype.Real](dst, a Array[T], axis int) {
	reorder("nd.SortInto", order.Sort, &dst, given, &a, axis)
}

// ArgSort returns the positions that [Sort] takes its elements from. It is
// stable: equal elements keep their order.
func ArgSort[T dtype.Real](a Array[T], axis int) (result Array[int]) {
	reorder("nd.ArgSort", order.ArgSort, &result, fresh, &a, axis)
	return
}

// ArgSortInto writes [ArgSort] to dst.
func ArgSortInto[T dtype.Real](dst Array[int], a Array[T], axis int) {
	reorder("nd.ArgSortInto", order.ArgSort, &dst, given, &a, axis)
}

func reorder[U, T any](op string, run func(dst, src engine.Operand, axis int, t dtype.DType), dst *Array[U], where target, a *Array[T], axis int) {
	axis = mustAxis(op, axis, &a.layout)
	if dst.receive(op, where, a.layout.Dims()); a.Size() > 0 {
		run(dst.operand(), a.operand(), axis, a.DType())
	}
}

// TopK returns the k greatest elements along an axis, greatest first, and where
// they are. NaN is greater than any number, and equal elements keep their order.
// It panics with [ErrShape] unless k is from 0 to the length of the axis.
func TopK[T dtype.Real](a Array[T], k, axis int) (values Array[T], indices Array[int]) {
	topK("nd.TopK", &values, &indices, fresh, &a, k, axis)
	return
}

// TopKInto writes [TopK] to values and indices.
func TopKInto[T dtype.Real](values Array[T], indices Array[int], a Array[T], k, axis int) {
	topK("nd.TopKInto", &values, &indices, given, &a, k, axis)
}

func topK[T any](op string, values *Array[T], indices *Array[int], where target, a *Array[T], k, axis int) {
	axis = mustAxis(op, axis, &a.layout)
	shape := append(shapeBuffer(), a.layout.Dims()...)
	if k < 0 || k > shape[axis] {
		fail(op, errs.Shape, "cannot take %d elements along axis %d of %s", k, axis, strided.Tuple(shape))
	}
	shape[axis] = k
	values.receive(op, where, shape)
	if indices.receive(op, where, shape); indices.Size() == 0 {
		return
	}
	mustHoldLane(op, a.layout.Dims()[axis], 16)
	if overlaps(indices, a) {
		*a = a.clone(op)
	}
	order.Top(indices.operand(), a.operand(), axis, a.DType())
	TakeAlongAxisInto(*values, *a, *indices, axis)
}

// mustHoldLane refuses a lane whose scratch would not fit in memory, as that of a broadcast may not.
func mustHoldLane(op string, length, bytes int) { check(op, mem.CheckShape([]int{length}, bytes)) }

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
