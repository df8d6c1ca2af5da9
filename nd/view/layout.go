package view

import (
	"fmt"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Layout places the elements of an array in flat storage: it is a shape, a
// signed stride per axis, and the position of the first element. It is an
// immutable value, and the zero value has shape (0,).
//
// The stride of an axis of length 1 never matters, and is unspecified in a view.
type Layout strided.Layout

func (l *Layout) core() *strided.Layout { return (*strided.Layout)(l) }

// finish returns err as a failure of op, and then leaves no half-built layout.
func (l *Layout) finish(op string, err error) error {
	if err == nil {
		return nil
	}
	*l = Layout{}
	return errs.In(op, err)
}

// RowMajor returns the layout of a dense array whose last axis varies fastest.
func RowMajor(shape ...int) (l Layout, err error) {
	err = l.finish("view.RowMajor", l.core().SetRowMajor(shape))
	return l, err
}

// NewLayout returns the layout with the given shape, strides and offset, both in
// elements. It fails with [ErrTooLarge] if a position, or the distance between
// two, overflows int. It knows no storage, so positions may be negative.
func NewLayout(shape, strides []int, offset int) (l Layout, err error) {
	err = l.finish("view.NewLayout", l.core().SetStrided(shape, strides, offset))
	return l, err
}

// Shape returns the length of each axis, in a new slice.
func (l Layout) Shape() Shape { return append(Shape{}, l.core().Dims()...) }

// Strides returns the distance between neighbours along each axis, in a new slice.
func (l Layout) Strides() []int { return append([]int{}, l.core().Strides()...) }

// Dim returns the length of an axis. It panics with [ErrAxis] if there is no such axis.
func (l Layout) Dim(axis int) int { return pick("view.Layout.Dim", l.core().Dims(), axis) }

// Stride returns the stride of an axis. It panics with [ErrAxis] if there is no such axis.
func (l Layout) Stride(axis int) int { return pick("view.Layout.Stride", l.core().Strides(), axis) }

func pick(op string, values []int, axis int) int {
	axis, err := strided.Axis(axis, len(values))
	if err != nil {
		panic(errs.In(op, err))
	}
	return values[axis]
}

// Offset returns the position of the first element, or 0 if there is none.
func (l Layout) Offset() int { return l.core().Offset() }

// Rank returns the number of axes.
func (l Layout) Rank() int { return l.core().Rank() }

// Size returns the number of elements, which is 1 for rank 0.
func (l Layout) Size() int { return l.core().Size() }

// IsContiguous reports whether the elements lie in row-major order with no gaps.
// An empty layout is contiguous.
func (l Layout) IsContiguous() bool { return l.core().IsContiguous() }

// MayOverlap reports whether two indices may name one position, as in a broadcast
// or in overlapping windows. False is certain, and is the answer for any slice,
// permutation, flip, diagonal or reshape of a dense layout. Axes that interleave
// without colliding, such as shape (3, 2) with strides (2, 3), give true.
func (l Layout) MayOverlap() bool { return l.core().MayOverlap() }

// String describes l, as in "shape (2, 3) strides (3, 1) offset 0".
func (l Layout) String() string {
	c := l.core()
	return fmt.Sprintf("shape %s strides %s offset %d", strided.Tuple(c.Dims()), strided.Tuple(c.Strides()), c.Offset())
}
