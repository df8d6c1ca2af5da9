package view

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Spec says what a slice takes from one axis. The zero value is [All].
//
// Negative positions count from the end, and ranges clamp to the axis. Axes after
// the last spec are taken whole.
type Spec strided.Spec

// All selects a whole axis, like NumPy's ":".
func All() Spec { return Spec{} }

// Range selects the positions from start up to, but not including, stop.
func Range(start, stop int) Spec { return Spec(strided.Range(start, stop)) }

// From selects the positions from start to the end.
func From(start int) Spec { return Range(start, math.MaxInt) }

// To selects the positions before stop.
func To(stop int) Spec { return Range(0, stop) }

// Index selects one position and drops the axis. Slicing fails with [ErrIndex]
// if it is out of range.
func Index(i int) Spec { return Spec(strided.Index(i)) }

// NewAxis inserts an axis of length 1, like NumPy's None.
func NewAxis() Spec { return Spec(strided.NewAxis()) }

// Ellipsis stands for as many [All] as make the specs cover every axis. A slice
// may have one.
func Ellipsis() Spec { return Spec(strided.Ellipsis()) }

// Step selects every k-th element of a range, from its first. It replaces any
// earlier step. Slicing fails with [ErrIndex] unless s is a range and k > 0.
func (s Spec) Step(k int) Spec { return Spec(strided.Spec(s).Stepped(k, 1)) }

// Backward is [Spec.Step] from the last element of the range down:
// Range(2, 8).Backward(2) is 7, 5, 3.
func (s Spec) Backward(k int) Spec { return Spec(strided.Spec(s).Stepped(k, -1)) }

// Parse reads what NumPy takes between square brackets, such as
// "1:-1, ::-2, None, ..., 3": decimal integers, ranges, None (or np.newaxis) and
// an ellipsis. As in NumPy, a range with a negative step starts at its high end:
// "7:1:-2" is 7, 5, 3. Blank text gives no specs; anything else is an [ErrIndex].
func Parse(s string) ([]Spec, error) {
	specs, err := strided.Parse[Spec](nil, s)
	return specs, errs.In("view.Parse", err)
}

// A Span is a [Spec] resolved against an axis, so that 0 <= Start <= Stop <= length.
// A negative Step walks from Stop-1 down.
type Span struct{ Start, Stop, Step int }
