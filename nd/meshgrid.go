package nd

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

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
