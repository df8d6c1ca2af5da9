// Package precise evaluates functions to some 70 digits. The generator fits its
// polynomials to them, and the accuracy check takes them as the truth.
package precise

import (
	"math"
	"math/big"
)

const (
	bits     = 256
	longBits = 1600 // enough of pi to reduce any float64
)

// A Num is an immutable finite number.
type Num struct{ f *big.Float }

func blank() *big.Float { return new(big.Float).SetPrec(bits) }

// Of returns v, which must be finite.
func Of(v float64) Num { return Num{blank().SetFloat64(v)} }

// Add returns x + y.
func (x Num) Add(y Num) Num { return Num{new(big.Float).Add(x.f, y.f)} }

// Sub returns x - y.
func (x Num) Sub(y Num) Num { return Num{new(big.Float).Sub(x.f, y.f)} }

// Mul returns x * y.
func (x Num) Mul(y Num) Num { return Num{new(big.Float).Mul(x.f, y.f)} }

// Div returns x / y.
func (x Num) Div(y Num) Num { return Num{new(big.Float).Quo(x.f, y.f)} }

// Plus returns x + v.
func (x Num) Plus(v float64) Num { return x.Add(Of(v)) }

// Times returns x * v.
func (x Num) Times(v float64) Num { return x.Mul(Of(v)) }

// Inverse returns 1 / x.
func (x Num) Inverse() Num { return Of(1).Div(x) }

// Sqrt returns the square root.
func (x Num) Sqrt() Num { return Num{blank().Sqrt(x.f)} }

// Ldexp returns x * 2^n.
func (x Num) Ldexp(n int) Num { return Num{new(big.Float).SetMantExp(x.f, n)} }

// Exponent returns the e for which |x| is in [2^(e-1), 2^e), or 0 for 0.
func (x Num) Exponent() int { return x.f.MantExp(nil) }

// Float64 returns the nearest float64.
func (x Num) Float64() float64 {
	v, _ := x.f.Float64()
	return v
}

// Round returns x with that many significant bits, at most 53.
func (x Num) Round(precision int) float64 {
	return Num{new(big.Float).SetPrec(uint(precision)).Set(x.f)}.Float64()
}

// Trunc returns the whole part.
func (x Num) Trunc() *big.Int {
	whole, _ := x.f.Int(nil)
	return whole
}

// series sums terms, each made from the one before, until they no longer count.
func series(first Num, next func(term Num, n float64) Num) Num {
	sum, term := first, first
	for n := 1.0; term.f.Sign() != 0 && term.Exponent() > sum.Exponent()-int(sum.f.Prec()); n++ {
		term = next(term, n)
		sum = sum.Add(term)
	}
	return sum
}

// arcSeries is atan x if sign is -1, and atanh x if it is 1.
func arcSeries(x Num, sign float64) Num {
	square := x.Mul(x)
	return series(x, func(term Num, n float64) Num { return term.Mul(square).Times(sign * (2*n - 1)).Div(Of(2*n + 1)) })
}

func long(v float64) Num { return Num{new(big.Float).SetPrec(longBits).SetFloat64(v)} }

// Constants. LongPi, by Machin's formula, has 1600 bits.
var (
	LongPi = arcSeries(long(5).Inverse(), -1).Times(16).Sub(arcSeries(long(239).Inverse(), -1).Times(4))
	Pi     = Num{blank().Set(LongPi.f)}
	Ln2    = arcSeries(Of(3).Inverse(), 1).Times(2)
	Ln10   = Log(Of(10))
)

// Exp returns e^x, for |x| below a billion.
func Exp(x Num) Num {
	k := math.Round(x.Float64() / math.Ln2)
	r := x.Sub(Ln2.Times(k))
	return series(Of(1), func(term Num, n float64) Num { return term.Mul(r).Div(Of(n)) }).Ldexp(int(k))
}

// Log returns the natural logarithm.
func Log(x Num) Num {
	e := x.Times(math.Sqrt2).Exponent() - 1
	m := x.Ldexp(-e)
	return arcSeries(m.Plus(-1).Div(m.Plus(1)), 1).Times(2).Add(Ln2.Times(float64(e)))
}

// Sin returns the sine.
func Sin(x Num) Num { return sine(Num{new(big.Float).SetPrec(longBits).Set(x.f)}) }

// Cos returns the cosine.
func Cos(x Num) Num { return sine(x.Add(LongPi.Ldexp(-1))) }

func sine(x Num) Num {
	turn := LongPi.Ldexp(1)
	turns := Num{new(big.Float).SetPrec(longBits).SetInt(x.Div(turn).Trunc())}
	r := Num{blank().Set(x.Sub(turns.Mul(turn)).f)}
	square := r.Mul(r)
	return series(r, func(term Num, n float64) Num { return term.Mul(square).Div(Of(-2 * n * (2*n + 1))) })
}

// Atan returns the arctangent.
func Atan(x Num) Num {
	const halvings = 4
	for range halvings {
		x = x.Div(x.Mul(x).Plus(1).Sqrt().Plus(1))
	}
	return arcSeries(x, -1).Ldexp(halvings)
}

// Asin returns the arcsine.
func Asin(x Num) Num { return Atan(x.Div(Of(1).Sub(x.Mul(x)).Sqrt().Plus(1))).Times(2) }

// Sinh returns the hyperbolic sine.
func Sinh(x Num) Num { return Exp(x).Sub(Exp(x).Inverse()).Ldexp(-1) }

// Tanh returns the hyperbolic tangent.
func Tanh(x Num) Num { return Of(1).Sub(Of(2).Div(Exp(x.Times(2)).Plus(1))) }

// Erf returns the error function, for |x| up to 10.
func Erf(x Num) Num {
	square := x.Mul(x)
	sum := series(x, func(term Num, n float64) Num { return term.Mul(square).Div(Of(n + 0.5)) })
	return sum.Times(2).Div(Exp(square).Mul(Pi.Sqrt()))
}
