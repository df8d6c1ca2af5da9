package nd

import (
	"iter"
	"slices"

	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Values ranges over the elements in row-major order.
func (a Array[T]) Values() iter.Seq[T] {
	return func(yield func(T) bool) {
		w := startWalk(&a.layout, &a.layout)
		data, n, step := a.data, w.InnerSize(), w.InnerStrides()[0]
	runs:
		for w.Next() {
			for at, left := w.Offsets()[0], n; left > 0; at, left = at+step, left-1 {
				if !yield(data[at]) {
					break runs
				}
			}
		}
		w.release()
	}
}

// Pointers ranges over the addresses of the elements in row-major order, for
// changing them in place. It panics with [ErrReadOnly].
func (a Array[T]) Pointers() iter.Seq[*T] {
	a.mustWrite("nd.Array.Pointers")
	return func(yield func(*T) bool) {
		w := startWalk(&a.layout, &a.layout)
		data, n, step := a.data, w.InnerSize(), w.InnerStrides()[0]
	runs:
		for w.Next() {
			for at, left := w.Offsets()[0], n; left > 0; at, left = at+step, left-1 {
				if !yield(&data[at]) {
					break runs
				}
			}
		}
		w.release()
	}
}

// All ranges over the indices and elements in row-major order. It reuses the
// index slice, so clone one to keep it.
func (a Array[T]) All() iter.Seq2[[]int, T] {
	return func(yield func([]int, T) bool) {
		for cursor := newCursor(&a.layout); cursor.Next(); {
			if !yield(cursor.Index(), a.data[cursor.Offset()]) {
				return
			}
		}
	}
}

// Along ranges over the views at each index of axis, which they lack: Along(0)
// of a stack of images gives each image. It panics with [ErrAxis].
func (a Array[T]) Along(axis int) iter.Seq[Array[T]] {
	return a.parts(1 << mustAxis("nd.Array.Along", axis, &a.layout))
}

// Lanes ranges over the 1-D views that run along axis, in row-major order of the
// other axes: Lanes(0) of a matrix gives each column. It panics with [ErrAxis].
func (a Array[T]) Lanes(axis int) iter.Seq[Array[T]] {
	return a.parts((1<<a.layout.Rank() - 1) &^ (1 << mustAxis("nd.Array.Lanes", axis, &a.layout)))
}

// parts ranges over the views that fix an index on each of the outer axes.
func (a Array[T]) parts(outer uint64) iter.Seq[Array[T]] {
	return func(yield func(Array[T]) bool) {
		part := Array[T]{data: a.data, lock: a.lock}
		var starts strided.Layout
		a.layout.Drop(&part.layout, outer)
		a.layout.Drop(&starts, (1<<a.layout.Rank()-1)&^outer)
		for cursor := newCursor(&starts); cursor.Next(); {
			part.layout.Seal(cursor.Offset())
			if !yield(part) {
				return
			}
		}
	}
}

// Zip ranges over the pairs of matching elements, in row-major order of the shape
// that a and b broadcast to. It panics with [ErrShape] if there is none.
func Zip[A, B any](a Array[A], b Array[B]) iter.Seq2[A, B] {
	var shape strided.Layout
	setBroadcast("nd.Zip", &shape, &a.layout, &b.layout)
	return func(yield func(A, B) bool) {
		w := startWalk(&shape, &a.layout, &b.layout)
		n, stepA, stepB := w.InnerSize(), w.InnerStrides()[0], w.InnerStrides()[1]
	runs:
		for w.Next() {
			i, j := w.Offsets()[0], w.Offsets()[1]
			for range n {
				if !yield(a.data[i], b.data[j]) {
					break runs
				}
				i, j = i+stepA, j+stepB
			}
		}
		w.release()
	}
}

// ZipN is [Zip] for any number of arrays of one type; none give no steps. It
// reuses the slice, so clone one to keep it.
func ZipN[T any](arrays ...Array[T]) iter.Seq[[]T] {
	arrays = slices.Clone(arrays)
	var shape strided.Layout
	if len(arrays) > 0 {
		setBroadcastOf("nd.ZipN", &shape, arrays)
	}
	return func(yield func([]T) bool) {
		if len(arrays) == 0 {
			return
		}
		w := startWalkOf(&shape, arrays)
		values := make([]T, len(arrays))
	runs:
		for w.Next() {
			for i := range w.InnerSize() {
				if readEach(values, arrays, w, i); !yield(values) {
					break runs
				}
			}
		}
		w.release()
	}
}

// readEach reads step i of the current run from arrays, the first operands of w.
func readEach[T any](values []T, arrays []Array[T], w *walk, i int) {
	starts, steps := w.Offsets(), w.InnerStrides()
	for k := range arrays {
		values[k] = arrays[k].data[starts[k]+i*steps[k]]
	}
}
