package nd

import (
	"math"
	"slices"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// Concat joins arrays along an axis that they have. It panics with [ErrShape]
// if there are none, or if their other lengths differ.
func Concat[T any](axis int, arrays ...Array[T]) (result Array[T]) {
	concat("nd.Concat", &result, fresh, axis, arrays)
	return
}

// ConcatInto writes [Concat] to dst.
func ConcatInto[T any](dst Array[T], axis int, arrays ...Array[T]) {
	concat("nd.ConcatInto", &dst, given, axis, arrays)
}

func concat[T any](op string, dst *Array[T], where target, axis int, arrays []Array[T]) {
	first := firstOf(op, arrays)
	axis = mustAxis(op, axis, first)
	shape, total := append(shapeBuffer(), first.Dims()...), 0
	for i := range arrays {
		l := &arrays[i].layout
		if l.Rank() == len(shape) {
			shape[axis] = l.Dims()[axis]
		}
		if !l.HasShape(shape) {
			fail(op, errs.Shape, "cannot join %s and %s along axis %d", strided.Tuple(first.Dims()), strided.Tuple(l.Dims()), axis)
		}
		total = addLengths(op, total, shape[axis])
	}
	shape[axis] = total
	dst.checkAndReceive(op, where, shape)
	to, at := dst.workspace(op, where == given && overlapsAny(dst, arrays), new(Array[T])), 0
	for i := range arrays {
		n := arrays[i].layout.Dims()[axis]
		part := to.narrow(axis, at, n)
		copyInto(&part, &arrays[i])
		at += n
	}
	dst.takeFrom(to)
}

// Stack joins arrays of one shape along a new axis, which has that number in the result.
func Stack[T any](axis int, arrays ...Array[T]) (result Array[T]) {
	stack("nd.Stack", &result, fresh, axis, arrays)
	return
}

// StackInto writes [Stack] to dst.
func StackInto[T any](dst Array[T], axis int, arrays ...Array[T]) {
	stack("nd.StackInto", &dst, given, axis, arrays)
}

func stack[T any](op string, dst *Array[T], where target, axis int, arrays []Array[T]) {
	first := firstOf(op, arrays)
	axis, err := strided.Axis(axis, first.Rank()+1)
	check(op, err)
	for i := range arrays {
		if l := &arrays[i].layout; !l.SameShape(first) {
			fail(op, errs.Shape, "cannot stack %s and %s", strided.Tuple(first.Dims()), strided.Tuple(l.Dims()))
		}
	}
	dst.checkAndReceive(op, where, append(append(append(shapeBuffer(), first.Dims()[:axis]...), len(arrays)), first.Dims()[axis:]...))
	to := dst.workspace(op, where == given && overlapsAny(dst, arrays), new(Array[T]))
	part := Array[T]{data: to.data}
	to.layout.Drop(&part.layout, 1<<axis)
	for i := range arrays {
		part.layout.Seal(to.layout.Offset() + i*to.layout.Strides()[axis])
		copyInto(&part, &arrays[i])
	}
	dst.takeFrom(to)
}

func firstOf[T any](op string, arrays []Array[T]) *strided.Layout {
	if len(arrays) == 0 {
		fail(op, errs.Shape, "there are no arrays to join")
	}
	return &arrays[0].layout
}

func addLengths(op string, a, b int) int {
	if a > math.MaxInt-b {
		fail(op, errs.TooLarge, "the length %d + %d overflows int", a, b)
	}
	return a + b
}

// Unstack returns the views at each index of an axis, which they lack. It undoes [Stack].
func Unstack[T any](a Array[T], axis int) []Array[T] {
	const op = "nd.Unstack"
	parts := newViews[T](op, a.layout.Dims()[mustAxis(op, axis, &a.layout)])
	return slices.AppendSeq(parts[:0], a.Along(axis))
}

// Split cuts an axis into n views of equal length. It panics with [ErrShape]
// unless n divides the length.
func Split[T any](a Array[T], n, axis int) []Array[T] {
	const op = "nd.Split"
	axis = mustAxis(op, axis, &a.layout)
	length := a.layout.Dims()[axis]
	if n < 1 || length%n != 0 {
		fail(op, errs.Shape, "cannot cut axis %d of %s into %d equal parts; SplitAt takes any", axis, strided.Tuple(a.layout.Dims()), n)
	}
	parts := newViews[T](op, n)
	for i := range parts {
		parts[i] = a.narrow(axis, i*(length/n), length/n)
	}
	return parts
}

// SplitAt cuts an axis before each position, and returns one view more than
// there are positions. They are bounds of slices: negative ones count from the
// end, and all are clamped.
func SplitAt[T any](a Array[T], positions []int, axis int) []Array[T] {
	axis = mustAxis("nd.SplitAt", axis, &a.layout)
	specs, bounds := slices.Repeat([]view.Spec{view.All()}, axis+1), slices.Concat([]int{0}, positions, []int{math.MaxInt})
	parts := make([]Array[T], len(positions)+1)
	for i := range parts {
		specs[axis] = view.Range(bounds[i], bounds[i+1])
		parts[i] = a.Slice(specs...)
	}
	return parts
}

func newViews[T any](op string, n int) []Array[T] {
	check(op, mem.Check(n, mem.SizeOf[Array[T]]()))
	return make([]Array[T], n)
}
