package naive

import (
	"math"
	"math/cmplx"
)

// wide is the types that the reference computes in. For + - * / and square
// roots, rounding a float64 result again gives the correctly rounded result
// in every narrower type.
type wide interface{ int64 | float64 | complex128 }

func add[T wide](a, b T) T      { return a + b }
func subtract[T wide](a, b T) T { return a - b }
func multiply[T wide](a, b T) T { return a * b }
func identity[T any](a T) T     { return a }
func negate[T wide](a T) T      { return -a }
func square[T wide](a T) T      { return a * a }

var (
	plus    = binary{Int: add[int64], Float: add[float64], Complex: add[complex128]}
	minus   = binary{Int: subtract[int64], Float: subtract[float64], Complex: subtract[complex128]}
	times   = binary{Int: multiply[int64], Float: multiply[float64], Complex: multiply[complex128]}
	greater = binary{Int: larger[int64], Uint: larger[uint64], Float: larger[float64]}
	lesser  = binary{Int: smaller[int64], Uint: smaller[uint64], Float: smaller[float64]}

	// moderate keeps clear of overflow, where complex products differ between
	// correct implementations.
	moderate = Domain{Lo: -1e6, Hi: 1e6, Finite: true}
)

func larger[T int64 | uint64 | float64](a, b T) T  { return max(a, b) }
func smaller[T int64 | uint64 | float64](a, b T) T { return min(a, b) }

func init() {
	define(
		plus.named("add"),
		minus.named("subtract"),
		times.named("multiply").On(Complex, moderate).Within(0, 4),
		unary{Int: square[int64], Float: square[float64], Complex: square[complex128]}.named("square").On(Complex, moderate).Within(0, 4),
		unary{Int: negate[int64], Float: negate[float64], Complex: negate[complex128]}.named("negative"),
		unary{Int: identity[int64], Float: identity[float64], Complex: identity[complex128]}.named("positive"),
		unary{Int: func(a int64) int64 { return max(a, -a) }, Uint: identity[uint64], Float: math.Abs}.named("abs"),
		sign.named("sign").On(Complex, divisors).Within(0, 4).anyZero(),
		binary{Float: math.Copysign}.named("copysign").On(Floating, Domain{Finite: true}),
		elementwise("nextafter", 2, Floating, same, nextAfter).anyZero(),
		greater.named("maximum").anyZero(),
		lesser.named("minimum").anyZero(),
		elementwise("clip", 3, Real, same, func(t Type, x []Value) Value { return lesser.apply(t, greater.apply(t, x[0], x[1]), x[2]) }).anyZero(),
		unary{Int: identity[int64], Float: math.Floor}.named("floor"),
		unary{Int: identity[int64], Float: math.Ceil}.named("ceil"),
		unary{Int: identity[int64], Float: math.Trunc}.named("trunc"),
		unary{Int: identity[int64], Float: math.RoundToEven}.named("round"),
		Op{Name: "astype", Takes: Any, To: Any, Args: Broadcasting(1), Eval: func(c Call) Tensor { return c.Inputs[0].Cast(c.To) }},

		unary{Complex: cmplx.Conj}.named("conj"),
		ofComplex("real", func(z complex128) float64 { return real(z) }),
		ofComplex("imag", func(z complex128) float64 { return imag(z) }),
		ofComplex("magnitude", cmplx.Abs).Within(3, 3),
		ofComplex("angle", cmplx.Phase).On(Complex, divisors).Within(4, 4),
	)
}

var sign = unary{
	Int:     func(a int64) int64 { return min(max(a, -1), 1) },
	Uint:    func(a uint64) uint64 { return min(a, 1) },
	Float:   func(a float64) float64 { return min(max(a*0x1p1000*0x1p1000, -1), 1) },
	Complex: func(z complex128) complex128 { return z / complex(cmplx.Abs(z), 0) },
}

func nextAfter(t Type, x []Value) Value {
	from, to := x[0].Re, x[1].Re
	switch {
	case x[0].IsNaN():
		return x[0]
	case x[1].IsNaN() || from == to:
		return x[1]
	case math.IsInf(from, 0):
		return Value{Re: math.Copysign(math.Ldexp(1-math.Ldexp(1, -t.Precision()), t.MaxExponent()), from)}
	}
	// Just below a power of two, neighbours are half as far apart.
	return Value{Re: from + math.Copysign(t.ULP(min(math.Abs(from), math.Abs(math.Nextafter(from, to)))), to-from)}
}

func ofComplex(name string, f func(complex128) float64) Op {
	return elementwise(name, 1, Complex, Type.Part, func(_ Type, x []Value) Value { return Value{Re: f(x[0].Complex())} })
}
