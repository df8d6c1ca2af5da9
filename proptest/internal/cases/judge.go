package cases

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Answer is what an implementation made of a case.
type Answer struct {
	Result  *naive.Tensor   // if it returned one; a nil Shape was not reported
	Buffers [][]naive.Value // after the call; optional if the case has no Out
	Refusal naive.Error
	Fault   string // a panic, a crash, a hang or rubbish
	Skipped bool
}

// Tolerance is how far a float may be from the right value. The zero Tolerance
// is exact, except that any NaN equals any other.
type Tolerance struct {
	ULP     float64 `json:"ulp,omitempty"`
	Floor   float64 `json:"floor,omitempty"` // a ULP is never less than it is at this magnitude
	Rel     float64 `json:"rel,omitempty"`
	Abs     float64 `json:"abs,omitempty"`
	AnyZero bool    `json:"any_zero,omitempty"`
}

// Accepts reports whether got is close enough to want.
func (tol Tolerance) Accepts(t naive.Type, got, want naive.Value) bool {
	if got.Int == want.Int && identical(got.Re, want.Re) && identical(got.Im, want.Im) {
		return true
	}
	if !t.Is(naive.Inexact) || tol == (Tolerance{}) {
		return false
	}
	gap := func(a, b float64) float64 {
		if identical(a, b) {
			return 0
		}
		if beyond := math.Ldexp(1, t.MaxExponent()-1); tol.ULP > 0 && math.IsInf(a, 0) != math.IsInf(b, 0) {
			// Infinity comes one unit after the greatest number.
			return 2 * (min(max(a/2, -beyond), beyond) - min(max(b/2, -beyond), beyond))
		}
		return a - b
	}
	distance := math.Hypot(gap(got.Re, want.Re), gap(got.Im, want.Im))
	if isInf(want) || want.IsNaN() {
		return distance <= tol.ULP*math.Ldexp(1, t.MaxExponent()-t.Precision()) && (distance == 0 || !t.Is(naive.Complex))
	}
	size := cmplx.Abs(want.Complex())
	return distance <= max(tol.ULP*t.ULP(max(size, tol.Floor)), tol.Rel*size+tol.Abs)
}

func identical(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func isInf(v naive.Value) bool { return cmplx.IsInf(v.Complex()) }

// Judge says what is wrong with an answer, or returns "" if nothing is.
func (c *Case) Judge(a Answer) string {
	switch {
	case a.Fault != "":
		return a.Fault
	case a.Skipped, a.Refusal != "" && a.Refusal == c.Refusal:
		return ""
	case a.Refusal != "" && c.Refusal != "":
		return fmt.Sprintf("got the error %q, want the error %q", a.Refusal, c.Refusal)
	case a.Refusal != "":
		return fmt.Sprintf("got the error %q, want a result", a.Refusal)
	case c.Refusal != "":
		return fmt.Sprintf("got a result, want the error %q", c.Refusal)
	}
	if problem := c.judgeBufferSizes(a.Buffers); problem != "" {
		return problem
	}
	if problem := c.judgeResult(c.result(a)); problem != "" {
		return problem
	}
	return c.judgeStrayWrites(a.Buffers)
}

// result returns what an answer returned, or left in the destination.
func (c *Case) result(a Answer) *naive.Tensor {
	if c.Out == nil {
		return a.Result
	}
	o := c.Out
	return &naive.Tensor{Type: c.Buffers[o.Buffer].Type, Array: naive.FromStrided(a.Buffers[o.Buffer], o.Shape, o.Strides, o.Offset)}
}

func (c *Case) judgeBufferSizes(after [][]naive.Value) string {
	if after == nil && c.Out == nil {
		return ""
	}
	if len(after) != len(c.Buffers) {
		return fmt.Sprintf("got %d buffers back, want all %d", len(after), len(c.Buffers))
	}
	for i, b := range c.Buffers {
		if len(after[i]) != len(b.Data) {
			return fmt.Sprintf("buf%d came back with %d elements, want %d", i, len(after[i]), len(b.Data))
		}
	}
	return ""
}

func (c *Case) judgeResult(got *naive.Tensor) string {
	want := c.Want
	switch {
	case got == nil:
		return "got no result"
	case got.Type != want.Type:
		return fmt.Sprintf("got elements of type %s, want %s", got.Type, want.Type)
	case got.Shape != nil && !slices.Equal(got.Shape, want.Shape):
		return fmt.Sprintf("got shape %v, want %v", got.Shape, want.Shape)
	}
	for nth, index := range naive.Indices(want.Shape) {
		if nth < len(got.Data) && !c.Tolerance.Accepts(want.Type, got.Data[nth], want.Data[nth]) {
			return fmt.Sprintf("at index %v: got %s, want %s%s\ngot  %s", index,
				Format(want.Type, got.Data[nth]), Format(want.Type, want.Data[nth]), c.guardHint(got.Data[nth]), formatList(want.Type, got.Data))
		}
	}
	if len(got.Data) != len(want.Data) {
		return fmt.Sprintf("got %d elements, want %d\ngot  %s", len(got.Data), len(want.Data), formatList(want.Type, got.Data))
	}
	return ""
}

// guardHint points out a wrong value that is a guard.
func (c *Case) guardHint(v naive.Value) string {
	for i, b := range c.Buffers {
		if b.Type != c.Want.Type || b.Type == naive.Bool || v != gen.Guard(b.Type, i, 0) && v != gen.Guard(b.Type, i, 1) {
			continue
		}
		if c.Out != nil && c.Out.Buffer == i {
			return fmt.Sprintf(" (that is buf%d's guard value: was the element never written?)", i)
		}
		return fmt.Sprintf(" (that is buf%d's guard value: a read outside the array?)", i)
	}
	return ""
}

func (c *Case) judgeStrayWrites(after [][]naive.Value) string {
	for i, data := range after {
		before := c.Buffers[i]
		inResult := make([]bool, len(data))
		if c.Out != nil && c.Out.Buffer == i {
			for _, index := range naive.Indices(c.Out.Shape) {
				inResult[c.Out.Position(index)] = true
			}
		}
		for position, v := range data {
			if !inResult[position] && !(Tolerance{}).Accepts(before.Type, v, before.Data[position]) {
				return fmt.Sprintf("stray write: buf%d[%d] is no part of the result, but changed from %s to %s",
					i, position, Format(before.Type, before.Data[position]), Format(before.Type, v))
			}
		}
	}
	return ""
}
