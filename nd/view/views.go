package view

import (
	"errors"

	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Slice returns the part of l that specs select. It fails with [ErrIndex] for an
// index out of range, a bad step, a second ellipsis or more specs than axes.
func (l Layout) Slice(specs ...Spec) (out Layout, err error) {
	err = out.finish("view.Layout.Slice", strided.Slice(l.core(), out.core(), specs))
	return out, err
}

// View is [Layout.Slice] in NumPy's notation, which [Parse] describes.
func (l Layout) View(notation string) (out Layout, err error) {
	err = out.finish("view.Layout.View", l.core().View(out.core(), notation))
	return out, err
}

// Permute reorders the axes: axis k of the result is axes[k] of l. It fails with
// [ErrAxis] unless axes names every axis once.
func (l Layout) Permute(axes ...int) (out Layout, err error) {
	err = out.finish("view.Layout.Permute", l.core().Permute(out.core(), axes))
	return out, err
}

// T reverses the order of the axes, which transposes a matrix. The error is
// always nil: every view method has the same results.
func (l Layout) T() (out Layout, err error) {
	l.core().T(out.core())
	return out, nil
}

// SwapAxes exchanges axes i and j.
func (l Layout) SwapAxes(i, j int) (out Layout, err error) {
	err = out.finish("view.Layout.SwapAxes", l.core().SwapAxes(out.core(), i, j))
	return out, err
}

// Flip reverses the elements along the given axes, or along all if none is given.
func (l Layout) Flip(axes ...int) (out Layout, err error) {
	err = out.finish("view.Layout.Flip", l.core().Flip(out.core(), axes))
	return out, err
}

// BroadcastTo stretches l to shape by repeating it along new leading axes and
// along its axes of length 1. It fails with [ErrShape] if another length differs.
func (l Layout) BroadcastTo(shape ...int) (out Layout, err error) {
	err = out.finish("view.Layout.BroadcastTo", l.core().BroadcastTo(out.core(), shape))
	return out, err
}

// Squeeze drops the given axes, or every axis of length 1 if none is given. It
// fails with [ErrShape] if a given axis has another length.
func (l Layout) Squeeze(axes ...int) (out Layout, err error) {
	err = out.finish("view.Layout.Squeeze", l.core().Squeeze(out.core(), axes))
	return out, err
}

// Unsqueeze inserts axes of length 1, like NumPy's expand_dims. The given axes
// are their positions in the result.
func (l Layout) Unsqueeze(axes ...int) (out Layout, err error) {
	err = out.finish("view.Layout.Unsqueeze", l.core().Unsqueeze(out.core(), axes))
	return out, err
}

// Diagonal removes two axes and adds a last one, holding the elements whose index
// is i on axis1 and i+offset on axis2. An offset past the edge gives length 0.
func (l Layout) Diagonal(offset, axis1, axis2 int) (out Layout, err error) {
	err = out.finish("view.Layout.Diagonal", l.core().Diagonal(out.core(), offset, axis1, axis2))
	return out, err
}

// Windows returns every run of size neighbours along axis, like NumPy's
// sliding_window_view: axis counts the windows, and a new last axis walks one. It
// fails with [ErrShape] if size is negative or longer than the axis.
func (l Layout) Windows(size, axis int) (out Layout, err error) {
	err = out.finish("view.Layout.Windows", l.core().Windows(out.core(), size, axis))
	return out, err
}

// Reshape returns the same elements, in the same row-major order, with a new
// shape. One length may be -1, and is then inferred. It fails with [ErrShape] if
// the sizes differ, and with [ErrNeedsCopy] if no strides can express the result.
func (l Layout) Reshape(shape ...int) (out Layout, err error) {
	err = l.core().Reshape(out.core(), shape)
	if errors.Is(err, ErrNeedsCopy) { // a routine outcome, so it must not allocate
		return Layout{}, err
	}
	err = out.finish("view.Layout.Reshape", err)
	return out, err
}
