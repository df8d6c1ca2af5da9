package algo

import (
	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

// A number is complex, with each part in a float64 vector of its own.
type number struct{ re, im Vec }

// A complexFunction is vector code for the numbers whose parts are 0, or between
// leastPart and below in magnitude. The plain loop has the others, and with them
// all the special cases.
type complexFunction struct {
	of    func(z number) number
	below float64
}

const (
	leastPart = 0x1p-250
	// Bounds within which products of a few parts, or of their exponentials, are finite.
	algebraic, exponential = 0x1p250, 256
)

var complexFunctions = map[string]complexFunction{
	"Exp": {complexExp, exponential}, "Expm1": {complexExpm1, exponential},
	"Sinh": {complexSinh, exponential}, "Cosh": {complexCosh, exponential}, "Tanh": {complexTanh, exponential},
	"Sin": {turned(complexSinh), exponential}, "Tan": {turned(complexTanh), exponential},
	"Cos":   {func(z number) number { return complexCosh(z.timesI()) }, exponential},
	"Log":   {complexLog, algebraic},
	"Log2":  {complexLogTo(precise.Ln2), algebraic},
	"Log10": {complexLogTo(precise.Ln10), algebraic},
	"Log1p": {complexLog1p, algebraic}, "Sqrt": {complexSqrt, algebraic}, "Sign": {complexSign, algebraic},
	"Asin": {complexAsin, algebraic}, "Acos": {complexAcos, algebraic}, "Atan": {turned(complexAtanh), algebraic},
	"Asinh": {turned(complexAsin), algebraic}, "Acosh": {complexAcosh, algebraic}, "Atanh": {complexAtanh, algebraic},
}

// mapping computes each number in both of its lanes, which costs less than the
// code to take two vectors at once would gain.
func (f complexFunction) mapping(t vec.Type) mapping {
	return mapping{
		types: []vec.Type{t, t}, unroll: 1, fault: faults["Unusual"],
		stop: func(x []Vec) Mask {
			a := x[0].Abs()
			return a.Less(a.Const(f.below)).Not().Or(a.NonZero().And(a.Less(a.Const(leastPart))))
		},
		eval: func(x []Vec) Vec {
			re, im := realAndImaginary(x[0].To(vec.F64))
			w := f.of(number{re, im})
			return signOfPart(re, 0).IsNegative().Select(w.re, w.im)
		},
	}
}

func (z number) timesI() number        { return number{z.im.Neg(), z.re} }
func (z number) times(k Vec) number    { return number{z.re.Mul(k), z.im.Mul(k)} }
func (z number) magnitudeSquared() Vec { return z.re.MulAdd(z.re, z.im.Mul(z.im)) }
func (z number) magnitude() Vec        { return z.magnitudeSquared().Sqrt() }

// turned returns f(iz)/i, which relates the circular functions to the hyperbolic.
func turned(f func(number) number) func(number) number {
	return func(z number) number {
		w := f(z.timesI())
		return number{w.im, w.re.Neg()}
	}
}

// onCircle returns the cosine and sine.
func onCircle(x Vec) number {
	a := reduce(x.Abs())
	return number{cosOf(a), sinOf(a).XorSign(x)}
}

func complexExp(z number) number { return onCircle(z.im).times(exp(z.re)) }

func complexExpm1(z number) number {
	w, one, scale := onCircle(z.im), z.re.Const(1), exp(z.re)
	// Near 1, the cosine's distance from it comes from the sine.
	near := expm1(z.re).Mul(w.re).Sub(w.im.Mul(w.im).Div(w.re.Add(one)))
	return number{w.re.Greater(z.re.Const(0.5)).Select(near, scale.MulAdd(w.re, one.Neg())), scale.Mul(w.im)}
}

func complexSinh(z number) number {
	w := onCircle(z.im)
	return number{sinh(z.re).Mul(w.re), cosh(z.re).Mul(w.im)}
}

func complexCosh(z number) number {
	w := onCircle(z.im)
	return number{cosh(z.re).Mul(w.re), sinh(z.re).Mul(w.im)}
}

func complexLog(z number) number {
	return number{log(z.magnitude()), atan2(z.im, z.re)}
}

func complexLogTo(lnBase Num) func(number) number {
	return func(z number) number {
		return number{logTo(lnBase)(z.magnitude()), atan2(z.im, z.re).Mul(z.re.Const(lnBase.Inverse().Float64()))}
	}
}

func complexLog1p(z number) number {
	half, sum := z.re.Const(0.5), number{z.re.Add(z.re.Const(1)), z.im}
	near := log1p(z.re.MulAdd(z.re.Add(z.re.Const(2)), z.im.Mul(z.im))).Mul(half)
	w := complexLog(sum)
	return number{z.re.Abs().Max(z.im.Abs()).Less(half).Select(near, w.re), w.im}
}

func complexSqrt(z number) number {
	larger := z.magnitude().Add(z.re.Abs()).Mul(z.re.Const(0.5)).Sqrt()
	smaller := larger.NonZero().Select(z.im.Abs().Div(larger.Add(larger)), larger)
	left := z.re.Less(z.re.Const(0))
	return number{left.Select(smaller, larger), withSignOf(z.im, left.Select(larger, smaller))}
}

func complexSign(z number) number {
	magnitude := z.magnitude()
	over := func(part Vec) Vec { return magnitude.NonZero().Select(part.Div(magnitude), magnitude) }
	return number{over(z.re), over(z.im)}
}

// The formulas below are Kahan's, from "Branch Cuts for Complex Elementary Functions".

func complexTanh(z number) number {
	one, tan, s := z.re.Const(1), tanOf(reduce(z.im.Abs())).XorSign(z.im), sinh(z.re)
	scaled := tan.MulAdd(tan, one).Mul(s)
	below := scaled.MulAdd(s, one)
	return number{scaled.Mul(s.MulAdd(s, one).Sqrt()).Div(below), tan.Div(below)}
}

func complexAtanh(z number) number {
	x, y, one := z.re.Abs(), z.im, z.re.Const(1)
	re := log1p(x.Mul(x.Const(4)).Div(number{one.Sub(x), y}.magnitudeSquared())).Mul(x.Const(0.25))
	return number{withSignOf(z.re, re), atan2(y.Add(y), y.MulSub(y, one.Sub(x).Mul(one.Add(x)))).Mul(x.Const(0.5))}
}

// roots returns the square roots of 1-z and 1+z.
func roots(z number) (minus, plus number) {
	one := z.re.Const(1)
	return complexSqrt(number{one.Sub(z.re), z.im.Neg()}), complexSqrt(number{one.Add(z.re), z.im})
}

// cross returns the imaginary part of the conjugate of z times w.
func (z number) cross(w number) Vec { return z.re.Mul(w.im).Sub(z.im.Mul(w.re)) }

func complexAsin(z number) number {
	m, p := roots(z)
	return number{atan2(z.re, m.re.Mul(p.re).Sub(m.im.Mul(p.im))), asinh(m.cross(p))}
}

func complexAcos(z number) number {
	m, p := roots(z)
	half := atan2(m.re, p.re)
	return number{half.Add(half), asinh(p.cross(m))}
}

func complexAcosh(z number) number {
	w := complexAcos(z)
	return number{w.im.Abs(), withSignOf(z.im, w.re)}
}
