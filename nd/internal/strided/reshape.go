package strided

import (
	"fmt"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// ErrNeedsCopy is Reshape's error when no strides give the new shape.
var ErrNeedsCopy = fmt.Errorf("%w: no view of this layout has the new shape, so reshaping needs a copy", errs.Shape)

// Reshape gives the elements of l a new shape, in which one length may be -1.
// When the error is ErrNeedsCopy itself, out is the dense layout of that shape.
func (l *Layout) Reshape(out *Layout, shape []int) error {
	if err := out.SetInferred(shape, l.size); err != nil {
		return err
	}
	if l.scattered {
		dense := *out
		if !l.restride(dense.copyTo(out)) {
			*out = dense
			return ErrNeedsCopy
		}
	}
	out.offset, out.size, out.scattered = l.offset, l.size, l.scattered
	return nil
}

// SetInferred makes l the dense layout of size elements in shape, in which one
// length may be -1.
func (l *Layout) SetInferred(shape []int, size int) error {
	if len(shape) > MaxRank {
		return rankError(len(shape))
	}
	dims, strides := l.open(len(shape))
	unknown, known, empty := -1, 1, false
	for axis, n := range shape {
		if n == -1 && unknown < 0 {
			unknown, n = axis, 1
		} else if n < 0 {
			return errs.New(errs.Shape, "shape %s may have one -1 and no other negative length", Tuple(shape))
		}
		var ok bool
		if known, ok = Mul(known, max(n, 1)); !ok {
			return sizeError(shape)
		}
		dims[axis], empty = n, empty || n == 0
	}
	if unknown >= 0 {
		if empty {
			return errs.New(errs.Shape, "cannot infer the -1 in shape %s, which has a length of 0", Tuple(shape))
		}
		dims[unknown] = size / known
	}
	if l.size = denseStrides(dims, strides); l.size != size {
		return errs.New(errs.Shape, "cannot arrange %d elements in shape %s", size, Tuple(shape))
	}
	return nil
}

// restride finds strides for outDims that visit l's elements in order. From the
// last axis, it cuts each new axis from a run: old axes that are evenly spaced.
func (l *Layout) restride(outDims, outStrides []int) bool {
	dims, strides := l.axes()
	next := len(dims) - 1
	run, stride := 1, 0
	for axis := len(outDims) - 1; axis >= 0; axis-- {
		n := outDims[axis]
		for ; run != n && run%n != 0; next-- {
			switch {
			case dims[next] == 1:
			case run == 1:
				run, stride = dims[next], strides[next]
			case strides[next] == run*stride:
				run *= dims[next]
			default:
				return false
			}
		}
		outStrides[axis] = stride
		if run /= n; run > 1 {
			stride *= n
		}
	}
	return true
}
