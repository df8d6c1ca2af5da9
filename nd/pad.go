package nd

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A PadMode says what [Pad] puts beyond the ends of an axis.
type PadMode int

// The modes, with what each makes of 1 2 3.
const (
	PadZero    PadMode = iota // 0 0 | 1 2 3 | 0 0
	PadEdge                   // 1 1 | 1 2 3 | 3 3
	PadReflect                // 3 2 | 1 2 3 | 2 1
	PadWrap                   // 2 3 | 1 2 3 | 1 2
)

// Pad returns a with margins. Each width is the elements before and after; give
// one for every axis, or one for all. It panics with [ErrShape] if a width is
// negative, and with [ErrEmpty] if a margin must repeat an axis that is empty.
func Pad[T any](a Array[T], mode PadMode, widths ...[2]int) (result Array[T]) {
	var zero T
	pad("nd.Pad", &result, fresh, &a, mode, zero, widths)
	return
}

// PadInto writes [Pad] to dst.
func PadInto[T any](dst, a Array[T], mode PadMode, widths ...[2]int) {
	var zero T
	pad("nd.PadInto", &dst, given, &a, mode, zero, widths)
}

// PadConstant is [Pad] with margins of v.
func PadConstant[T any](a Array[T], v T, widths ...[2]int) (result Array[T]) {
	pad("nd.PadConstant", &result, fresh, &a, PadZero, v, widths)
	return
}

// PadConstantInto writes [PadConstant] to dst.
func PadConstantInto[T any](dst, a Array[T], v T, widths ...[2]int) {
	pad("nd.PadConstantInto", &dst, given, &a, PadZero, v, widths)
}

func pad[T any](op string, dst *Array[T], where target, a *Array[T], mode PadMode, v T, widths [][2]int) {
	dims := a.layout.Dims()
	dst.checkAndReceive(op, where, paddedShape(op, shapeBuffer(), dims, mode, widths))
	// within returns dst without the margins of the axes from first on.
	within := func(first int) Array[T] {
		part := *dst
		for axis := first; axis < len(dims); axis++ {
			part = part.narrow(axis, widths[axis%len(widths)][0], dims[axis])
		}
		return part
	}
	centre := within(0)
	copyInto(&centre, a)
	for axis, n := range dims {
		if part, width := within(axis+1), widths[axis%len(widths)]; part.Size() > 0 {
			extend(part, axis, width[0], n, mode, v)
			extend(part.Flip(axis), axis, width[1], n, mode, v)
		}
	}
}

func paddedShape(op string, shape, dims []int, mode PadMode, widths [][2]int) []int {
	if len(widths) != 1 && len(widths) != len(dims) {
		fail(op, errs.Shape, "shape %s needs one width, or one for each axis, not %d", strided.Tuple(dims), len(widths))
	}
	if mode < PadZero || mode > PadWrap {
		fail(op, errs.Index, "%d is no PadMode", int(mode))
	}
	for axis, n := range dims {
		width := widths[axis%len(widths)]
		if min(width[0], width[1]) < 0 {
			fail(op, errs.Shape, "the width %s is negative", strided.Tuple(width[:]))
		}
		if n == 0 && mode != PadZero && width != [2]int{} {
			fail(op, errs.Empty, "axis %d of shape %s has no elements to repeat", axis, strided.Tuple(dims))
		}
		shape = append(shape, addLengths(op, addLengths(op, n, width[0]), width[1]))
	}
	return shape
}

// extend fills the margin after the n positions from start of an axis.
func extend[T any](a Array[T], axis, start, n int, mode PadMode, v T) {
	end, length, period := start+n, a.layout.Dims()[axis], n
	fill := func(count int, from Array[T]) {
		to := a.narrow(axis, end, count)
		copyInto(&to, &from)
		end += count
	}
	switch {
	case end == length:
	case mode == PadZero:
		a.narrow(axis, end, length-end).Fill(v)
		return
	case mode == PadEdge || n == 1:
		fill(length-end, a.narrow(axis, end-1, 1))
	case mode == PadReflect:
		count := min(n-1, length-end)
		fill(count, a.narrow(axis, end-1-count, count).Flip(axis))
		period = 2 * (n - 1)
	}
	for ; end < length; period *= 2 {
		count := min(period, length-end)
		fill(count, a.narrow(axis, end-period, count))
	}
}
