package nd

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// BroadcastArrays returns views of arrays, all of the shape that they broadcast to.
func BroadcastArrays[T any](arrays ...Array[T]) []Array[T] {
	return broadcastArrays("nd.BroadcastArrays", slices.Clone(arrays))
}

func broadcastArrays[T any](op string, arrays []Array[T]) []Array[T] {
	var shape strided.Layout
	setBroadcastOf(op, &shape, arrays)
	for i, a := range arrays {
		arrays[i] = a.BroadcastTo(shape.Dims()...)
	}
	return arrays
}

// Meshgrid returns coordinate grids, as broadcast views of 1-D arrays. As in
// NumPy, the first (x) runs along axis 1 and the second (y) along axis 0.
func Meshgrid[T any](coordinates ...Array[T]) []Array[T] {
	grids := meshgrid("nd.Meshgrid", coordinates)
	for i := range grids {
		if len(grids) > 1 {
			grids[i] = grids[i].SwapAxes(0, 1)
		}
	}
	return grids
}

// MeshgridIJ is [Meshgrid] in which the kth array runs along axis k.
func MeshgridIJ[T any](coordinates ...Array[T]) []Array[T] {
	return meshgrid("nd.MeshgridIJ", coordinates)
}

func meshgrid[T any](op string, coordinates []Array[T]) []Array[T] {
	grids, shape := slices.Clone(coordinates), slices.Repeat([]int{1}, len(coordinates))
	check(op, strided.CheckShape(shape))
	for axis, a := range coordinates {
		mustBeVector(op, &a.layout)
		a.layout.Restore(&grids[axis].layout, (1<<len(shape)-1)&^(1<<axis))
	}
	return broadcastArrays(op, grids)
}

func mustBeVector(op string, l *strided.Layout) {
	if l.Rank() != 1 {
		fail(op, errs.Shape, "shape %s has %d axes, not 1", strided.Tuple(l.Dims()), l.Rank())
	}
}

// Tril returns a copy of the matrices on the last two axes, with zeros above
// the kth diagonal. That is the main one for 0, and above it for positive k.
func Tril[T any](a Array[T], k int) (result Array[T]) {
	triangle("nd.Tril", &result, fresh, &a, k, true)
	return
}

// TrilInto writes [Tril] to dst.
func TrilInto[T any](dst, a Array[T], k int) { triangle("nd.TrilInto", &dst, given, &a, k, true) }

// Triu is [Tril] with zeros below the kth diagonal.
func Triu[T any](a Array[T], k int) (result Array[T]) {
	triangle("nd.Triu", &result, fresh, &a, k, false)
	return
}

// TriuInto writes [Triu] to dst.
func TriuInto[T any](dst, a Array[T], k int) { triangle("nd.TriuInto", &dst, given, &a, k, false) }

func triangle[T any](op string, dst *Array[T], where target, a *Array[T], k int, lower bool) {
	dims := a.layout.Dims()
	if len(dims) < 2 {
		fail(op, errs.Shape, "shape %s has no matrices", strided.Tuple(dims))
	}
	if dst.receive(op, where, dims); a.Size() == 0 {
		return
	}
	// One bool for each diagonal, viewed as a matrix.
	var keep Array[bool]
	matrix := dims[len(dims)-2:]
	defer keep.borrow(op, []int{matrix[0] + matrix[1] - 1}).Return()
	for i := range keep.data {
		diagonal := i - (matrix[0] - 1)
		keep.data[i] = diagonal == k || diagonal < k == lower
	}
	check(op, keep.layout.SetStrided(matrix, []int{-1, 1}, matrix[0]-1))
	zero := Array[T]{data: mem.Zero[T]()}
	zero.layout.SetDense(nil)
	choose(op, dst, given, &keep, a, &zero)
}
