// Package dtype names the element types of arrays: as constraints, for the
// compiler, and as [DType] values, for types known only at run time. It also
// defines the two 16-bit floats that Go lacks.
package dtype

import "golang.org/x/exp/constraints"

// Integer is any signed or unsigned integer type.
type Integer interface{ constraints.Integer }

// Float is any real floating-point type.
type Float interface {
	constraints.Float | Float16 | BFloat16
}

// Real is any ordered number.
type Real interface{ Integer | Float }

// Complex is the complex types.
type Complex interface{ constraints.Complex }

// Inexact is any real or complex floating-point type.
type Inexact interface{ Float | constraints.Complex }

// Number is any type with arithmetic.
type Number interface{ Real | constraints.Complex }

// Element is any type that has a [DType] besides [Other].
type Element interface{ Number | ~bool }
