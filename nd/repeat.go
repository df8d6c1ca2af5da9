package nd

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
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
	if dst.checkAndReceive(op, where, shape); dst.Size() > 0 {
		to, from := dst.Reshape(split...), a.Reshape(source...)
		copyInto(&to, &from)
	}
}

// RepeatEach is [Repeat] with a count for each position of the axis, in an array
// that broadcasts to its length.
func RepeatEach[T any](a Array[T], counts Array[int], axis int) (result Array[T]) {
	const op = "nd.RepeatEach"
	axis = mustAxis(op, axis, &a.layout)
	shape := append(shapeBuffer(), a.layout.Dims()...)
	if !counts.layout.BroadcastsTo(shape[axis : axis+1]) {
		fail(op, errs.Shape, "counts of shape %s do not match axis %d of %s", strided.Tuple(counts.layout.Dims()), axis, strided.Tuple(shape))
	}
	if counts = counts.BroadcastTo(shape[axis]); counts.Size() > 0 && counts.layout.Strides()[0] == 0 {
		repeatAlong(op, &result, fresh, &a, counts.At(0), axis)
		return result
	}
	shape[axis] = 0
	for n := range counts.Values() {
		if n < 0 {
			fail(op, errs.Shape, "the count %d is negative", n)
		}
		shape[axis] = addLengths(op, shape[axis], n)
	}
	if result.allocate(op, shape); result.Size() > 0 {
		takeRepeatedly(op, &result, &a, counts, axis)
	}
	return result
}

// takeRepeatedly spells the counts out as indices, a batch at a time.
func takeRepeatedly[T any](op string, dst, a *Array[T], counts Array[int], axis int) {
	const batch = 32 << 10
	length, done, position := dst.layout.Dims()[axis], 0, 0
	room, loan := mem.Borrow[int](min(length, batch))
	defer loan.Return()
	indices := room[:0]
	for n := range counts.Values() {
		for range n {
			if indices = append(indices, position); len(indices) == min(length-done, batch) {
				var s selection
				s.ofAxis(op, &a.layout, Of(indices...), axis)
				part := dst.narrow(axis, done, len(indices))
				gather(&s, &part, given, a)
				indices, done = room[:0], done+len(indices)
			}
		}
		position++
	}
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
