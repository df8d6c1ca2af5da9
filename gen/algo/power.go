package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

func powers() []Elementwise {
	power := mathRow("Pow", "a to the power b. Integers wrap, and a negative integer power is [ErrDType].", 64, binary(pow), "")
	power.Go[vec.Integer], power.Go[vec.Complex] = "wholePower(a, uint64(b))", "T(complexPow(complex128(a), complex128(b)))"
	power.Refuse = refusal{vec.Signed, "NegativePower", "b < 0", func(x []Vec) Mask { return x[1].IsNegative() }}
	power.Scalar, power.ScalarVia = true, "powScalar"
	power.On, power.Branches = ordered, vec.Integer
	cubes := mathRow("Cube", "", 0, formula{Arity: 1, eval: func(t vec.Type, x []Vec) Vec {
		if t.Is(vec.Complex) {
			return multiply(t, []Vec{multiply(t, []Vec{x[0], x[0]}), x[0]})
		}
		return cube(x[0])
	}}, "")
	cubes.Go[vec.Complex], cubes.On = "a * a * a", vec.Float|vec.Complex
	return []Elementwise{
		power,
		cubes,
		{
			Name: "Sqrt", Doc: "the square root, which is correctly rounded for real numbers.", Cost: 6,
			Go:     goForms{vec.Float: "T(math.Sqrt(float64(a)))", vec.Complex: "T(cmplx.Sqrt(complex128(a)))"},
			Vector: unary(Vec.Sqrt), On: vec.Floats,
		},
		mathRow("Hypot", "the square root of a*a + b*b, without overflow on the way.", 20, binary(hypot), ""),
	}
}

// powTail is the P for which atanh s is s + s³/3 + s⁵P(s²). The exponential
// magnifies its error by up to 2^10.
var powTail = polynomial(0x1p-12, over(0, 0.04, func(square Num) (value, weight Num) {
	s, fourth := square.Sqrt(), square.Mul(square)
	return preciseAtanh(s).Div(s).Plus(-1).Sub(square.Div(precise.Of(3))).Div(fourth), fourth
}))

// longLog returns the logarithm with a dozen bits to spare.
func longLog(x Vec) pair {
	m, e := x.Frexp()
	one := m.Const(1)
	s := pair{m.Sub(one), m.Const(0)}.over(exactSum(one, m))
	square := s.times(s)
	third, restOfThird := longConstant(x, precise.Of(3).Inverse())
	factor := exactSum(third, square.high.Mul(powTail(square.high)))
	factor.low = factor.low.Add(restOfThird)
	tail := square.times(s).times(factor)
	half := exactSum(s.high, tail.high)
	low := half.low.Add(s.low).Add(tail.low)
	perE, restPerE := perExponent(x, precise.Ln2)
	y := exactSum(e.Mul(perE), half.high.Add(half.high))
	return pair{y.high, e.MulAdd(restPerE, low.MulAdd(x.Const(2), y.low))}
}

// wholePower squares its way through the bits of y, two to a turn, while some lane has more.
func wholePower(x, y Vec) Vec {
	b, result, square, rest := x.Builder(), x.Const(1).Var(), x.Var(), y.Var()
	again := b.NewLabel("bits")
	b.Place(again)
	for bit := range 2 {
		result.Set(rest.And(rest.Pattern(1<<bit)).NonZero().Select(result.Mul(square), result))
		square.Set(square.Mul(square))
	}
	// Bytes have no shift of their own. Their low bits are cleared so as not to reach a neighbour.
	rest.Set(rest.And(rest.Const(-4)).As(vec.Type{Kind: vec.Unsigned, Size: max(y.Type.Size, 2)}).Shr(2).As(y.Type))
	b.JumpIf(rest.NonZero().Any(), again)
	return result
}

func pow(x, y Vec) Vec {
	if x.Type.Is(vec.Integer) {
		return wholePower(x, y)
	}
	a, zero, one := x.Abs(), x.Const(0), x.Const(1)
	logarithm := longLog(a)
	z := exactProduct(y, logarithm.high)
	n, r := splitExp(z.high)
	inRange := z.high.Abs().Less(z.high.Const(expLimit(x)))
	r.low = inRange.Select(y.MulAdd(logarithm.low, z.low).Add(r.low), zero)
	// The 1 comes last, so that a power that a float can hold is exact.
	result := r.high.Add(expBeyondLinear(r)).Add(one).Scale(n)

	result = y.Equal(zero).Or(a.Equal(one)).Select(one, result)
	whole, halved := y.Round(vec.ToZero).Equal(y), y.Mul(y.Const(0.5))
	result = whole.And(halved.Round(vec.ToZero).NotEqual(halved)).Select(withSignOf(x, result), result)
	result = x.Less(zero).And(isFinite(x)).AndNot(whole).Select(x.Const(math.NaN()), result)
	for i, shortCut := range []Vec{x.Mul(x), cube(x)} { // of PowScalar
		result = y.Equal(y.Const(float64(2+i))).Select(shortCut, result)
	}
	return result
}

// cube carries the rounding error of the square, which overflows only if the cube does.
func cube(x Vec) Vec {
	square := exactProduct(x, x)
	rough := square.high.Mul(x)
	return isFinite(rough).And(rough.NonZero()).Select(square.high.MulAdd(x, square.low.Mul(x)), rough)
}

func hypot(x, y Vec) Vec {
	a, b, infinity := x.Abs(), y.Abs(), x.Const(math.Inf(1))
	larger, edge, shift := a.Max(b), byType(x, 0x1p40, 0x1p450), byType(x, 0x1p90, 0x1p600)
	huge, tiny := larger.Greater(x.Const(edge)), larger.Less(x.Const(1/edge))
	scale := func(by float64) Vec { return huge.Select(x.Const(1/by), tiny.Select(x.Const(by), x.Const(1))) }
	in := scale(shift)
	u, v := a.Mul(in), b.Mul(in)
	return a.Equal(infinity).Or(b.Equal(infinity)).Select(infinity, u.MulAdd(u, v.Mul(v)).Sqrt().Mul(scale(1/shift)))
}
