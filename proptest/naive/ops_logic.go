package naive

import (
	"math"
	"math/cmplx"
)

func init() {
	define(
		predicate("equal", 2, Any, func(_ Type, x []Value) bool { return x[0] == x[1] }),
		predicate("not_equal", 2, Any, func(_ Type, x []Value) bool { return x[0] != x[1] }),
		predicate("less", 2, Real, func(t Type, x []Value) bool { return t.Less(x[0], x[1]) }),
		predicate("less_equal", 2, Real, func(t Type, x []Value) bool { return t.Less(x[0], x[1]) || x[0] == x[1] }),
		predicate("greater", 2, Real, func(t Type, x []Value) bool { return t.Less(x[1], x[0]) }),
		predicate("greater_equal", 2, Real, func(t Type, x []Value) bool { return t.Less(x[1], x[0]) || x[0] == x[1] }),
		predicate("isnan", 1, Number, func(_ Type, x []Value) bool { return x[0].IsNaN() }),
		predicate("isinf", 1, Number, func(_ Type, x []Value) bool { return cmplx.IsInf(x[0].Complex()) }),
		predicate("isfinite", 1, Number, func(_ Type, x []Value) bool { return x[0].isFinite() }),
		predicate("signbit", 1, Floating, func(_ Type, x []Value) bool { return math.Signbit(x[0].Re) }).On(Floating, Domain{Finite: true}),
		// isclose(a, b) has rtol 1/4 and atol 3/2, which keep its arithmetic exact.
		predicate("isclose", 2, Inexact, func(_ Type, x []Value) bool {
			a, b := x[0].Complex(), x[1].Complex()
			return a == b || x[1].isFinite() && cmplx.Abs(a-b) <= 1.5+0.25*cmplx.Abs(b)
		}).On(Inexact, Domain{Lo: -12, Hi: 12, Whole: true}),

		predicate("logical_and", 2, Boolean, func(_ Type, x []Value) bool { return x[0].Int&x[1].Int != 0 }),
		predicate("logical_or", 2, Boolean, func(_ Type, x []Value) bool { return x[0].Int|x[1].Int != 0 }),
		predicate("logical_xor", 2, Boolean, func(_ Type, x []Value) bool { return x[0] != x[1] }),
		predicate("logical_not", 1, Boolean, func(_ Type, x []Value) bool { return x[0].Int == 0 }),

		binary{Int: func(a, b int64) int64 { return a & b }}.named("bitwise_and"),
		binary{Int: func(a, b int64) int64 { return a | b }}.named("bitwise_or"),
		binary{Int: func(a, b int64) int64 { return a ^ b }}.named("bitwise_xor"),
		unary{Int: func(a int64) int64 { return ^a }}.named("bitwise_invert"),
		binary{Int: func(a, b int64) int64 { return a << uint64(b) }}.named("bitwise_left_shift").mostlyOn(Integer, shifts),
		binary{
			Int:  func(a, b int64) int64 { return a >> uint64(b) },
			Uint: func(a, b uint64) uint64 { return a >> b },
		}.named("bitwise_right_shift").mostlyOn(Integer, shifts),

		// where(a, b, condition).
		Op{Name: "where", Takes: Any,
			Args: func(s Source, t, _ Type) Call {
				shapes := s.Narrow(s.Shape(0), 3)
				return Call{Inputs: []Tensor{s.Tensor(t, shapes[0], Domain{}), s.Tensor(t, shapes[1], Domain{}), s.Tensor(Bool, shapes[2], Domain{})}}
			},
			Eval: func(c Call) Tensor {
				return Map(c.Inputs[0].Type, c.Inputs, func(x []Value) Value { return x[1-x[2].Int] })
			},
		},
	)
}

var shifts = Domain{Lo: -3, Hi: 70}

func (v Value) isFinite() bool { return !v.IsNaN() && !cmplx.IsInf(v.Complex()) }
