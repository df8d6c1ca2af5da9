package proptest

import (
	"fmt"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Strided is an array within a buffer. Its element at an index is
//
//	Data[Offset + index[0]*Strides[0] + index[1]*Strides[1] + ...]
//
// Strides count elements, and may be negative or zero. The rest of Data holds
// guard values: code that uses or changes one fails its check.
type Strided[T any] struct {
	Data    []T
	Shape   []int
	Strides []int
	Offset  int
}

// Size returns the number of elements in the array.
func (s Strided[T]) Size() int { return naive.Size(s.Shape) }

// Position returns where in Data the element at an index lies.
func (s Strided[T]) Position(index ...int) int { return naive.Position(index, s.Strides, s.Offset) }

// Span returns the part of Data from the array's lowest position to its
// highest. For a contiguous array that is just its elements.
func (s Strided[T]) Span() []T {
	if s.Size() == 0 {
		return s.Data[s.Offset:s.Offset]
	}
	low, high := s.Offset, s.Offset
	for axis, length := range s.Shape {
		reach := (length - 1) * s.Strides[axis]
		low, high = low+min(reach, 0), high+max(reach, 0)
	}
	return s.Data[low : high+1]
}

// ToSlice returns a copy of the elements in row-major order.
func (s Strided[T]) ToSlice() []T {
	return naive.FromStrided(s.Data, s.Shape, s.Strides, s.Offset).Data
}

// String gives the layout and the elements.
func (s Strided[T]) String() string {
	return fmt.Sprintf("shape %v, strides %v, offset %d: %v", s.Shape, s.Strides, s.Offset, s.ToSlice())
}

// over returns the array that l names in data. The code under test may change
// its shape and strides without harm to the case.
func over[T any](data []T, l gen.Layout) Strided[T] {
	return Strided[T]{data, append([]int{}, l.Shape...), append([]int{}, l.Strides...), l.Offset}
}
