package strided

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// Spec is the storage behind view.Spec. The zero value selects a whole axis.
type Spec specFields

// specFields lets a function take a []view.Spec without converting it. With no
// more than four fields, the compiler keeps a spec in registers.
type specFields = struct {
	start int
	stop  int // XORed with math.MaxInt, so that 0 means the end
	step  int // 0 means 1
	kind  specKind
}

type specKind uint8

const (
	kindRange specKind = iota
	kindIndex
	kindNewAxis
	kindEllipsis
	kindBadStep   // a range given a step below 1
	kindStrayStep // a step given to what is no range
)

// Range returns the spec of the positions from start up to stop.
func Range(start, stop int) Spec { return Spec{start: start, stop: stop ^ math.MaxInt} }

// Index returns the spec of one position.
func Index(i int) Spec { return Spec{kind: kindIndex, start: i} }

// NewAxis returns the spec that inserts an axis.
func NewAxis() Spec { return Spec{kind: kindNewAxis} }

// Ellipsis returns the spec of all the axes that no other spec names.
func Ellipsis() Spec { return Spec{kind: kindEllipsis} }

// Stepped returns s with step k in direction 1 or -1. A misuse is kept for the
// slicing to report.
func (s Spec) Stepped(k, direction int) Spec {
	switch {
	case s.kind == kindBadStep:
	case s.kind != kindRange:
		s.kind = kindStrayStep
	case k <= 0:
		s.kind, s.step = kindBadStep, k
	default:
		s.step = k * direction
	}
	return s
}

// span clamps a range to an axis of length n.
func (s Spec) span(n int) (start, stop, step int) {
	start, step = clamp(s.start, n), s.step
	if step == 0 {
		step = 1
	}
	return start, max(clamp(s.stop^math.MaxInt, n), start), step
}

func clamp(position, n int) int {
	if position < 0 {
		return max(position+n, 0)
	}
	return min(position, n)
}

// position resolves an index on one axis of shape.
func (s Spec) position(shape []int, axis int) (int, error) {
	i := s.start
	if i < 0 {
		i += shape[axis]
	}
	if uint(i) >= uint(shape[axis]) {
		return 0, errs.New(errs.Index, "index %d is out of range for axis %d of %s", s.start, axis, Tuple(shape))
	}
	return i, nil
}

// survey checks specs against shape. It returns how many axes no spec names,
// and the rank of the result.
func survey[S ~specFields](shape []int, specs []S) (unnamed, rank int, err error) {
	unnamed, rank = len(shape), len(shape)
	ellipses := 0
	for i := range specs {
		switch s := Spec(specs[i]); s.kind {
		case kindRange:
			unnamed--
		case kindIndex:
			unnamed--
			rank--
		case kindNewAxis:
			rank++
		case kindEllipsis:
			ellipses++
		case kindBadStep:
			return 0, 0, errs.New(errs.Index, "step %d is not positive: Backward(k), with k > 0, walks a range in reverse", s.step)
		case kindStrayStep:
			return 0, 0, errs.New(errs.Index, "spec %d has a step but is not a range", i)
		}
	}
	switch {
	case ellipses > 1:
		err = errs.New(errs.Index, "a slice may have one ellipsis, not %d", ellipses)
	case unnamed < 0:
		err = errs.New(errs.Index, "too many indices for shape %s: %d", Tuple(shape), len(shape)-unnamed)
	case rank > MaxRank:
		err = rankError(rank)
	}
	return unnamed, rank, err
}

// Spans calls set with the range that specs select on each axis they name.
func Spans[S ~specFields](shape []int, specs []S, set func(axis, start, stop, step int)) error {
	unnamed, _, err := survey(shape, specs)
	if err != nil {
		return err
	}
	axis := 0
	for i := range specs {
		switch s := Spec(specs[i]); s.kind {
		case kindRange:
			start, stop, step := s.span(shape[axis])
			set(axis, start, stop, step)
			axis++
		case kindIndex:
			at, err := s.position(shape, axis)
			if err != nil {
				return err
			}
			set(axis, at, at+1, 1)
			axis++
		case kindEllipsis:
			axis += unnamed
		default:
		}
	}
	return nil
}

// Slice writes to out the part of l that specs select.
func Slice[S ~specFields](l, out *Layout, specs []S) error {
	dims, strides := l.axes()
	unnamed, rank, err := survey(dims, specs)
	if err != nil {
		return err
	}
	outDims, outStrides := out.open(rank)
	offset, from, to := l.offset, 0, 0
	for i := range specs {
		switch s := Spec(specs[i]); s.kind {
		case kindRange:
			first, length, step := steps(s.span(dims[from]))
			offset += first * strides[from]
			outDims[to], outStrides[to] = length, step*strides[from]
			from, to = from+1, to+1
		case kindIndex:
			at, err := s.position(dims, from)
			if err != nil {
				return err
			}
			offset += at * strides[from]
			from++
		case kindNewAxis:
			outDims[to] = 1
			to++
		default: // the ellipsis
			for range unnamed {
				outDims[to], outStrides[to] = dims[from], strides[from]
				from, to = from+1, to+1
			}
		}
	}
	for ; to < rank; from, to = from+1, to+1 {
		outDims[to], outStrides[to] = dims[from], strides[from]
	}
	out.Seal(offset)
	return nil
}

// steps returns the first position of a span, its length and its step. A step
// that is never taken becomes 1, so that no stride can overflow.
func steps(start, stop, step int) (first, length, taken int) {
	length, first = stop-start, start
	if length == 0 {
		return 0, 0, 1
	}
	if step < 0 {
		first = stop - 1
	}
	switch k := Abs(step); {
	case k >= length:
		return first, 1, 1
	case k > 1:
		length = (length-1)/k + 1
	}
	return first, length, step
}
