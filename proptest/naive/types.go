package naive

import "fmt"

// Kind is a family of element types, or a set of families.
type Kind uint8

// The families, and the usual sets of them.
const (
	Boolean Kind = 1 << iota
	Signed
	Unsigned
	Floating
	Complex

	Integer = Signed | Unsigned
	Real    = Integer | Floating
	Inexact = Floating | Complex
	Number  = Real | Complex
	Any     = Number | Boolean
)

// Type is an element type. The zero Type is none.
type Type uint8

// The element types.
const (
	Bool Type = iota + 1
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Float16
	BFloat16
	Float32
	Float64
	Complex64
	Complex128
)

var types = [...]struct {
	name      string
	kind      Kind
	bytes     int
	precision int // significant bits
	exponent  int // finite values are below 2^exponent
}{
	Bool:       {"bool", Boolean, 1, 1, 1},
	Int8:       {"int8", Signed, 1, 7, 7},
	Int16:      {"int16", Signed, 2, 15, 15},
	Int32:      {"int32", Signed, 4, 31, 31},
	Int64:      {"int64", Signed, 8, 63, 63},
	Uint8:      {"uint8", Unsigned, 1, 8, 8},
	Uint16:     {"uint16", Unsigned, 2, 16, 16},
	Uint32:     {"uint32", Unsigned, 4, 32, 32},
	Uint64:     {"uint64", Unsigned, 8, 64, 64},
	Float16:    {"float16", Floating, 2, 11, 16},
	BFloat16:   {"bfloat16", Floating, 2, 8, 128},
	Float32:    {"float32", Floating, 4, 24, 128},
	Float64:    {"float64", Floating, 8, 53, 1024},
	Complex64:  {"complex64", Complex, 8, 24, 128},
	Complex128: {"complex128", Complex, 16, 53, 1024},
}

// Types lists the element types of the given kinds.
func Types(kinds Kind) []Type {
	var list []Type
	for t := Bool; t <= Complex128; t++ {
		if t.Is(kinds) {
			list = append(list, t)
		}
	}
	return list
}

// Is reports whether t is of one of the given kinds.
func (t Type) Is(kinds Kind) bool { return types[t].kind&kinds != 0 }

// Bytes returns the size of one element.
func (t Type) Bytes() int { return types[t].bytes }

// Precision returns the number of significant bits.
func (t Type) Precision() int { return types[t].precision }

// MaxExponent returns the least e such that every finite value is below 2^e.
func (t Type) MaxExponent() int { return types[t].exponent }

// Part returns the type of each half of a complex type, and any other type itself.
func (t Type) Part() Type {
	switch t {
	case Complex64:
		return Float32
	case Complex128:
		return Float64
	default:
		return t
	}
}

// String returns NumPy's name for t.
func (t Type) String() string { return types[t].name }

// MarshalText returns NumPy's name for t.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText sets t from NumPy's name for it.
func (t *Type) UnmarshalText(name []byte) error {
	for _, known := range Types(Any) {
		if known.String() == string(name) {
			*t = known
			return nil
		}
	}
	return fmt.Errorf("unknown element type %q: the types are %v", name, Types(Any))
}
