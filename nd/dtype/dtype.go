package dtype

import (
	"math/bits"
	"reflect"
)

// DType identifies an element type at run time.
type DType uint8

// The element types.
const (
	Other DType = iota // strings, structs and all else that is no Element
	TypeBool
	TypeInt8
	TypeInt16
	TypeInt32
	TypeInt64
	TypeUint8
	TypeUint16
	TypeUint32
	TypeUint64
	TypeFloat16
	TypeBFloat16
	TypeFloat32
	TypeFloat64
	TypeComplex64
	TypeComplex128
)

var facts = [...]struct {
	name string
	size int
}{
	Other:          {"other", 0},
	TypeBool:       {"bool", 1},
	TypeInt8:       {"int8", 1},
	TypeInt16:      {"int16", 2},
	TypeInt32:      {"int32", 4},
	TypeInt64:      {"int64", 8},
	TypeUint8:      {"uint8", 1},
	TypeUint16:     {"uint16", 2},
	TypeUint32:     {"uint32", 4},
	TypeUint64:     {"uint64", 8},
	TypeFloat16:    {"float16", 2},
	TypeBFloat16:   {"bfloat16", 2},
	TypeFloat32:    {"float32", 4},
	TypeFloat64:    {"float64", 8},
	TypeComplex64:  {"complex64", 8},
	TypeComplex128: {"complex128", 16},
}

// wide steps from a 32-bit type to the 64-bit one where a word has 64 bits.
const wide = bits.UintSize / 64

var ofKind = [32]DType{
	reflect.Bool:       TypeBool,
	reflect.Int:        TypeInt32 + wide,
	reflect.Int8:       TypeInt8,
	reflect.Int16:      TypeInt16,
	reflect.Int32:      TypeInt32,
	reflect.Int64:      TypeInt64,
	reflect.Uint:       TypeUint32 + wide,
	reflect.Uint8:      TypeUint8,
	reflect.Uint16:     TypeUint16,
	reflect.Uint32:     TypeUint32,
	reflect.Uint64:     TypeUint64,
	reflect.Uintptr:    TypeUint32 + wide,
	reflect.Float32:    TypeFloat32,
	reflect.Float64:    TypeFloat64,
	reflect.Complex64:  TypeComplex64,
	reflect.Complex128: TypeComplex128,
}

// Of returns the DType of T. A named type has that of its underlying type, and
// int, uint and uintptr have that of the machine's word.
func Of[T any]() DType {
	// Small calls feel the cost of reflection, so the commonest types avoid it.
	if _, is := any((*T)(nil)).(*float32); is {
		return TypeFloat32
	}
	if _, is := any((*T)(nil)).(*float64); is {
		return TypeFloat64
	}
	return ofPointer((*T)(nil))
}

func ofPointer(p any) DType {
	switch p.(type) {
	case *int:
		return ofKind[reflect.Int]
	case *uint8:
		return TypeUint8
	case *Float16:
		return TypeFloat16
	case *BFloat16:
		return TypeBFloat16
	}
	return ofKind[reflect.TypeOf(p).Elem().Kind()]
}

// String returns NumPy's name for the type, such as "float32".
func (t DType) String() string { return facts[t.known()].name }

// Size returns the bytes in one element, or 0 for [Other].
func (t DType) Size() int { return facts[t.known()].size }

// IsInteger reports whether t is a signed or unsigned integer type.
func (t DType) IsInteger() bool { return TypeInt8 <= t && t <= TypeUint64 }

// IsSigned reports whether t is a signed integer type.
func (t DType) IsSigned() bool { return TypeInt8 <= t && t <= TypeInt64 }

// IsFloat reports whether t is a real floating-point type.
func (t DType) IsFloat() bool { return TypeFloat16 <= t && t <= TypeFloat64 }

// IsComplex reports whether t is a complex type.
func (t DType) IsComplex() bool { return t == TypeComplex64 || t == TypeComplex128 }

func (t DType) known() DType {
	if int(t) >= len(facts) {
		return Other
	}
	return t
}
