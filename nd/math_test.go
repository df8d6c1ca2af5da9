package nd_test

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/ndarray/ndarray/nd"
)

// The properties keep clear of the axes, where the signs of zeros choose a side of
// each branch cut. There, and at the edges of the vector code's range, the formulas
// for a part of 0 must agree with those for the least part that is not.
func TestComplexFunctionsAreContinuousOntoTheAxes(t *testing.T) {
	type array = nd.Array[complex128]
	var on, beside []complex128
	for _, x := range []float64{0x1p-251, 0x1p-249, 1e-9, 0.3, 0.99, 1.01, 2, 30, 255} {
		for _, signs := range [][2]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			along, zero, tiny := x*signs[0], math.Copysign(0, signs[1]), signs[1]*0x1p-600
			on = append(on, complex(along, zero), complex(zero, along))
			beside = append(beside, complex(along, tiny), complex(tiny, along))
		}
	}
	for name, f := range map[string]func(array) array{
		"Exp": nd.Exp[complex128], "Expm1": nd.Expm1[complex128], "Sqrt": nd.Sqrt[complex128], "Sign": nd.Sign[complex128],
		"Log": nd.Log[complex128], "Log2": nd.Log2[complex128], "Log10": nd.Log10[complex128], "Log1p": nd.Log1p[complex128],
		"Sin": nd.Sin[complex128], "Cos": nd.Cos[complex128], "Tan": nd.Tan[complex128],
		"Sinh": nd.Sinh[complex128], "Cosh": nd.Cosh[complex128], "Tanh": nd.Tanh[complex128],
		"Asin": nd.Asin[complex128], "Acos": nd.Acos[complex128], "Atan": nd.Atan[complex128],
		"Asinh": nd.Asinh[complex128], "Acosh": nd.Acosh[complex128], "Atanh": nd.Atanh[complex128],
	} {
		wanted := f(nd.Of(beside...)).ToSlice()
		for i, got := range f(nd.Of(on...)).ToSlice() {
			if !(cmplx.Abs(got-wanted[i]) <= 1e-13*cmplx.Abs(wanted[i])) {
				t.Errorf("%s%v is %v, but beside it %v", name, on[i], got, wanted[i])
			}
			if alone := f(nd.Of(on[i])).Item(); alone != got {
				t.Errorf("%s%v is %v alone and %v among others", name, on[i], alone, got)
			}
		}
	}
}

func TestValuesThatPeopleKnow(t *testing.T) {
	single := func(f func(nd.Array[float32]) nd.Array[float32], x float32) float32 { return f(nd.Of(x)).Item() }
	double := func(f func(nd.Array[float64]) nd.Array[float64], x float64) float64 { return f(nd.Of(x)).Item() }
	realPart := func(f func(nd.Array[complex128]) nd.Array[complex128], z complex128) float64 {
		return real(f(nd.Of(z)).Item())
	}
	for name, holds := range map[string]bool{
		"Exp(0)":         single(nd.Exp, 0) == 1 && double(nd.Exp, 0) == 1,
		"Exp(1)":         single(nd.Exp, 1) == math.E && double(nd.Exp, 1) == math.E,
		"Log(1)":         single(nd.Log, 1) == 0 && double(nd.Log, 1) == 0,
		"Log(2)":         single(nd.Log, 2) == math.Ln2 && double(nd.Log, 2) == math.Ln2,
		"Log(e)":         double(nd.Log, math.E) == 1 && realPart(nd.Log, math.E) == 1,
		"Log10(0.01)":    double(nd.Log10, 0.01) == -2 && realPart(nd.Log10, 0.01) == -2,
		"Tanh(1e-8)":     single(nd.Tanh, 1e-8) == 1e-8 && double(nd.Tanh, 1e-8) == 1e-8,
		"Tanh(20)":       single(nd.Tanh, 20) == 1 && double(nd.Tanh, 20) == 1,
		"Expm1(40+iπ/2)": math.Abs(realPart(nd.Expm1, complex(40, math.Pi/2))-13.41319067992) < 1e-9,
	} {
		if !holds {
			t.Errorf("%s is not the nearest float", name)
		}
	}
}
