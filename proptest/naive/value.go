package naive

import (
	"math"
	"math/big"
)

// Value is one element of any [Type]. The fields that its type does not use are zero.
type Value struct {
	Int    int64   // an integer, a uint64's bits, or a bool as 0 or 1
	Re, Im float64 // a float or a complex number
}

// Tensor is an array whose element type is known at run time.
type Tensor struct {
	Type Type
	Array[Value]
}

// Truth returns b as a Value of type [Bool].
func Truth(b bool) Value {
	if b {
		return Value{Int: 1}
	}
	return Value{}
}

// Complex returns a float or complex Value as a complex128.
func (v Value) Complex() complex128 { return complex(v.Re, v.Im) }

// IsNaN reports whether either part of v is NaN.
func (v Value) IsNaN() bool { return math.IsNaN(v.Re) || math.IsNaN(v.Im) }

// Less reports whether a < b, for values of a real or boolean type.
func (t Type) Less(a, b Value) bool {
	if t.Is(Unsigned) {
		return uint64(a.Int) < uint64(b.Int)
	}
	return a.Int < b.Int || a.Re < b.Re
}

// Fit narrows a result computed in 64 bits to t: integers wrap, and floats
// round to nearest even.
func (t Type) Fit(v Value) Value {
	unused := 64 - 8*t.Bytes()
	switch types[t].kind {
	case Boolean:
		return Truth(v.Int != 0)
	case Signed:
		return Value{Int: v.Int << unused >> unused}
	case Unsigned:
		return Value{Int: int64(uint64(v.Int) << unused >> unused)}
	case Floating:
		return Value{Re: t.round(v.Re)}
	default:
		return Value{Re: t.round(v.Re), Im: t.round(v.Im)}
	}
}

// ULP returns the distance between neighbouring values of a float type near x.
func (t Type) ULP(x float64) float64 {
	_, exponent := math.Frexp(x)
	if subnormal := 3 - t.MaxExponent(); x == 0 || exponent < subnormal {
		exponent = subnormal
	}
	return math.Ldexp(1, exponent-t.Precision())
}

func (t Type) round(x float64) float64 {
	switch t.Part() {
	case Float64:
		return x
	case Float32:
		return float64(float32(x))
	default:
		ulp := t.ULP(x)
		x = math.RoundToEven(x/ulp) * ulp
		if _, exponent := math.Frexp(x); exponent > t.MaxExponent() {
			return x * math.Inf(1)
		}
		return x
	}
}

// Cast converts v from one type to another. Anything to bool is != 0, integers
// wrap, a float to an integer truncates and saturates with NaN as 0, and
// whatever rounds does so once. Complex to real drops the imaginary part.
func Cast(v Value, from, to Type) Value {
	switch {
	case to == Bool:
		return Truth(v != Value{})
	case from.Is(Inexact) && to.Is(Integer):
		return saturate(v.Re, to)
	case !from.Is(Inexact) && to.Is(Inexact):
		return to.Fit(Value{Re: roundInteger(v.Int, from, to.Precision())})
	default:
		return to.Fit(v)
	}
}

func saturate(x float64, to Type) Value {
	limit := math.Ldexp(1, to.Precision())
	greatest := int64(uint64(math.MaxUint64) >> (64 - to.Precision()))
	switch {
	case math.IsNaN(x), to.Is(Unsigned) && x < 0:
		return Value{}
	case x >= limit:
		return Value{Int: greatest}
	case x <= -limit:
		return Value{Int: -greatest - 1}
	case to.Is(Unsigned):
		return Value{Int: int64(uint64(x))}
	default:
		return Value{Int: int64(x)}
	}
}

// roundInteger avoids rounding twice, first to float64 and then to fewer bits.
func roundInteger(i int64, from Type, precision int) float64 {
	if from.Bytes() < 8 {
		return float64(i)
	}
	x := new(big.Float).SetPrec(uint(precision))
	if from.Is(Unsigned) {
		x.SetUint64(uint64(i))
	} else {
		x.SetInt64(i)
	}
	rounded, _ := x.Float64()
	return rounded
}

// Cast converts every element. A complex tensor to a real type is [ErrDType].
func (a Tensor) Cast(to Type) Tensor {
	if a.Type.Is(Complex) && to.Is(Real) {
		panic(ErrDType)
	}
	return Tensor{to, Build(a.Shape, func(index []int) Value { return Cast(a.At(index...), a.Type, to) })}
}
