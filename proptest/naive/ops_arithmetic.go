package naive

import "math"

// wide is the types that the reference computes in. For + - * / and square
// roots, rounding a float64 result again gives the correctly rounded result
// in every narrower type.
type wide interface{ int64 | float64 | complex128 }

func add[T wide](a, b T) T      { return a + b }
func subtract[T wide](a, b T) T { return a - b }
func multiply[T wide](a, b T) T { return a * b }

var (
	plus  = binary{Int: add[int64], Float: add[float64], Complex: add[complex128]}
	minus = binary{Int: subtract[int64], Float: subtract[float64], Complex: subtract[complex128]}
	times = binary{Int: multiply[int64], Float: multiply[float64], Complex: multiply[complex128]}

	// moderate keeps clear of overflow, where complex products differ between
	// correct implementations.
	moderate = Domain{Lo: -1e6, Hi: 1e6, Finite: true}
)

func init() {
	define(
		plus.named("add"),
		minus.named("subtract"),
		times.named("multiply").On(Complex, moderate).Within(0, 4),
		unary{Int: func(a int64) int64 { return max(a, -a) }, Uint: func(a uint64) uint64 { return a }, Float: math.Abs}.named("abs"),
		predicate("less", 2, Real, func(t Type, x []Value) bool { return t.Less(x[0], x[1]) }),
		Op{Name: "astype", Takes: Any, To: Any, Args: Broadcasting(1), Eval: func(c Call) Tensor { return c.Inputs[0].Cast(c.To) }},
	)
}
