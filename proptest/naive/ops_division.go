package naive

import (
	"math"
	"math/big"
)

// divisors keeps complex quotients clear of overflow and underflow.
var divisors = Domain{Lo: -1000, Hi: 1000, Whole: true, Finite: true, NonZero: true}

func divide[T float64 | complex128](a, b T) T { return a / b }
func invert[T float64 | complex128](a T) T    { return 1 / a }

func init() {
	define(
		binary{Float: divide[float64], Complex: divide[complex128]}.named("divide").On(Complex, divisors).Within(0, 4),
		unary{Float: invert[float64], Complex: invert[complex128]}.named("reciprocal").On(Complex, divisors).Within(0, 4),
		division("quo", func(a, b *big.Int) *big.Int { return a.Quo(a, b) }, nil),
		division("rem", func(a, b *big.Int) *big.Int { return a.Rem(a, b) }, nil),
		division("floor_divide", floorQuotient, floorDivide).On(Floating, Domain{Lo: -1000, Hi: 1000, Whole: true}),
		division("remainder", func(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b.Mul(floorQuotient(a, b), b)) }, floorRemainder),
	)
}

// division refuses an integer divisor of zero, and so mostly draws none.
func division(name string, whole func(a, b *big.Int) *big.Int, float func(a, b float64) float64) Op {
	op := elementwise(name, 2, kinds(true, float != nil, false), same, func(t Type, x []Value) Value {
		if t.Is(Floating) {
			return Value{Re: float(x[0].Re, x[1].Re)}
		} else if x[1].Int == 0 {
			panic(ErrDivideByZero)
		}
		return wrapped(whole(t.big(x[0]), t.big(x[1])))
	})
	return op.mostlyOn(Integer, Domain{NonZero: true})
}

func (t Type) big(v Value) *big.Int {
	if t.Is(Unsigned) {
		return new(big.Int).SetUint64(uint64(v.Int))
	}
	return big.NewInt(v.Int)
}

// wrapped returns the low 64 bits of n.
func wrapped(n *big.Int) Value {
	return Value{Int: int64(new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64())}
}

func floorQuotient(a, b *big.Int) *big.Int {
	q, r := new(big.Int).QuoRem(a, b, new(big.Int))
	if r.Sign()*b.Sign() < 0 {
		q.Sub(q, big.NewInt(1))
	}
	return q
}

func floorRemainder(a, b float64) float64 {
	r := math.Mod(a, b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return math.Copysign(r, b)
}

func floorDivide(a, b float64) float64 {
	switch {
	case math.IsInf(a, 0) && b != 0:
		return math.NaN()
	case math.IsInf(b, 0) && a*b < 0:
		return -1
	}
	return math.Floor(a / b)
}
