package nd

import (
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
	detachEvenInPlace(op, indices, a)
	order.Top(indices.operand(), a.operand(), axis, a.DType())
	var s selection
	s.alongAxis(op, &a.layout, *indices, axis)
	gather(&s, values, given, a)
}

// mustHoldLane refuses a lane whose scratch would not fit in memory, as that of a broadcast may not.
func mustHoldLane(op string, length, bytes int) { check(op, mem.CheckFits([]int{length}, bytes)) }
