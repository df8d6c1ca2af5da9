package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/indexing"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Take returns the slices of a at the given positions of an axis, which is
// replaced by the axes of indices. A negative index counts from the end; one out
// of range panics with [ErrIndex].
func Take[T any](a Array[T], indices Array[int], axis int) (result Array[T]) {
	var s selection
	s.ofAxis("nd.Take", &a.layout, indices, axis)
	gather(&s, &result, fresh, &a)
	return
}

// TakeInto writes [Take] to dst.
func TakeInto[T any](dst, a Array[T], indices Array[int], axis int) {
	var s selection
	s.ofAxis("nd.TakeInto", &a.layout, indices, axis)
	gather(&s, &dst, given, &a)
}

// Put writes values, broadcast, to the elements of a that [Take] would read.
// Where an index is repeated, the last value stays.
func Put[T any](a Array[T], indices Array[int], values Array[T], axis int) {
	var s selection
	s.ofAxis("nd.Put", &a.layout, indices, axis)
	scatter(&s, indexing.Put[T](), &a, &values)
}

// ScatterAdd is [Put] that adds, once for each time that an index occurs, like
// NumPy's add.at. Integers wrap.
func ScatterAdd[T dtype.Number](a Array[T], indices Array[int], values Array[T], axis int) {
	const op = "nd.ScatterAdd"
	if !recipe.IsHalf(a.DType()) {
		scatterAdd(op, &a, indices, &values, axis)
		return
	}
	// The slices that are named add up in float32, and round once.
	var s selection
	s.ofAxis(op, &a.layout, indices, axis)
	a.mustWrite(op)
	s.checkIndices()
	named, among := UniqueInverse(ModScalar(indices, max(s.length, 1)))
	sums, terms := Cast[float32](Take(a, named, axis)), Cast[float32](values)
	scatterAdd(op, &sums, among, &terms, axis)
	Put(a, named, Cast[T](sums), axis)
}

func scatterAdd[T any](op string, a *Array[T], indices Array[int], values *Array[T], axis int) {
	var s selection
	s.ofAxis(op, &a.layout, indices, axis)
	scatter(&s, indexing.Add(a.DType()), a, values)
}

// TakeAlongAxis returns, for each lane along an axis, its elements at the
// positions in the matching lane of indices, such as those from [ArgSort]. The
// two have one rank, and their other axes broadcast.
func TakeAlongAxis[T any](a Array[T], indices Array[int], axis int) (result Array[T]) {
	var s selection
	s.alongAxis("nd.TakeAlongAxis", &a.layout, indices, axis)
	gather(&s, &result, fresh, &a)
	return
}

// TakeAlongAxisInto writes [TakeAlongAxis] to dst.
func TakeAlongAxisInto[T any](dst, a Array[T], indices Array[int], axis int) {
	var s selection
	s.alongAxis("nd.TakeAlongAxisInto", &a.layout, indices, axis)
	gather(&s, &dst, given, &a)
}

// PutAlongAxis is [Put] for the elements that [TakeAlongAxis] would read.
func PutAlongAxis[T any](a Array[T], indices Array[int], values Array[T], axis int) {
	var s selection
	s.alongAxis("nd.PutAlongAxis", &a.layout, indices, axis)
	scatter(&s, indexing.Put[T](), &a, &values)
}

// Gather is NumPy's a[i, j, ...] with an array of indices for each of the first
// few axes. The shape that they broadcast to replaces those axes.
func Gather[T any](a Array[T], indices ...Array[int]) (result Array[T]) {
	var s selection
	defer s.ofAxes("nd.Gather", &a.layout, indices).Return()
	gather(&s, &result, fresh, &a)
	return
}

// GatherInto writes [Gather] to dst.
func GatherInto[T any](dst, a Array[T], indices ...Array[int]) {
	var s selection
	defer s.ofAxes("nd.GatherInto", &a.layout, indices).Return()
	gather(&s, &dst, given, &a)
}

// Scatter is [Put] for the elements that [Gather] would read. Unlike there, the
// values come before the indices, of which there may be several arrays.
func Scatter[T any](a, values Array[T], indices ...Array[int]) {
	var s selection
	defer s.ofAxes("nd.Scatter", &a.layout, indices).Return()
	scatter(&s, indexing.Put[T](), &a, &values)
}

func gather[T any](s *selection, dst *Array[T], where target, a *Array[T]) {
	dst.receive(s.op, where, s.shape.Dims())
	to := dst.workspace(s.op, where == given && (overlaps(dst, a) || overlaps(dst, &s.indices)), new(Array[T]))
	runSelection(s, indexing.Take[T](), a.data, to.data, &to.layout)
	dst.takeFrom(to)
}

func scatter[T any](s *selection, loop indexing.Loop, a, values *Array[T]) {
	check(s.op, values.layout.CheckBroadcastsTo(s.shape.Dims()))
	a.mustWrite(s.op)
	detachEvenInPlace(s.op, a, values)
	detachEvenInPlace(s.op, a, &s.indices)
	var spread strided.Layout
	check(s.op, values.layout.BroadcastTo(&spread, s.shape.Dims()))
	runSelection(s, loop, a.data, values.data, &spread)
}
