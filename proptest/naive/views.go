package naive

import "slices"

// rearrange returns an array of the given shape. For each of its indices,
// locate fills in the index of a that the element comes from.
func (a Array[T]) rearrange(shape []int, locate func(index, from []int)) Array[T] {
	from := make([]int, len(a.Shape))
	return Build(shape, func(index []int) T {
		locate(index, from)
		return a.At(from...)
	})
}

// Permute returns the array whose axis i is a's axis axes[i].
func (a Array[T]) Permute(axes ...int) Array[T] {
	rank := len(a.Shape)
	require(!slices.Contains(axisSet(axes, rank), false), "%v is no permutation of %d axes", axes, rank)
	source, shape := make([]int, rank), make([]int, rank)
	for i, axis := range axes {
		source[i] = Axis(axis, rank)
		shape[i] = a.Shape[source[i]]
	}
	return a.rearrange(shape, func(index, from []int) {
		for i, axis := range source {
			from[axis] = index[i]
		}
	})
}

// Pick keeps the given positions along one axis, in the given order.
func (a Array[T]) Pick(axis int, positions []int) Array[T] {
	axis = Axis(axis, len(a.Shape))
	shape := slices.Clone(a.Shape)
	shape[axis] = len(positions)
	return a.rearrange(shape, func(index, from []int) {
		copy(from, index)
		from[axis] = positions[index[axis]]
	})
}

// Slice keeps every step-th position of start <= i < stop along one axis.
// A negative step walks the same range from stop-1 down.
func (a Array[T]) Slice(axis, start, stop, step int) Array[T] {
	length := a.Shape[Axis(axis, len(a.Shape))]
	require(0 <= start && start <= stop && stop <= length && step != 0, "bad slice %d:%d:%d of %d", start, stop, step, length)
	if step < 0 {
		return a.Pick(axis, count(stop-1, start-1, step))
	}
	return a.Pick(axis, count(start, stop, step))
}

// count is Python's range.
func count(start, stop, step int) []int {
	var positions []int
	for i := start; step > 0 && i < stop || step < 0 && i > stop; i += step {
		positions = append(positions, i)
	}
	return positions
}

// Flip reverses one axis.
func (a Array[T]) Flip(axis int) Array[T] {
	return a.Slice(axis, 0, a.Shape[Axis(axis, len(a.Shape))], -1)
}

// Index keeps position i of one axis, and drops that axis.
func (a Array[T]) Index(axis, i int) Array[T] {
	return a.Slice(axis, i, i+1, 1).Squeeze(axis)
}

// Reshape gives the same elements, in the same order, another shape.
func (a Array[T]) Reshape(shape ...int) Array[T] {
	require(Size(shape) == len(a.Data), "cannot reshape %v to %v", a.Shape, shape)
	return Array[T]{append([]int{}, shape...), slices.Clone(a.Data)}
}

// Squeeze drops an axis of length 1.
func (a Array[T]) Squeeze(axis int) Array[T] {
	axis = Axis(axis, len(a.Shape))
	require(a.Shape[axis] == 1, "cannot squeeze axis %d of %v", axis, a.Shape)
	return a.Reshape(slices.Delete(slices.Clone(a.Shape), axis, axis+1)...)
}

// Unsqueeze adds an axis of length 1, which becomes the given axis of the result.
func (a Array[T]) Unsqueeze(axis int) Array[T] {
	return a.Reshape(slices.Insert(slices.Clone(a.Shape), Axis(axis, len(a.Shape)+1), 1)...)
}

// BroadcastTo repeats a along new leading axes and along its axes of length 1.
func (a Array[T]) BroadcastTo(shape ...int) Array[T] {
	require(slices.Equal(BroadcastShapes(a.Shape, shape), shape), "cannot broadcast %v to %v", a.Shape, shape)
	added := len(shape) - len(a.Shape)
	return a.rearrange(shape, func(index, from []int) {
		for axis, length := range a.Shape {
			if length != 1 {
				from[axis] = index[added+axis]
			}
		}
	})
}

// Diagonal drops two axes and adds a last one, which walks the elements whose
// position along axis2 is offset more than along axis1.
func (a Array[T]) Diagonal(offset, axis1, axis2 int) Array[T] {
	b := a.MoveLast(axis1, axis2)
	last := len(b.Shape) - 2
	row, column := max(0, -offset), max(0, offset)
	length := max(0, min(b.Shape[last]-row, b.Shape[last+1]-column))
	return b.rearrange(append(slices.Clone(b.Shape[:last]), length), func(index, from []int) {
		copy(from, index)
		from[last], from[last+1] = row+index[last], column+index[last]
	})
}

// Windows slides a window along an axis, and adds a last axis that walks it.
func (a Array[T]) Windows(axis, size int) Array[T] {
	axis = Axis(axis, len(a.Shape))
	require(1 <= size && size <= a.Shape[axis], "no window of %d along axis %d of %v", size, axis, a.Shape)
	shape := append(slices.Clone(a.Shape), size)
	shape[axis] -= size - 1
	return a.rearrange(shape, func(index, from []int) {
		copy(from, index)
		from[axis] += index[len(index)-1]
	})
}

// MoveLast moves the given axes behind the others, in the given order.
func (a Array[T]) MoveLast(axes ...int) Array[T] {
	var others []int
	for axis, moved := range axisSet(axes, len(a.Shape)) {
		if !moved {
			others = append(others, axis)
		}
	}
	return a.Permute(append(others, axes...)...)
}
