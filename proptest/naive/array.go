// Package naive is the reference that array code is tested against. It is
// written to be believed at a glance: every array is dense and row-major,
// every operation copies, and every element is found by its index vector.
// It shares no code with the library that it checks.
//
// [Array] and its views work on any element type. Arithmetic works on
// [Tensor], whose element type is chosen at run time, and is listed by [Ops].
// Everything here panics on arguments that make no sense.
package naive

import (
	"fmt"
	"iter"
	"slices"
)

// Array is a shape and its elements in row-major order.
type Array[T any] struct {
	Shape []int
	Data  []T
}

// Size returns the number of elements in a shape.
func Size(shape []int) int {
	size := 1
	for _, length := range shape {
		size *= length
	}
	return size
}

// Indices yields every index of a shape in row-major order, with its number
// in that order. It reuses the slice that it yields.
func Indices(shape []int) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		index := make([]int, len(shape))
		for nth := range Size(shape) {
			if !yield(nth, index) {
				return
			}
			for axis := len(shape) - 1; axis >= 0; axis-- {
				if index[axis]++; index[axis] < shape[axis] {
					break
				}
				index[axis] = 0
			}
		}
	}
}

// Build returns the array whose element at each index is element(index).
func Build[T any](shape []int, element func(index []int) T) Array[T] {
	data := make([]T, Size(shape))
	for nth, index := range Indices(shape) {
		data[nth] = element(index)
	}
	return Array[T]{append([]int{}, shape...), data}
}

// Position is the definition of a strided layout: where in its buffer the
// element at an index lies.
func Position(index, strides []int, offset int) int {
	for axis, i := range index {
		offset += i * strides[axis]
	}
	return offset
}

// FromStrided copies out the elements that a strided layout names in buffer.
func FromStrided[T any](buffer []T, shape, strides []int, offset int) Array[T] {
	return Build(shape, func(index []int) T { return buffer[Position(index, strides, offset)] })
}

// At returns the element at an index.
func (a Array[T]) At(index ...int) T {
	nth := 0
	for axis, length := range a.Shape {
		if index[axis] < 0 || index[axis] >= length {
			panic(fmt.Sprintf("naive: index %d is outside an axis of length %d", index[axis], length))
		}
		nth = nth*length + index[axis]
	}
	return a.Data[nth]
}

// BroadcastShapes returns the shape that all the given ones broadcast to.
func BroadcastShapes(shapes ...[]int) []int {
	result := []int{}
	for _, shape := range shapes {
		for len(result) < len(shape) {
			result = slices.Insert(result, 0, 1)
		}
		tail := result[len(result)-len(shape):]
		for axis, length := range shape {
			require(length == 1 || tail[axis] == 1 || tail[axis] == length, "shapes %v do not broadcast", shapes)
			if length != 1 {
				tail[axis] = length
			}
		}
	}
	return result
}

// Axis returns an axis counted from the front; a negative one counts from the end.
func Axis(axis, rank int) int {
	require(-rank <= axis && axis < rank, "no axis %d in rank %d", axis, rank)
	return (axis + rank) % rank
}

// axisSet says of each axis whether it is listed. None may be listed twice.
func axisSet(axes []int, rank int) []bool {
	listed := make([]bool, rank)
	for _, axis := range axes {
		require(!listed[Axis(axis, rank)], "axes %v repeat", axes)
		listed[Axis(axis, rank)] = true
	}
	return listed
}

func require(ok bool, format string, args ...any) {
	if !ok {
		panic("naive: " + fmt.Sprintf(format, args...))
	}
}
