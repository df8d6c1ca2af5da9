package strided

import (
	"math"
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// Every view method writes its result to out, which must not be the receiver and
// is undefined after an error. Package view documents what each one means.

// Permute makes axes[k] of l the axis k of out.
func (l *Layout) Permute(out *Layout, axes []int) error {
	dims, strides := l.axes()
	if len(axes) != len(dims) {
		return errs.New(errs.Axis, "%s is not a permutation of the axes of shape %s", Tuple(axes), Tuple(dims))
	}
	if _, err := AxisMask(axes, len(dims)); err != nil {
		return err
	}
	outDims, outStrides := out.open(len(dims))
	for k, axis := range axes {
		if axis < 0 {
			axis += len(dims)
		}
		outDims[k], outStrides[k] = dims[axis], strides[axis]
	}
	out.Seal(l.offset)
	return nil
}

// T reverses the order of the axes.
func (l *Layout) T(out *Layout) {
	dims, strides := l.axes()
	outDims, outStrides := out.open(len(dims))
	for axis, n := range dims {
		k := len(dims) - 1 - axis
		outDims[k], outStrides[k] = n, strides[axis]
	}
	out.Seal(l.offset)
}

// SwapAxes exchanges two axes.
func (l *Layout) SwapAxes(out *Layout, i, j int) error {
	i, j, err := l.axisPair(i, j)
	if err != nil {
		return err
	}
	dims, strides := l.copyTo(out)
	dims[i], dims[j] = dims[j], dims[i]
	strides[i], strides[j] = strides[j], strides[i]
	out.Seal(l.offset)
	return nil
}

// Flip reverses the given axes, or all of them.
func (l *Layout) Flip(out *Layout, axes []int) error {
	mask, err := AxisMaskOrAll(axes, l.Rank())
	if err != nil {
		return err
	}
	dims, strides := l.copyTo(out)
	offset := l.offset
	for axis, n := range dims {
		if mask>>axis&1 != 0 && n > 1 {
			offset += (n - 1) * strides[axis]
			strides[axis] = -strides[axis]
		}
	}
	out.Seal(offset)
	return nil
}

// Squeeze drops the given axes, or every axis of length 1.
func (l *Layout) Squeeze(out *Layout, axes []int) error {
	dims := l.Dims()
	mask, err := AxisMask(axes, len(dims))
	if err != nil {
		return err
	}
	for axis, n := range dims {
		if n == 1 && len(axes) == 0 {
			mask |= 1 << axis
		} else if n != 1 && mask>>axis&1 != 0 {
			return errs.New(errs.Shape, "cannot squeeze axis %d of %s: its length is not 1", axis, Tuple(dims))
		}
	}
	l.Drop(out, mask)
	return nil
}

// Drop removes the axes in mask, keeping index 0 of each. They must not have
// length 0, unless only the shape of out matters.
func (l *Layout) Drop(out *Layout, mask uint64) {
	l.copyWithout(out, mask, 0)
	out.Seal(l.offset)
}

// Unsqueeze inserts axes of length 1 at the given positions of out.
func (l *Layout) Unsqueeze(out *Layout, axes []int) error {
	dims, strides := l.axes()
	rank := len(dims) + len(axes)
	if rank > MaxRank {
		return rankError(rank)
	}
	mask, err := AxisMask(axes, rank)
	if err != nil {
		return err
	}
	outDims, outStrides := out.open(rank)
	from := 0
	for axis := range outDims {
		if mask>>axis&1 != 0 {
			outDims[axis] = 1
			continue
		}
		outDims[axis], outStrides[axis] = dims[from], strides[from]
		from++
	}
	out.Seal(l.offset)
	return nil
}

// Diagonal replaces two axes by a last one that walks both.
func (l *Layout) Diagonal(out *Layout, offset, axis1, axis2 int) error {
	row, column, err := l.axisPair(axis1, axis2)
	if err != nil {
		return err
	}
	if row == column {
		return errs.New(errs.Axis, "a diagonal needs two different axes, not %d and %d", axis1, axis2)
	}
	if offset < 0 {
		row, column, offset = column, row, -max(offset, -math.MaxInt)
	}
	dims, strides := l.axes()
	length, start := max(min(dims[row], dims[column]-offset), 0), l.offset
	outDims, outStrides := l.copyWithout(out, 1<<row|1<<column, 1)
	last := len(outDims) - 1
	outDims[last] = length
	if length > 0 {
		start += offset * strides[column]
	}
	if length > 1 {
		outStrides[last] = strides[row] + strides[column]
	}
	out.Seal(start)
	return nil
}

// Windows makes axis count the windows of the given size, and adds a last axis
// that walks one window.
func (l *Layout) Windows(out *Layout, size, axis int) error {
	dims, strides := l.axes()
	axis, err := Axis(axis, len(dims))
	if err != nil {
		return err
	}
	switch {
	case size < 0 || size > dims[axis]:
		return errs.New(errs.Shape, "a window of %d does not fit axis %d of %s", size, axis, Tuple(dims))
	case len(dims) == MaxRank:
		return rankError(MaxRank + 1)
	case dims[axis]-size == math.MaxInt:
		return errs.New(errs.TooLarge, "the number of windows along axis %d of %s overflows int", axis, Tuple(dims))
	}
	outDims, outStrides := l.copyWithout(out, 0, 1)
	outDims[axis] -= size - 1
	outDims[len(dims)], outStrides[len(dims)] = size, strides[axis]
	if size == 0 {
		outStrides[axis] = 0 // the last window starts past the end, where a position may overflow
	}
	if err := CheckShape(outDims); err != nil {
		return err
	}
	out.Seal(l.offset)
	return nil
}

func (l *Layout) axisPair(i, j int) (first, second int, err error) {
	if first, err = Axis(i, l.Rank()); err != nil {
		return 0, 0, err
	}
	second, err = Axis(j, l.Rank())
	return first, second, err
}

// copyTo opens out with the axes of l.
func (l *Layout) copyTo(out *Layout) (dims, strides []int) {
	if l.spill != nil {
		return l.copyWithout(out, 0, 0)
	}
	*out = *l
	return out.axes()
}

// copyWithout opens out with the axes of l that are not in mask, then extra blank ones.
func (l *Layout) copyWithout(out *Layout, mask uint64, extra int) (outDims, outStrides []int) {
	dims, strides := l.axes()
	outDims, outStrides = out.open(len(dims) - bits.OnesCount64(mask) + extra)
	kept := 0
	for axis, n := range dims {
		if mask>>axis&1 == 0 {
			outDims[kept], outStrides[kept] = n, strides[axis]
			kept++
		}
	}
	return outDims, outStrides
}

// Restore undoes Drop, with length 1 for the axes in mask.
func (l *Layout) Restore(out *Layout, mask uint64) {
	dims, strides := l.axes()
	outDims, outStrides := out.open(len(dims) + bits.OnesCount64(mask))
	for axis := range outDims {
		if outDims[axis] = 1; mask>>axis&1 == 0 {
			outDims[axis], outStrides[axis] = dims[0], strides[0]
			dims, strides = dims[1:], strides[1:]
		}
	}
	out.Seal(l.offset)
}

// AppendAxes adds n axes of length 1 at the end.
func (l *Layout) AppendAxes(out *Layout, n int) { l.Restore(out, (1<<n-1)<<l.Rank()) }

// Narrow keeps n positions of an axis, which must exist unless n is 0.
func (l *Layout) Narrow(out *Layout, axis, from, n int) {
	dims, strides := l.copyTo(out)
	dims[axis] = n
	out.Seal(l.offset + from*strides[axis])
}

// ComplexPart lays out the first (0) or second (1) half of each element, in halves.
func (l *Layout) ComplexPart(out *Layout, which int) {
	_, strides := l.copyTo(out)
	for axis := range strides {
		strides[axis] *= 2
	}
	out.Seal(2*l.offset + which)
}

// Collapse cuts the axes along which l repeats one element to length 1.
func (l *Layout) Collapse(out *Layout) {
	dims, strides := l.copyTo(out)
	for axis, stride := range strides {
		if stride == 0 {
			dims[axis] = min(dims[axis], 1)
		}
	}
	out.Seal(l.offset)
}
