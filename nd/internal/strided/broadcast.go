package strided

import (
	"fmt"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// BroadcastShapes returns the shape that all of shapes broadcast to, in buf if
// that has the capacity. buf must not be one of them. The result's size may
// overflow: SetRowMajor and CheckShape find that.
func BroadcastShapes[S ~[]int](buf []int, shapes ...S) ([]int, error) {
	rank := 0
	for _, shape := range shapes {
		rank = max(rank, len(shape))
	}
	buf = buf[:0]
	for axis := -rank; axis < 0; axis++ {
		length, source := 1, 0
		for k, shape := range shapes {
			if len(shape)+axis < 0 {
				continue
			}
			switch n := shape[len(shape)+axis]; {
			case n == 1 || n == length:
			case length == 1:
				length, source = n, k
			default:
				return nil, errs.New(errs.Shape, "cannot broadcast %s with %s: axis %d is %d and %d",
					Tuple(shapes[source]), Tuple(shape), axis, length, n)
			}
		}
		buf = append(buf, length)
	}
	return buf, nil
}

// SetBroadcast makes l the dense layout of the shape that shapes broadcast to.
func (l *Layout) SetBroadcast(shapes ...[]int) error {
	var buf [InlineRank]int
	shape, err := BroadcastShapes(buf[:0], shapes...)
	if err != nil {
		return err
	}
	return l.SetRowMajor(shape)
}

// BroadcastsTo reports whether l can be stretched to shape.
func (l *Layout) BroadcastsTo(shape []int) bool {
	dims := l.Dims()
	if len(dims) > len(shape) {
		return false
	}
	shape = shape[len(shape)-len(dims):]
	for axis, n := range dims {
		if n != 1 && n != shape[axis] {
			return false
		}
	}
	return true
}

// CheckBroadcastsTo is BroadcastsTo with an error that says why not.
func (l *Layout) CheckBroadcastsTo(shape []int) error {
	dims := l.Dims()
	if len(dims) > len(shape) {
		return errs.New(errs.Shape, "cannot broadcast %s to %s, which has fewer axes", Tuple(dims), Tuple(shape))
	}
	for axis := -len(dims); axis < 0; axis++ {
		if n, want := dims[len(dims)+axis], shape[len(shape)+axis]; n != 1 && n != want {
			return errs.New(errs.Shape, "cannot broadcast %s to %s: axis %d is %d and %d",
				Tuple(dims), Tuple(shape), axis, n, want)
		}
	}
	return nil
}

// BroadcastTo stretches l to shape.
func (l *Layout) BroadcastTo(out *Layout, shape []int) error {
	if err := CheckShape(shape); err != nil {
		return err
	}
	if err := l.CheckBroadcastsTo(shape); err != nil {
		return err
	}
	dims, strides := l.axes()
	outDims, outStrides := out.open(len(shape))
	added := len(shape) - len(dims)
	for axis, n := range shape {
		outDims[axis] = n
		if axis >= added && dims[axis-added] == n {
			outStrides[axis] = strides[axis-added]
		}
	}
	out.Seal(l.offset)
	return nil
}

// MatMulShape returns the shape of a matrix product, as BroadcastShapes does.
func MatMulShape(buf, a, b []int) ([]int, error) {
	fail := func(problem string) ([]int, error) {
		return nil, errs.New(errs.Shape, "cannot multiply %s by %s: %s", Tuple(a), Tuple(b), problem)
	}
	if len(a) == 0 || len(b) == 0 {
		return fail("each needs at least one axis")
	}
	if len(a) == 2 && len(b) == 2 && a[1] == b[0] {
		return append(buf[:0], a[0], b[1]), nil
	}
	batchA, batchB := max(len(a)-2, 0), max(len(b)-2, 0)
	if a[len(a)-1] != b[batchB] {
		return fail(fmt.Sprintf("the inner lengths are %d and %d", a[len(a)-1], b[batchB]))
	}
	shape, err := BroadcastShapes(buf, a[:batchA], b[:batchB])
	if err != nil {
		return fail("in the batch axes, " + err.Error())
	}
	return append(append(shape, a[batchA:len(a)-1]...), b[batchB+1:]...), nil
}
