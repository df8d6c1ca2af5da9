package view

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Shape is the length of each axis, outermost first.
type Shape []int

// String prints s as NumPy does: "(2, 3)", "(4,)" or "()".
func (s Shape) String() string { return strided.Tuple(s) }

// Spans returns the range that specs select on each axis of s. An [Index] gives
// a span of one element, and [NewAxis] gives none.
func (s Shape) Spans(specs ...Spec) ([]Span, error) {
	const op = "view.Shape.Spans"
	if err := strided.CheckShape(s); err != nil {
		return nil, errs.In(op, err)
	}
	spans := make([]Span, len(s))
	for axis, n := range s {
		spans[axis] = Span{0, n, 1}
	}
	err := strided.Spans(s, specs, func(axis, start, stop, step int) { spans[axis] = Span{start, stop, step} })
	if err != nil {
		return nil, errs.In(op, err)
	}
	return spans, nil
}

// Slice returns the shape that slicing an array of shape s gives.
func (s Shape) Slice(specs ...Spec) (Shape, error) {
	l, err := RowMajor(s...)
	if err == nil {
		l, err = l.Slice(specs...)
	}
	if err != nil {
		return nil, errs.In("view.Shape.Slice", err)
	}
	return l.Shape(), nil
}

// BroadcastShapes returns the shape that all of shapes stretch to. They are
// aligned at their last axes, where lengths must be equal or 1.
func BroadcastShapes(shapes ...Shape) (Shape, error) {
	const op = "view.BroadcastShapes"
	if err := checkShapes(shapes...); err != nil {
		return nil, errs.In(op, err)
	}
	shape, err := strided.BroadcastShapes([]int{}, shapes...)
	if err != nil {
		return nil, errs.In(op, err)
	}
	return checked(op, shape)
}

// MatMulShape returns the shape of the matrix product of a and b. The last two
// axes of each are a matrix and the others broadcast. A shape of rank 1 is a row
// on the left or a column on the right, and adds no axis to the result.
func MatMulShape(a, b Shape) (Shape, error) {
	const op = "view.MatMulShape"
	if err := checkShapes(a, b); err != nil {
		return nil, errs.In(op, err)
	}
	shape, err := strided.MatMulShape(Shape{}, a, b)
	if err != nil {
		return nil, errs.In(op, err)
	}
	return checked(op, shape)
}

func checkShapes(shapes ...Shape) error {
	for _, shape := range shapes {
		if err := strided.CheckShape(shape); err != nil {
			return err
		}
	}
	return nil
}

func checked(op string, shape Shape) (Shape, error) {
	if err := strided.CheckShape(shape); err != nil {
		return nil, errs.In(op, err)
	}
	return shape, nil
}
