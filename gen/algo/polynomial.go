package algo

import (
	"math"
	"strings"
	"sync"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

// Num is a number of high precision, which exists only while generating.
type Num = precise.Num

func precision(t vec.Type) int { return t.Mantissa() + 1 }

// byType returns what suits the type of x.
func byType[V any](x Vec, single, double V) V {
	if x.Type == vec.F32 {
		return single
	}
	return double
}

// polynomial returns the code that evaluates a fit to curve. The fit is made on
// first use, and adds at most tolerance units of 2^-precision to the relative error.
func polynomial(tolerance float64, curve func(t vec.Type) precise.Curve) func(x Vec) Vec {
	fit := func(t vec.Type) func() []float64 {
		return sync.OnceValue(func() []float64 { return curve(t).Fit(precision(t), math.Ldexp(tolerance, -precision(t))) })
	}
	single, double := fit(vec.F32), fit(vec.F64)
	return func(x Vec) Vec {
		coefficients := byType(x, single, double)()
		return horner(x, len(coefficients), func(k int) Vec { return x.Const(coefficients[k]) })
	}
}

// horner returns a polynomial of x, given the coefficient of each power.
func horner(x Vec, terms int, coefficient func(k int) Vec) Vec {
	sum := coefficient(terms - 1)
	for k := terms - 2; k >= 0; k-- {
		sum = sum.MulAdd(x, coefficient(k))
	}
	return sum
}

func over(from, to float64, at func(x Num) (value, weight Num)) func(vec.Type) precise.Curve {
	return func(vec.Type) precise.Curve { return precise.Curve{From: from, To: to, At: at} }
}

// oddTail returns the P for which f(x) is x + x³P(x²), up to |x| = limit.
func oddTail(tolerance, limit float64, f func(Num) Num) func(square Vec) Vec {
	return polynomial(tolerance, over(0, limit*limit, func(square Num) (value, weight Num) {
		x := square.Sqrt()
		y, cube := f(x), x.Mul(square)
		return y.Sub(x).Div(cube), cube.Div(y)
	}))
}

// odd returns x + x³tail(x²).
func odd(x Vec, tail func(Vec) Vec) Vec {
	square := x.Mul(x)
	return x.MulAdd(square.Mul(tail(square)), x)
}

// parts splits a constant into first and what is left.
func parts(like Vec, c Num, first float64) (high, low Vec) {
	return like.Const(first), like.Const(c.Plus(-first).Float64())
}

// longConstant returns c in twice the precision of like.
func longConstant(like Vec, c Num) (high, low Vec) {
	return parts(like, c, c.Round(precision(like.Type)))
}

// A pair is the unevaluated sum of two floats, which doubles the precision.
type pair struct{ high, low Vec }

// exactSum needs a to be the larger, or a multiple of the last place of b.
func exactSum(a, b Vec) pair {
	sum := a.Add(b)
	return pair{sum, a.Sub(sum).Add(b)}
}

func exactProduct(a, b Vec) pair {
	product := a.Mul(b)
	return pair{product, a.MulAdd(b, product.Neg())}
}

func (p pair) times(q pair) pair {
	r := exactProduct(p.high, q.high)
	return pair{r.high, p.high.MulAdd(q.low, p.low.MulAdd(q.high, r.low))}
}

func (p pair) over(q pair) pair {
	inverse := q.high.Const(1).Div(q.high)
	high := p.high.Mul(inverse)
	return pair{high, high.MulSub(q.low, high.MulSub(q.high, p.high).Add(p.low)).Mul(inverse)}
}

func (p pair) sum() Vec { return p.high.Add(p.low) }

func withSignOf(x, magnitude Vec) Vec { return magnitude.OrSign(x) }

// mathRow makes the row of a function whose plain Go is lowered from its vector
// code. complexGo is its form on the complex128 z, if it has one.
func mathRow(name, doc string, cost int, f formula, complexGo string) Elementwise {
	e := Elementwise{Name: name, Doc: doc, Vector: f, On: vec.Float, Cost: cost, Lowered: true}
	e.Go = goForms{vec.Float: "T(" + e.loweredName() + "(float64(" + strings.Join(e.Inputs(), "), float64(") + ")))"}
	if complexGo != "" {
		e.Go[vec.Complex] = "T(" + strings.ReplaceAll(complexGo, "(z)", "(complex128(a))") + ")"
	}
	return e
}
