package strided

import (
	"math"
	"strconv"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// Tuple prints values as Python does: "(2, 3)", "(4,)", "()". Formatting a shape
// or axes through it keeps the slice on the caller's stack.
func Tuple(values []int) string {
	text := []byte{'('}
	for i, v := range values {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendInt(text, int64(v), 10)
	}
	if len(values) == 1 {
		text = append(text, ',')
	}
	return string(append(text, ')'))
}

// AppendKept appends the lengths of the axes that are not in mask.
func AppendKept(kept, dims []int, mask uint64) []int {
	for axis, n := range dims {
		if mask>>axis&1 == 0 {
			kept = append(kept, n)
		}
	}
	return kept
}

// CheckReceives returns an error unless a destination laid out by l has a result's shape.
func (l *Layout) CheckReceives(shape []int) error {
	if l.HasShape(shape) {
		return nil
	}
	return errs.New(errs.Shape, "dst has shape %s but the result has shape %s", Tuple(l.Dims()), Tuple(shape))
}

// CheckShape returns an error unless a layout can have shape. Like NumPy, it
// refuses an empty shape whose other lengths overflow.
func CheckShape(shape []int) error {
	if len(shape) > MaxRank {
		return rankError(len(shape))
	}
	size := 1
	for _, n := range shape {
		if n < 0 {
			return errs.New(errs.Shape, "shape %s has a negative length", Tuple(shape))
		}
		var ok bool
		if size, ok = Mul(size, max(n, 1)); !ok {
			return sizeError(shape)
		}
	}
	return nil
}

func sizeError(shape []int) error {
	return errs.New(errs.TooLarge, "the size of shape %s overflows int", Tuple(shape))
}

func rankError(rank int) error {
	return errs.New(errs.Shape, "rank %d is past the limit of %d", rank, MaxRank)
}

// SetRowMajor makes l the dense layout of shape, which must not be l's own.
func (l *Layout) SetRowMajor(shape []int) error {
	if err := CheckShape(shape); err != nil {
		return err
	}
	l.SetDense(shape)
	return nil
}

// SetDense is SetRowMajor for a shape known to be valid, such as another layout's.
func (l *Layout) SetDense(shape []int) {
	dims, strides := l.open(len(shape))
	for axis, n := range shape {
		dims[axis] = n
	}
	l.size = denseStrides(dims, strides)
}

// denseStrides writes the row-major strides of dims, and returns their size.
func denseStrides(dims, strides []int) (size int) {
	stride, size := 1, 1
	for axis := len(dims) - 1; axis >= 0; axis-- {
		strides[axis] = stride
		stride *= max(dims[axis], 1)
		size *= dims[axis]
	}
	return size
}

// SetStrided makes l the layout with the given shape, strides and offset.
func (l *Layout) SetStrided(shape, strides []int, offset int) error {
	if len(shape) != len(strides) {
		return errs.New(errs.Shape, "shape %s and strides %s differ in length", Tuple(shape), Tuple(strides))
	}
	if err := CheckShape(shape); err != nil {
		return err
	}
	if !positionsFit(shape, strides, offset) {
		return errs.New(errs.TooLarge, "the positions of shape %s with strides %s and offset %d overflow int",
			Tuple(shape), Tuple(strides), offset)
	}
	l.Reset(len(shape))
	copy(l.Dims(), shape)
	copy(l.Strides(), strides)
	l.Seal(offset)
	return nil
}

// positionsFit reports whether every position, and the distance from the lowest
// to the highest, fits in an int.
func positionsFit(shape, strides []int, offset int) bool {
	below, above := 0, 0
	for axis, n := range shape {
		if n <= 1 {
			continue
		}
		stride := strides[axis]
		reach, ok := Mul(n-1, Abs(stride))
		if !ok || stride == math.MinInt || reach > math.MaxInt-below-above {
			return false
		}
		if stride < 0 {
			below += reach
		} else {
			above += reach
		}
	}
	return offset >= math.MinInt+below && offset <= math.MaxInt-above
}

// Axis returns axis as a number from 0 to rank-1. A negative one counts from the end.
func Axis(axis, rank int) (int, error) {
	if nth := fromZero(axis, rank); nth < uint(rank) {
		return int(nth), nil
	}
	return 0, axisError(axis, rank)
}

func fromZero(axis, rank int) uint {
	if axis < 0 {
		axis += rank
	}
	return uint(axis)
}

func axisError(axis, rank int) error {
	return errs.New(errs.Axis, "axis %d is out of range for rank %d", axis, rank)
}

// AxisMask returns the set of axes, with bit k for axis k. No axes is the empty set.
func AxisMask(axes []int, rank int) (uint64, error) {
	var mask uint64
	for _, given := range axes {
		axis := fromZero(given, rank)
		if axis >= uint(rank) {
			return 0, axisError(given, rank)
		}
		if mask>>axis&1 != 0 {
			return 0, errs.New(errs.Axis, "axis %d is repeated in %s", axis, Tuple(axes))
		}
		mask |= 1 << axis
	}
	return mask, nil
}

// AxisMaskOrAll is AxisMask where no axes means all of them.
func AxisMaskOrAll(axes []int, rank int) (uint64, error) {
	if len(axes) == 0 {
		return 1<<rank - 1, nil
	}
	return AxisMask(axes, rank)
}
