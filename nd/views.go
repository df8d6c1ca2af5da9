package nd

import (
	"cmp"
	"errors"

	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// Slice returns the view that specs select; axes after the last spec are taken
// whole. It panics with [ErrIndex] for an index out of range, a bad step, a
// second ellipsis or more specs than axes.
func (a Array[T]) Slice(specs ...view.Spec) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Slice", strided.Slice(&a.layout, &v.layout, specs))
	return v
}

// View is [Array.Slice] in NumPy's notation and with its meaning, such as
// "1:-1, ::-2, None, ..., 3". It panics with [ErrIndex] if that is malformed.
func (a Array[T]) View(notation string) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.View", a.layout.View(&v.layout, notation))
	return v
}

// Permute returns the view whose axis k is axes[k] of a. It panics with
// [ErrAxis] unless axes names every axis once.
func (a Array[T]) Permute(axes ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Permute", a.layout.Permute(&v.layout, axes))
	return v
}

// T returns the view with the axes in reverse order, which transposes a matrix.
func (a Array[T]) T() (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	a.layout.T(&v.layout)
	return v
}

// SwapAxes returns the view with axes i and j exchanged. It panics with
// [ErrAxis] if either is out of range.
func (a Array[T]) SwapAxes(i, j int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.SwapAxes", a.layout.SwapAxes(&v.layout, i, j))
	return v
}

// MoveAxis returns the view in which axis from has the number to, and the others
// keep their order. It panics with [ErrAxis] if either is out of range.
func (a Array[T]) MoveAxis(from, to int) Array[T] {
	const op = "nd.Array.MoveAxis"
	from, to = mustAxis(op, from, &a.layout), mustAxis(op, to, &a.layout)
	for ; from != to; from += cmp.Compare(to, from) {
		a = a.SwapAxes(from, from+cmp.Compare(to, from))
	}
	return a
}

// Flip returns the view reversed along the given axes, or along all if none is
// given. It panics with [ErrAxis] if one is out of range or repeated.
func (a Array[T]) Flip(axes ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Flip", a.layout.Flip(&v.layout, axes))
	return v
}

// BroadcastTo returns the view that repeats a along new leading axes, and along
// its axes of length 1, to fill shape. It is read-only if anything is repeated.
// It panics with [ErrShape] if another length differs.
func (a Array[T]) BroadcastTo(shape ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.BroadcastTo", a.layout.BroadcastTo(&v.layout, shape))
	if v.lock == unlocked && v.layout.Size() > a.layout.Size() {
		v.lock = lockBroadcast
	}
	return v
}

// Squeeze returns the view without the given axes, or without any of length 1 if
// none is given. It panics with [ErrAxis] if one is out of range or repeated, and
// with [ErrShape] if its length is not 1.
func (a Array[T]) Squeeze(axes ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Squeeze", a.layout.Squeeze(&v.layout, axes))
	return v
}

// Unsqueeze returns the view with new axes of length 1, at the given positions
// of the result. It panics with [ErrAxis] if one is out of range or repeated.
func (a Array[T]) Unsqueeze(axes ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Unsqueeze", a.layout.Unsqueeze(&v.layout, axes))
	return v
}

// Diagonal returns the view that replaces two axes by a last one, holding the
// elements whose index is i on axis1 and i+offset on axis2. It is writable if a
// is. It panics with [ErrAxis] unless the axes are in range and differ.
func (a Array[T]) Diagonal(offset, axis1, axis2 int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Diagonal", a.layout.Diagonal(&v.layout, offset, axis1, axis2))
	return v
}

// Windows returns the view of every run of size neighbours along axis: that axis
// counts the windows, and a new last axis walks one. It is read-only if they
// overlap. It panics with [ErrAxis], or with [ErrShape] if no window fits.
func (a Array[T]) Windows(size, axis int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	check("nd.Array.Windows", a.layout.Windows(&v.layout, size, axis))
	if v.lock == unlocked && v.layout.Size() > a.layout.Size() {
		v.lock = lockWindows
	}
	return v
}

// Reshape returns the same elements, in the same row-major order, with a new
// shape, in which one length may be -1. The result is a view where the strides
// allow, as they always do if a is contiguous, and otherwise a read-only copy.
// It panics with [ErrShape] if the sizes differ.
func (a Array[T]) Reshape(shape ...int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	if err := a.layout.Reshape(&v.layout, shape); err != nil {
		v.reshapeByCopy(&a, err)
	}
	return v
}

func (a *Array[T]) reshapeByCopy(src *Array[T], err error) {
	const op = "nd.Array.Reshape"
	if !errors.Is(err, strided.ErrNeedsCopy) {
		check(op, err)
	}
	a.data, a.lock = src.clone(op).data, lockReshaped
}

// narrow returns n positions of an axis, which must exist unless n is 0.
func (a *Array[T]) narrow(axis, from, n int) (v Array[T]) {
	v.data, v.lock = a.data, a.lock
	a.layout.Narrow(&v.layout, axis, from, n)
	return v
}
