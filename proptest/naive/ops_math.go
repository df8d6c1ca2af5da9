package naive

import (
	"math"
	"math/big"
	"math/cmplx"
)

// These rest on Go's math, which is itself a few units off. They find a wrong
// formula or a misplaced element, and do not measure the last bits.

func init() {
	define(
		unary{Float: math.Sqrt, Complex: cmplx.Sqrt}.named("sqrt").On(Complex, offAxes).Within(0, 8),
		function("exp", exp, cmplx.Exp),
		function("exp2", math.Exp2, nil),
		function("expm1", math.Expm1, func(z complex128) complex128 { return cmplx.Exp(z) - 1 }),
		function("log", log, cmplx.Log),
		function("log2", func(x float64) float64 { return log(x) / math.Ln2 }, func(z complex128) complex128 { return cmplx.Log(z) / math.Ln2 }),
		function("log10", func(x float64) float64 { return log(x) / math.Ln10 }, cmplx.Log10),
		function("log1p", math.Log1p, func(z complex128) complex128 { return cmplx.Log(1 + z) }),
		function("sin", math.Sin, cmplx.Sin).cancelling(),
		function("cos", math.Cos, cmplx.Cos).cancelling(),
		function("tan", func(x float64) float64 { return math.Sin(x) / math.Cos(x) }, cmplx.Tan).On(Floating, Domain{Lo: -1.5, Hi: 1.5}),
		function("asin", func(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }, cmplx.Asin).mostlyOn(Floating, unit),
		function("acos", func(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }, cmplx.Acos).mostlyOn(Floating, unit),
		function("atan", math.Atan, cmplx.Atan),
		function("sinh", sinh, cmplx.Sinh),
		function("cosh", func(x float64) float64 { return math.Hypot(sinh(x), 1) }, cmplx.Cosh),
		function("tanh", math.Tanh, cmplx.Tanh),
		function("asinh", math.Asinh, cmplx.Asinh),
		function("acosh", math.Acosh, cmplx.Acosh),
		function("atanh", math.Atanh, cmplx.Atanh).mostlyOn(Floating, unit),
		function("erf", math.Erf, nil),
		function("sigmoid", func(x float64) float64 { return exp(min(x, 0)) / (1 + exp(-math.Abs(x))) }, nil),
		binary{Float: func(y, x float64) float64 { return math.Copysign(math.Atan2(y, x), y) }}.named("atan2").Within(5, 0),
		binary{Float: math.Hypot}.named("hypot").Within(4, 0),
		binary{Float: logAddExp}.named("logaddexp").Within(5, 0).cancelling(),
		elementwise("pow", 2, Number, same, pow).Within(32, 512).
			On(Floating, Domain{Lo: -12, Hi: 12}).On(Complex, Domain{Lo: -4, Hi: 4, Whole: true, Finite: true, NonZero: true}).
			mostlyOn(Signed, Domain{Hi: 70}),
	)
}

var (
	unit = Domain{Lo: -1, Hi: 1}
	// offAxes keeps clear of the poles and branch cuts.
	offAxes = Domain{Lo: 0.125, Hi: 6, Finite: true}
)

func function(name string, real func(float64) float64, complexes func(complex128) complex128) Op {
	return unary{Float: real, Complex: complexes}.named(name).On(Complex, offAxes).Within(5, 256)
}

// exp is math.Exp, which on some CPUs overflows early.
func exp(x float64) float64 {
	if x > 700 {
		return math.Exp(x-512) * math.Exp(512)
	}
	return math.Exp(x)
}

// log is math.Log, which on some CPUs misreads subnormal numbers.
func log(x float64) float64 {
	if x < 0x1p-1000 {
		return math.Log(x*0x1p100) - 100*math.Ln2
	}
	return math.Log(x)
}

func sinh(x float64) float64 {
	if a := math.Abs(x); a > 700 {
		return math.Copysign(math.Exp(a-512)*(math.Exp(512)/2), x)
	}
	return math.Sinh(x)
}

func logAddExp(a, b float64) float64 {
	if a == b {
		return a + math.Ln2
	}
	return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b)))
}

// floatPow is math.Pow, whose error grows with the exponent of base.
func floatPow(base, power float64) float64 {
	fraction, exponent := math.Frexp(base)
	if exponent == 0 || !(math.Abs(power) < 1000) {
		return math.Pow(base, power)
	}
	whole := math.Round(float64(exponent) * power)
	return math.Ldexp(math.Pow(fraction, power)*math.Exp2(math.FMA(float64(exponent), power, -whole)), int(whole))
}

func pow(t Type, x []Value) Value {
	switch {
	case t.Is(Complex):
		return fromComplex(cmplx.Pow(x[0].Complex(), x[1].Complex()))
	case t.Is(Floating):
		return Value{Re: floatPow(x[0].Re, x[1].Re)}
	case t.Is(Signed) && x[1].Int < 0:
		panic(ErrDType)
	}
	return wrapped(new(big.Int).Exp(Uint64.big(x[0]), Uint64.big(x[1]), new(big.Int).Lsh(big.NewInt(1), 64)))
}
