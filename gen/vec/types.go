package vec

import (
	"fmt"
	"math"
)

// A Kind is a set of families of element types.
type Kind uint8

// The families.
const (
	Boolean Kind = 1 << iota
	Signed
	Unsigned
	Float // float32 and float64
	Half  // IEEE's 16 bits
	Brain // bfloat16
	Complex

	Integer = Signed | Unsigned
	Halves  = Half | Brain
	Floats  = Float | Halves
	Real    = Integer | Floats
	Inexact = Floats | Complex
	Number  = Real | Complex
	Element = Number | Boolean
)

// A Type is an element type.
type Type struct {
	Kind Kind
	Size int // in bytes
}

// The element types.
var (
	Bool = Type{Boolean, 1}
	I8   = Type{Signed, 1}
	I16  = Type{Signed, 2}
	I32  = Type{Signed, 4}
	I64  = Type{Signed, 8}
	U8   = Type{Unsigned, 1}
	U16  = Type{Unsigned, 2}
	U32  = Type{Unsigned, 4}
	U64  = Type{Unsigned, 8}
	F16  = Type{Half, 2}
	BF16 = Type{Brain, 2}
	F32  = Type{Float, 4}
	F64  = Type{Float, 8}
	C64  = Type{Complex, 8}
	C128 = Type{Complex, 16}
)

// Types returns the types of those kinds.
func Types(kinds Kind) (types []Type) {
	for _, t := range []Type{Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64, C64, C128} {
		if t.Is(kinds) {
			types = append(types, t)
		}
	}
	return types
}

// Is reports whether t is of one of the kinds.
func (t Type) Is(kinds Kind) bool { return t.Kind&kinds != 0 }

// Bits returns the bits in an element.
func (t Type) Bits() int { return 8 * t.Size }

// Int returns the signed integer type of t's size.
func (t Type) Int() Type { return Type{Signed, t.Size} }

// Uint returns the unsigned integer type of t's size.
func (t Type) Uint() Type { return Type{Unsigned, t.Size} }

// Working returns the type in which arithmetic on t is done.
func (t Type) Working() Type {
	switch {
	case t.Is(Halves):
		return F32
	case t.Is(Complex):
		return Type{Float, t.Size / 2}
	case t == Bool:
		return U8
	}
	return t
}

// Mantissa returns the stored bits of a float's significand.
func (t Type) Mantissa() int { return map[Type]int{F32: 23, F64: 52}[t] }

// Bias returns the stored exponent of a float's 1.
func (t Type) Bias() int { return map[Type]int{F32: 127, F64: 1023}[t] }

// LeastNormal returns the least positive float that is not subnormal.
func (t Type) LeastNormal() float64 { return math.Ldexp(1, 1-t.Bias()) }

// SignBit returns an element with only its top bit set.
func (t Type) SignBit() uint64 { return 1 << (t.Bits() - 1) }

// Limits returns the bits of the least and greatest elements.
func (t Type) Limits() (least, greatest uint64) {
	switch t.Kind {
	case Signed:
		return t.SignBit(), t.SignBit() - 1
	case Float:
		return t.Encode(math.Inf(-1)), t.Encode(math.Inf(1))
	}
	return 0, 2*t.SignBit() - 1
}

// Encode returns the bits of v as an element.
func (t Type) Encode(v float64) uint64 {
	switch t {
	case F32:
		return uint64(math.Float32bits(float32(v)))
	case F64:
		return math.Float64bits(v)
	}
	return uint64(int64(v))
}

// Name returns the name that follows "Type" in package dtype.
func (t Type) Name() string {
	if t == Bool {
		return "Bool"
	}
	prefix := map[Kind]string{Signed: "Int", Unsigned: "Uint", Float: "Float", Half: "Float", Brain: "BFloat", Complex: "Complex"}
	return fmt.Sprint(prefix[t.Kind], t.Bits())
}

// Go returns the type as Go spells it.
func (t Type) Go() string {
	name := t.Name()
	if t.Is(Halves) {
		return "dtype." + name
	}
	return string(name[0]+'a'-'A') + name[1:]
}
