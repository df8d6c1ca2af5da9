package nd

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Tile repeats the whole of a, the given number of times along each axis. The
// shorter of its shape and counts is taken to start with ones.
func Tile[T any](a Array[T], counts ...int) (result Array[T]) {
	tile("nd.Tile", &result, fresh, &a, counts)
	return
}

// TileInto writes [Tile] to dst.
func TileInto[T any](dst, a Array[T], counts ...int) { tile("nd.TileInto", &dst, given, &a, counts) }

func tile[T any](op string, dst *Array[T], where target, a *Array[T], counts []int) {
	if len(counts) > strided.MaxRank {
		check(op, strided.CheckShape(counts))
	}
	src := Array[T]{data: a.data}
	a.layout.Restore(&src.layout, 1<<max(len(counts)-a.Rank(), 0)-1)
	all := shapeBuffer()
	for range src.Rank() - len(counts) {
		all = append(all, 1)
	}
	repeat(op, dst, where, &src, append(all, counts...), true)
}

// Repeat repeats each element count times along an axis.
func Repeat[T any](a Array[T], count, axis int) (result Array[T]) {
	repeatAlong("nd.Repeat", &result, fresh, &a, count, axis)
	return
}

// RepeatInto writes [Repeat] to dst.
func RepeatInto[T any](dst, a Array[T], count, axis int) {
	repeatAlong("nd.RepeatInto", &dst, given, &a, count, axis)
}

func repeatAlong[T any](op string, dst *Array[T], where target, a *Array[T], count, axis int) {
	counts := shapeBuffer()
	for range a.Rank() {
		counts = append(counts, 1)
	}
	counts[mustAxis(op, axis, &a.layout)] = count
	repeat(op, dst, where, a, counts, false)
}

// repeat sees each axis of dst as two, and copies a, broadcast along the outer
// of them if it repeats whole, and else along the inner.
func repeat[T any](op string, dst *Array[T], where target, a *Array[T], counts []int, whole bool) {
	shape, split, source := shapeBuffer(), shapeBuffer(), shapeBuffer()
	for axis, n := range a.layout.Dims() {
		if counts[axis] < 0 {
			fail(op, errs.Shape, "the count %d is negative", counts[axis])
		}
		length, ok := strided.Mul(n, counts[axis])
		if shape = append(shape, length); !ok {
			fail(op, errs.TooLarge, "the length %d * %d overflows int", n, counts[axis])
		}
		if n > 1 && !whole {
			split, source = append(split, n), append(source, n)
		}
		if counts[axis] > 1 {
			split, source = append(split, counts[axis]), append(source, 1)
		}
		if n > 1 && whole {
			split, source = append(split, n), append(source, n)
		}
	}
	if dst.receiveNew(op, where, shape); dst.Size() > 0 {
		to, from := dst.Reshape(split...), a.Reshape(source...)
		copyInto(&to, &from)
	}
}

// RepeatEach is [Repeat] with a count for each position of the axis, in a 1-D array.
func RepeatEach[T any](a Array[T], counts Array[int], axis int) (result Array[T]) {
	const op = "nd.RepeatEach"
	axis = mustAxis(op, axis, &a.layout)
	if !counts.layout.HasShape(a.layout.Dims()[axis : axis+1]) {
		fail(op, errs.Shape, "counts of shape %s do not match axis %d of %s", strided.Tuple(counts.layout.Dims()), axis, strided.Tuple(a.layout.Dims()))
	}
	total := 0
	for n := range counts.Values() {
		if n < 0 {
			fail(op, errs.Shape, "the count %d is negative", n)
		}
		total = addLengths(op, total, n)
	}
	var indices Array[int]
	defer indices.borrow(op, []int{total}).Return()
	filled, i := indices.data[:0], 0
	for n := range counts.Values() {
		for range n {
			filled = append(filled, i)
		}
		i++
	}
	return Take(a, indices, axis)
}

// Roll moves the elements shift places on along an axis. Those that pass the end
// come back at the start.
func Roll[T any](a Array[T], shift, axis int) (result Array[T]) {
	roll("nd.Roll", &result, fresh, &a, shift, axis)
	return
}

// RollInto writes [Roll] to dst.
func RollInto[T any](dst, a Array[T], shift, axis int) {
	roll("nd.RollInto", &dst, given, &a, shift, axis)
}

func roll[T any](op string, dst *Array[T], where target, a *Array[T], shift, axis int) {
	axis = mustAxis(op, axis, &a.layout)
	n := a.layout.Dims()[axis]
	if shift %= max(n, 1); shift < 0 {
		shift += n
	}
	concat(op, dst, where, axis, []Array[T]{a.narrow(axis, n-shift, shift), a.narrow(axis, 0, n-shift)})
}
