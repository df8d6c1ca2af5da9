package nd

import (
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// sharing returns how dst and src lie in memory.
func sharing[U, T any](dst *Array[U], src *Array[T]) engine.Sharing {
	if !mem.Overlap(dst.data, src.data) || dst.layout.Size() == 0 || src.layout.Size() == 0 {
		return engine.Apart
	}
	to, from := dst.operand(), src.operand()
	return engine.Overlap(&to, &from)
}

func overlaps[U, T any](dst *Array[U], src *Array[T]) bool { return sharing(dst, src) != engine.Apart }

func overlapsAny[T any](dst *Array[T], inputs []Array[T]) bool {
	for i := range inputs {
		if overlaps(dst, &inputs[i]) {
			return true
		}
	}
	return false
}

// workspace returns where to build a result in several steps: a, or if that
// overlaps an input then spare, newly allocated. The last step is a.takeFrom.
func (a *Array[T]) workspace(op string, overlapping bool, spare *Array[T]) *Array[T] {
	if !overlapping {
		return a
	}
	spare.allocateLike(op, &a.layout)
	return spare
}

func (a *Array[T]) takeFrom(workspace *Array[T]) {
	if workspace != a {
		copyInto(a, workspace)
	}
}

// detach replaces src by a copy if writing dst could change what is yet to be read.
func detach[U, T any](op string, dst *Array[U], src *Array[T]) {
	if sharing(dst, src) == engine.Tangled {
		*src = src.clone(op)
	}
}

// detachEvenInPlace is detach for an operation that reads elements other than the one it writes.
func detachEvenInPlace[U, T any](op string, dst *Array[U], src *Array[T]) {
	if overlaps(dst, src) {
		*src = src.clone(op)
	}
}
