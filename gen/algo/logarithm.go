package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

var logarithms = []Elementwise{
	mathRow("Log", "the natural logarithm.", 16, orTabled(log, tabledLog), "cmplx.Log(z)").usually(positiveNormal),
	mathRow("Log2", "the logarithm to base 2.", 16, unary(logTo(precise.Ln2)), "complexLog2(z)").usually(positiveNormal),
	mathRow("Log10", "the logarithm to base 10.", 16, unary(logTo(precise.Ln10)), "complexLog10(z)").usually(positiveNormal),
	mathRow("Log1p", "the natural logarithm of 1 + a, and is accurate near 0.", 24, unary(log1p), "complexLog1p(z)").usually(aboveMinusOne),
	mathRow("LogAddExp", "log(exp(a) + exp(b)), without overflow on the way.", 40, binary(logAddExp), ""),
	mathRow("Asinh", "the inverse hyperbolic sine.", 48, unary(asinh), "complexAsinh(z)"),
	mathRow("Acosh", "the inverse hyperbolic cosine.", 40, unary(acosh), "complexAcosh(z)"),
	mathRow("Atanh", "the inverse hyperbolic tangent.", 32, unary(atanh), "complexAtanh(z)"),
}

var (
	// logTail is the P for which log(1+f) is f + f²P(f). It serves float32.
	logTail = polynomial(0.25, over(-0.25, 0.5, logTailAt))
	// For float64 a division pays: log(1+f) is 2 atanh s, where s is f/(2+f).
	atanhTail = oddTail(0.1, 0.2, preciseAtanh)
)

func logTailAt(f Num) (value, weight Num) {
	y, square := precise.Log(f.Plus(1)), f.Mul(f)
	return y.Sub(f).Div(square), square.Div(y)
}

func preciseAtanh(s Num) Num { return precise.Log(s.Plus(1).Div(precise.Of(1).Sub(s))).Times(0.5) }

// splitLog returns the e and y for which log x is e log 2 + y. y.high is exact.
func splitLog(x Vec) (e Vec, y pair) {
	m, e := x.Frexp()
	f := m.Sub(m.Const(1))
	if x.Type == vec.F32 {
		return e, pair{f, f.Mul(f).Mul(logTail(f))}
	}
	// Since 2s is f - fs, the rounding of s touches only the lesser part.
	s := f.Div(m.Add(m.Const(1)))
	square, half := s.Mul(s), f.Mul(f.Const(0.5)).Mul(f)
	return e, pair{f, s.MulAdd(square.Add(square).MulAdd(atanhTail(square), half), half.Neg())}
}

func joinLog(e Vec, y pair) Vec {
	high, low := perExponent(e, precise.Ln2)
	return e.MulAdd(high, y.high).Add(e.MulAdd(low, y.low))
}

func log(x Vec) Vec { return joinLog(splitLog(x)) }

// logTo adds the small terms first, so that powers of the base come out whole.
func logTo(lnBase Num) func(x Vec) Vec {
	return func(x Vec) Vec {
		e, y := splitLog(x)
		perE, restPerE := perExponent(x, precise.Ln2.Div(lnBase))
		factor, restOfFactor := longConstant(x, lnBase.Inverse())
		small := y.low.MulAdd(factor, y.high.MulAdd(restOfFactor, e.Mul(restPerE)))
		return e.MulAdd(perE, y.high.MulAdd(factor, small))
	}
}

func log1p(x Vec) Vec {
	one := x.Const(1)
	rounded := x.Add(one)
	e, y := splitLog(rounded)
	lost := x.Sub(rounded.Sub(one)).Div(rounded)
	y.low = lost.IsNaN().Select(y.low, y.low.Add(lost))
	return withSignOf(x, joinLog(e, y))
}

func logAddExp(a, b Vec) Vec {
	gap := a.Equal(b).Select(a.Const(0), a.Sub(b).Abs()) // equal infinities have no difference
	return a.Max(b).Add(log1p(exp(gap.Neg())))
}

// log1pOrTwice returns log1p(y), which for a large x is log 2x.
func log1pOrTwice(x, y Vec) Vec {
	large := x.Greater(x.Const(1 << 30))
	return log1p(large.Select(x.Sub(x.Const(1)), y)).Add(large.Select(x.Const(math.Ln2), x.Const(0)))
}

func asinh(x Vec) Vec {
	a, one := x.Abs(), x.Const(1)
	y := a.MulAdd(a.Div(a.MulAdd(a, one).Sqrt().Add(one)), a)
	return withSignOf(x, log1pOrTwice(a, y))
}

func acosh(x Vec) Vec {
	t := x.Sub(x.Const(1))
	y := t.Add(t.MulAdd(t, t.Add(t)).Sqrt())
	return t.Less(t.Const(0)).Select(x.Const(math.NaN()), log1pOrTwice(x, y))
}

func atanh(x Vec) Vec {
	a := x.Abs()
	return withSignOf(x, log1p(a.Add(a).Div(a.Const(1).Sub(a))).Mul(a.Const(0.5)))
}
