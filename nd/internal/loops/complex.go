package loops

import (
	"math"
	"math/cmplx"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// The complex functions that math/cmplx lacks, or computes with cancellation.

func complexExpm1(z complex128) complex128 {
	if math.Abs(real(z)) > 1 {
		return cmplx.Exp(z) - 1
	}
	sinHalf := math.Sin(imag(z) / 2)
	sin, cos := math.Sincos(imag(z))
	return complex(math.Expm1(real(z))*cos-2*sinHalf*sinHalf, math.Exp(real(z))*sin)
}

func complexLog1p(z complex128) complex128 {
	x, y := real(z), imag(z)
	if max(math.Abs(x), math.Abs(y)) < 0.5 {
		return complex(math.Log1p(x*(2+x)+y*y)/2, math.Atan2(y, 1+x))
	}
	return cmplx.Log(complex(1+x, y))
}

// complexLog2 and complexLog10 build on the real kernels, which are exact at powers
// of the base. Scaling math.Log is not, and its last place differs by platform.
func complexLog2(z complex128) complex128 {
	return complex(log2Float(cmplx.Abs(z)), cmplx.Phase(z)*math.Log2E)
}

func complexLog10(z complex128) complex128 {
	return complex(log10Float(cmplx.Abs(z)), cmplx.Phase(z)*math.Log10E)
}

// turned returns f(iz)/i, which relates the circular functions to the hyperbolic.
func turned(f func(complex128) complex128, z complex128) complex128 {
	w := f(complex(-imag(z), real(z)))
	return complex(imag(w), -real(w))
}

func complexTan(z complex128) complex128   { return turned(complexTanh, z) }
func complexAtan(z complex128) complex128  { return turned(complexAtanh, z) }
func complexAsinh(z complex128) complex128 { return turned(complexAsin, z) }

// The formulas below are Kahan's, from "Branch Cuts for Complex Elementary Functions".

func complexTanh(z complex128) complex128 {
	x, y := real(z), imag(z)
	if math.Abs(x) > 22 {
		return complex(math.Copysign(1, x), 2*math.Sin(2*y)*math.Exp(-2*math.Abs(x)))
	}
	tan, sinh := math.Tan(y), math.Sinh(x)
	beta := 1 + tan*tan
	below := 1 + beta*sinh*sinh
	return complex(beta*math.Sqrt(1+sinh*sinh)*sinh/below, tan/below)
}

func complexAtanh(z complex128) complex128 {
	x, y := math.Abs(real(z)), imag(z)
	distance := math.Hypot(1-x, y)
	re := math.Log1p(4*(x/distance)/distance) / 4
	return complex(math.Copysign(re, real(z)), math.Atan2(2*y, (1-x)*(1+x)-y*y)/2)
}

// roots returns the square roots of 1-z and 1+z, with the signs of zeros kept.
func roots(z complex128) (minus, plus complex128) {
	return cmplx.Sqrt(complex(1-real(z), -imag(z))), cmplx.Sqrt(complex(1+real(z), imag(z)))
}

func complexAsin(z complex128) complex128 {
	m, p := roots(z)
	return complex(math.Atan2(real(z), real(m*p)), math.Asinh(imag(cmplx.Conj(m)*p)))
}

func complexAcos(z complex128) complex128 {
	m, p := roots(z)
	return complex(2*math.Atan2(real(m), real(p)), math.Asinh(imag(cmplx.Conj(p)*m)))
}

func complexAcosh(z complex128) complex128 {
	w := complexAcos(z)
	return complex(math.Abs(imag(w)), math.Copysign(real(w), imag(z)))
}

// complexPow multiplies out small whole powers, so that i squared is -1.
func complexPow(z, power complex128) complex128 {
	n := int(real(power))
	if imag(power) != 0 || float64(n) != real(power) || max(n, -n) >= 100 {
		if z == 0 && !(real(power) > 0) {
			return cmplx.NaN()
		}
		return cmplx.Pow(z, power)
	}
	if n < 0 {
		return 1 / wholePower(z, uint64(-n))
	}
	return wholePower(z, uint64(n))
}

// CloseComplex is the kernel of IsClose for complex numbers. Its third input
// holds the relative and absolute tolerances, as a complex128.
func CloseComplex[T complexFloat](b *raw.Block) {
	for r := range b.Rows {
		dst, left, right, tolerance := raw.Row[bool](b, 0, r), raw.Row[T](b, 1, r), raw.Row[T](b, 2, r), raw.Row[complex128](b, 3, r)[0]
		for i := range dst {
			x, y := complex128(left[i]), complex128(right[i])
			dst[i] = x == y || !cmplx.IsInf(y) && magnitude(x-y) <= imag(tolerance)+real(tolerance)*magnitude(y)
		}
	}
}

// magnitude is cmplx.Abs, without its scaling where the squares need none.
func magnitude(z complex128) float64 {
	if square := real(z)*real(z) + imag(z)*imag(z); square > 0x1p-900 && square < 0x1p900 {
		return math.Sqrt(square)
	}
	return cmplx.Abs(z)
}
