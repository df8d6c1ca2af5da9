package main

import (
	"math"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/nd/kernels"
)

type num = precise.Num

// A function is one of the library's, with two ways to know its true value.
type function struct {
	name     string
	bound    float64 // in ULP, as the docs promise
	single   func(dst, x, y []float32)
	double   func(dst, x, y []float64)
	ordinary func(x, y float64) float64 // good enough for float32, and for special values
	exact    func(x, y num) num
	// Outside from and to, the ordinary value is as good as the exact. So it is
	// near 0, if the function is linear there.
	from, to float64
	binary   bool
}

func unary(name string, bound float64, single func(dst, x []float32), double func(dst, x []float64),
	ordinary func(float64) float64, exact func(num) num, from, to float64,
) function {
	return function{
		name, bound, func(dst, x, _ []float32) { single(dst, x) }, func(dst, x, _ []float64) { double(dst, x) },
		func(x, _ float64) float64 { return ordinary(x) }, func(x, _ num) num { return exact(x) }, from, to, false,
	}
}

// linear guards a formula that would cancel near 0, where the function is its argument.
func linear(f func(num) num) func(num) num {
	return func(x num) num {
		if x.Exponent() < -100 {
			return x
		}
		return f(x)
	}
}

func asinh(x num) num {
	sign := math.Copysign(1, x.Float64())
	return precise.Log(x.Times(sign).Add(x.Mul(x).Plus(1).Sqrt())).Times(sign)
}

func atan2(y, x num) num {
	if x.Float64() > 0 {
		return precise.Atan(y.Div(x))
	}
	return precise.Atan(y.Div(x)).Add(precise.Pi.Times(math.Copysign(1, y.Float64())))
}

const huge, tiny = math.MaxFloat64, math.SmallestNonzeroFloat64

var functions = []function{
	unary("Exp", 2, kernels.Exp, kernels.Exp, math.Exp, precise.Exp, -750, 750),
	unary("Exp2", 2, kernels.Exp2, kernels.Exp2, math.Exp2, func(x num) num { return precise.Exp(x.Mul(precise.Ln2)) }, -1080, 1080),
	unary("Expm1", 2, kernels.Expm1, kernels.Expm1, math.Expm1, linear(func(x num) num { return precise.Exp(x).Plus(-1) }), -750, 750),
	unary("Log", 2, kernels.Log, kernels.Log, math.Log, precise.Log, tiny, huge),
	unary("Log2", 2, kernels.Log2, kernels.Log2, func(x float64) float64 { return math.Log(x) / math.Ln2 },
		func(x num) num { return precise.Log(x).Div(precise.Ln2) }, tiny, huge),
	unary("Log10", 2, kernels.Log10, kernels.Log10, func(x float64) float64 { return math.Log(x) / math.Ln10 },
		func(x num) num { return precise.Log(x).Div(precise.Ln10) }, tiny, huge),
	unary("Log1p", 2, kernels.Log1p, kernels.Log1p, math.Log1p, linear(func(x num) num { return precise.Log(x.Plus(1)) }), -1+0x1p-53, huge),
	unary("Sin", 2, kernels.Sin, kernels.Sin, math.Sin, precise.Sin, -huge, huge),
	unary("Cos", 2, kernels.Cos, kernels.Cos, math.Cos, precise.Cos, -huge, huge),
	unary("Tan", 2, kernels.Tan, kernels.Tan, math.Tan, func(x num) num { return precise.Sin(x).Div(precise.Cos(x)) }, -huge, huge),
	unary("Tanh", 2, kernels.Tanh, kernels.Tanh, math.Tanh, linear(precise.Tanh), -30, 30),
	unary("Erf", 2, kernels.Erf, kernels.Erf, math.Erf, precise.Erf, -8, 8),
	unary("Sqrt", 0.5, kernels.Sqrt, kernels.Sqrt, math.Sqrt, num.Sqrt, tiny, huge),
	unary("Sigmoid", 3, kernels.Sigmoid, kernels.Sigmoid, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		func(x num) num { return precise.Exp(x.Times(-1)).Plus(1).Inverse() }, -750, 750),
	unary("Sinh", 3, kernels.Sinh, kernels.Sinh, math.Sinh, linear(precise.Sinh), -750, 750),
	unary("Cosh", 3, kernels.Cosh, kernels.Cosh, math.Cosh, func(x num) num { return precise.Exp(x).Add(precise.Exp(x).Inverse()).Ldexp(-1) }, -750, 750),
	unary("Asin", 3, kernels.Asin, kernels.Asin, math.Asin, precise.Asin, -1, 1),
	unary("Acos", 3, kernels.Acos, kernels.Acos, math.Acos, func(x num) num { return precise.Pi.Ldexp(-1).Sub(precise.Asin(x)) }, -1, 1-0x1p-53),
	unary("Atan", 3, kernels.Atan, kernels.Atan, math.Atan, precise.Atan, -huge, huge),
	unary("Asinh", 3, kernels.Asinh, kernels.Asinh, math.Asinh, linear(asinh), -huge, huge),
	unary("Acosh", 3, kernels.Acosh, kernels.Acosh, math.Acosh, func(x num) num { return precise.Log(x.Add(x.Mul(x).Plus(-1).Sqrt())) }, 1, huge),
	unary("Atanh", 3, kernels.Atanh, kernels.Atanh, math.Atanh,
		linear(func(x num) num { return precise.Log(x.Plus(1).Div(precise.Of(1).Sub(x))).Ldexp(-1) }), -1+0x1p-53, 1-0x1p-53),
	{"Pow", 2, kernels.Pow[float32], kernels.Pow[float64], math.Pow, func(x, y num) num {
		return precise.Exp(precise.Of(min(max(precise.Log(x).Mul(y).Float64(), -800), 800)).Add(rest(precise.Log(x).Mul(y))))
	}, tiny, huge, true},
	{"Atan2", 3, kernels.Atan2[float32], kernels.Atan2[float64], func(y, x float64) float64 { return math.Copysign(math.Atan2(y, x), y) }, atan2, -huge, huge, true},
	{"Hypot", 2, kernels.Hypot[float32], kernels.Hypot[float64], math.Hypot, func(x, y num) num { return x.Mul(x).Add(y.Mul(y)).Sqrt() }, -huge, huge, true},
}

// rest returns what a float64 drops of a modest x.
func rest(x num) num {
	if math.Abs(x.Float64()) >= 800 {
		return precise.Of(0)
	}
	return x.Plus(-x.Float64())
}
