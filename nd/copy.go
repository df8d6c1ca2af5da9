package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// Copy writes the elements of src, broadcast to dst's shape, to dst. The two may
// overlap. It panics with [ErrShape] or [ErrReadOnly].
func Copy[T any](dst, src Array[T]) {
	const op = "nd.Copy"
	if !src.layout.BroadcastsTo(dst.layout.Dims()) {
		check(op, src.layout.CheckBroadcastsTo(dst.layout.Dims()))
	}
	dst.mustWrite(op)
	copyInto(&dst, &src)
}

// Clone returns a new, writable, row-major array with the elements of a.
func (a Array[T]) Clone() Array[T] { return a.clone("nd.Array.Clone") }

// Contiguous returns a itself if it is contiguous, and otherwise a [Array.Clone].
func (a Array[T]) Contiguous() Array[T] {
	if a.layout.IsContiguous() {
		return a
	}
	return a.clone("nd.Array.Contiguous")
}

// ToSlice returns the elements in row-major order, in a new slice.
func (a Array[T]) ToSlice() []T { return a.clone("nd.Array.ToSlice").data }

// Fill sets every element to v. It panics with [ErrReadOnly].
func (a Array[T]) Fill(v T) {
	a.mustWrite("nd.Array.Fill")
	if dtype.Of[T]() != dtype.Other {
		var constant engine.Constant
		dst, src := a.operand(), engine.Hold(&constant, v)
		engine.Copy(&dst, &src)
		return
	}
	src := Scalar(v)
	copyInto(&a, &src)
}

func (a *Array[T]) clone(op string) (c Array[T]) {
	c.allocateLike(op, &a.layout)
	copyInto(&c, a)
	return c
}

// copyInto copies src, which must broadcast to dst's shape and may overlap it.
func copyInto[T any](dst, src *Array[T]) {
	if !mem.HasPointers[T]() {
		to, from := dst.operand(), src.operand()
		engine.Copy(&to, &from)
		return
	}
	// The collector must see each write of a pointer.
	if sharing(dst, src) == engine.Tangled {
		detached := src.clone("nd.Copy")
		src = &detached
	}
	w := startWalk(&dst.layout, &dst.layout, &src.layout)
	n, steps := w.InnerSize(), w.InnerStrides()
	for w.Next() {
		at := w.Offsets()
		to, from := at[0], at[1]
		if steps[0] == 1 && steps[1] == 1 {
			copy(dst.data[to:to+n], src.data[from:])
			continue
		}
		for range n {
			dst.data[to] = src.data[from]
			to, from = to+steps[0], from+steps[1]
		}
	}
	w.release()
}
