package nd

import (
	"io"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// An Array is an n-dimensional view of elements of type T. It is a handle, like
// a slice: copies of it share the elements. The zero value has shape (0,).
type Array[T any] struct {
	data   []T
	layout strided.Layout
	lock   lock
}

// A Layout is a shape, strides and an offset.
type Layout = view.Layout

// AnyArray is an [Array] whose element type is known only at run time. A type
// assertion or [Convert] gives a typed array again.
type AnyArray interface {
	Shape() view.Shape
	Rank() int
	Size() int
	DType() dtype.DType
	Layout() Layout
	WriteRaw(w io.Writer) error
	io.WriterTo

	// erased returns the array without its element type, and no bytes for
	// [dtype.Other]. A type that embeds an Array cannot make the three disagree.
	erased() ([]byte, strided.Layout, dtype.DType)
}

// Shape returns the length of each axis, in a new slice.
func (a Array[T]) Shape() view.Shape { return append(view.Shape{}, a.layout.Dims()...) }

// Dim returns the length of an axis. It panics with [ErrAxis] if there is no such axis.
func (a Array[T]) Dim(axis int) int { return dim(&a.layout, axis) }

func dim(l *strided.Layout, axis int) int { return l.Dims()[mustAxis("nd.Array.Dim", axis, l)] }

// mustAxis returns an axis of l as a number from 0.
func mustAxis(op string, axis int, l *strided.Layout) int {
	axis, err := strided.Axis(axis, l.Rank())
	check(op, err)
	return axis
}

// Rank returns the number of axes.
func (a Array[T]) Rank() int { return a.layout.Rank() }

// Size returns the number of elements, which is 1 for rank 0.
func (a Array[T]) Size() int { return a.layout.Size() }

// Strides returns the distance in elements between neighbours along each axis,
// in a new slice.
func (a Array[T]) Strides() []int { return append([]int{}, a.layout.Strides()...) }

// Layout returns where the elements lie in the storage that [Array.Parts] returns.
func (a Array[T]) Layout() Layout { return Layout(a.layout) }

// DType returns the run-time name of T.
func (a Array[T]) DType() dtype.DType { return dtype.Of[T]() }

// IsContiguous reports whether the elements lie in row-major order with no gaps.
func (a Array[T]) IsContiguous() bool { return a.layout.IsContiguous() }

// Data returns the elements as a slice that shares them, if a is contiguous,
// and otherwise nil and false. The slice of a read-only array must not be written.
func (a Array[T]) Data() ([]T, bool) {
	if !a.layout.IsContiguous() {
		return nil, false
	}
	return a.dense(), true
}

// Parts returns the whole storage of a and its layout, for authors of kernels.
// [FromLayout] is the inverse. The storage of a read-only array must not be written.
func (a Array[T]) Parts() ([]T, Layout) { return a.data, Layout(a.layout) }

// dense returns the elements of a contiguous array.
func (a *Array[T]) dense() []T {
	start := a.layout.Offset()
	end := start + a.layout.Size()
	return a.data[start:end:end]
}

func (a Array[T]) erased() ([]byte, strided.Layout, dtype.DType) {
	if dtype.Of[T]() == dtype.Other {
		return nil, a.layout, dtype.Other
	}
	return mem.Bytes(a.data), a.layout, dtype.Of[T]()
}

// At returns the element at index. It panics with [ErrIndex] unless index has
// one position, in range, for each axis.
func (a Array[T]) At(index ...int) T { return a.data[position("nd.Array.At", &a.layout, index)] }

// Set stores v at index. It panics as [Array.At] does, or with [ErrReadOnly].
func (a Array[T]) Set(v T, index ...int) {
	const op = "nd.Array.Set"
	a.mustWrite(op)
	a.data[position(op, &a.layout, index)] = v
}

// Item returns the only element. It panics with [ErrShape] unless the size is 1.
func (a Array[T]) Item() T { return a.data[onlyPosition(&a.layout)] }

func onlyPosition(l *strided.Layout) int {
	if l.Size() != 1 {
		fail("nd.Array.Item", errs.Shape, "shape %s has %d elements, not 1", strided.Tuple(l.Dims()), l.Size())
	}
	return l.Offset()
}

func position(op string, l *strided.Layout, index []int) int {
	dims, strides := l.Dims(), l.Strides()
	if len(index) != len(dims) || len(index) != len(strides) {
		panic(indexError(op, index, "does not have one position for each axis of", dims))
	}
	at := l.Offset()
	for axis, i := range index {
		if uint(i) >= uint(dims[axis]) {
			if i += dims[axis]; uint(i) >= uint(dims[axis]) {
				panic(indexError(op, index, "is out of range for", dims))
			}
		}
		at += i * strides[axis]
	}
	return at
}

func indexError(op string, index []int, problem string, dims []int) error {
	return errs.In(op, errs.New(errs.Index, "index %s %s shape %s", strided.Tuple(index), problem, strided.Tuple(dims)))
}
