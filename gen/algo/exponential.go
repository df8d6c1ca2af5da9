package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

var exponentials = []Elementwise{
	mathRow("Exp", "e to the power a.", 12, orTabled(exp, tabledExp), "cmplx.Exp(z)").usually(moderate),
	mathRow("Exp2", "2 to the power a.", 12, unary(exp2), "").usually(moderate),
	mathRow("Expm1", "e to the power a, less 1, and is accurate near 0.", 16, unary(expm1), "complexExpm1(z)").usually(moderate),
	mathRow("Sinh", "the hyperbolic sine.", 24, unary(sinh), "cmplx.Sinh(z)").usually(moderate),
	mathRow("Cosh", "the hyperbolic cosine.", 20, unary(cosh), "cmplx.Cosh(z)").usually(moderate),
	mathRow("Tanh", "the hyperbolic tangent.", 24, orTabled(tanh, tabledTanh), "complexTanh(z)"),
	mathRow("Sigmoid", "the logistic function, 1 / (1 + exp(-a)).", 20, unary(sigmoid), "").usually(moderate),
	mathRow("Erf", "the error function.", 32, unary(erf), ""),
}

// expTail is the P for which e^r is 1 + r + r²P(r).
var expTail = polynomial(0.3, over(-0.35, 0.35, func(r Num) (value, weight Num) {
	square, lessOne := r.Mul(r), precise.Exp(r).Plus(-1)
	return lessOne.Sub(r).Div(square), square.Div(lessOne)
}))

// perExponent splits c so that the first part times any exponent is exact. Both
// have the sign of c, so an infinite exponent does not meet its own negative.
func perExponent(like Vec, c Num) (high, low Vec) {
	return parts(like, c, c.Times(1-byType(like, 0x1p-14, 0x1p-40)).Round(byType(like, 15, 41)))
}

// expLimit is past where e^x overflows and e^-x rounds to zero.
func expLimit(x Vec) float64 { return byType(x, 105.0, 747.0) }

func limited(x Vec, limit float64) Vec {
	if x.IsOrdinary() {
		return x
	}
	return x.Clamp(-limit, limit)
}

// splitExp returns the n and r for which e^x is 2^n e^r. r.high is exact.
func splitExp(x Vec) (n Vec, r pair) {
	x = limited(x, expLimit(x))
	n = x.Mul(x.Const(math.Log2E)).Round(vec.ToEven)
	high, low := perExponent(x, precise.Ln2.Times(-1))
	return n, pair{n.MulAdd(high, x), n.Mul(low)}
}

// smallExp returns e^r.
func smallExp(r Vec) Vec {
	one := r.Const(1)
	return expTail(r).MulAdd(r, one).MulAdd(r, one)
}

// expBeyondLinear returns e^r - 1 - r.high.
func expBeyondLinear(r pair) Vec {
	x := r.sum()
	return x.Mul(x).MulAdd(expTail(x), r.low)
}

func exp(x Vec) Vec {
	n, r := splitExp(x)
	return smallExp(r.sum()).Scale(n)
}

func exp2(x Vec) Vec {
	x = limited(x, expLimit(x)*math.Log2E)
	n := x.Round(vec.ToEven)
	return smallExp(x.Sub(n).Mul(x.Const(math.Ln2))).Scale(n)
}

func expm1(x Vec) Vec {
	const settled = 60 // 2^-60 is lost beside 1
	n, r := splitExp(x.Const(-settled * math.Ln2).Max(x))
	constant := x.Const(1).Sub(x.Const(settled).Min(n).Neg().Pow2())
	return withSignOf(x, constant.Add(r.high).Add(expBeyondLinear(r)).Scale(n))
}

// halfExp returns e^x / 2, which overflows later than e^x.
func halfExp(x Vec) Vec {
	n, r := splitExp(x)
	return smallExp(r.sum()).Scale(n.Sub(n.Const(1)))
}

var sinhTail = oddTail(0.2, 1, precise.Sinh)

func sinh(x Vec) Vec {
	a := x.Abs()
	half := halfExp(a)
	return withSignOf(x, a.Less(a.Const(1)).Select(odd(a, sinhTail), half.Sub(a.Const(0.25).Div(half))))
}

func cosh(x Vec) Vec {
	half := halfExp(x.Abs())
	return half.Add(x.Const(0.25).Div(half))
}

const tanhSmall = 0.625

var tanhTail = oddTail(0.3, tanhSmall, precise.Tanh)

func tanh(x Vec) Vec {
	a, one := x.Abs(), x.Const(1)
	// The larger n is, the less the exponential matters, so one float of log 2 will do.
	const settled = 40
	twice := a.Const(settled).Min(a.Add(a))
	n := twice.Mul(a.Const(math.Log2E)).Round(vec.ToEven)
	large := one.Sub(a.Const(2).Div(smallExp(n.MulSub(a.Const(math.Ln2), twice)).MulAdd(n.Pow2(), one)))
	return withSignOf(x, a.Less(a.Const(tanhSmall)).Select(odd(a, tanhTail), large))
}

func sigmoid(x Vec) Vec {
	small, one := exp(x.Abs().Neg()), x.Const(1)
	return x.IsNegative().Select(small, one).Div(small.Add(one))
}

// erfLimit is past where erf rounds to 1.
func erfLimit(t vec.Type) float64 { return map[vec.Type]float64{vec.F32: 4, vec.F64: 6}[t] }

var (
	// erfNear is the P for which erf x is x + xP(x²), below 1.
	erfNear = polynomial(0.3, over(0, 1, func(square Num) (value, weight Num) {
		x := square.Sqrt()
		ratio := precise.Erf(x).Div(x)
		return ratio.Plus(-1), ratio.Inverse()
	}))
	// erfFar is the P for which erf(1+t) is 1 - exp P(t). Its weight has a floor,
	// since where erf is all but 1 the fit must still not run away.
	erfFar = polynomial(0.3, func(t vec.Type) precise.Curve {
		return precise.Curve{To: erfLimit(t) - 1, At: func(x Num) (value, weight Num) {
			rest := precise.Of(1).Sub(precise.Erf(x.Plus(1)))
			return precise.Log(rest), rest.Plus(math.Ldexp(16, -precision(t)))
		}}
	})
)

func erf(x Vec) Vec {
	a, one := x.Const(erfLimit(x.Type)).Min(x.Abs()), x.Const(1)
	near := a.MulAdd(erfNear(a.Mul(a)), a)
	// Where the exponential is used, its argument is moderate, or a NaN that stays one.
	return withSignOf(x, a.Less(one).Select(near, one.Sub(erfFar(a.Sub(one)).Ordinarily(exp))))
}
