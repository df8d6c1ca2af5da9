// Package loops holds the kernels, in a table for each operation. The files
// named zz_* are generated from gen/algo; the others are the plain Go that they
// call. Nothing here checks a pointer, which is why the package is internal:
// nd/kernels is its safe face.
//
// Tables are static data, so the linker drops the ones that a program never uses.
package loops

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// An Op is one operation's kernels.
type Op struct {
	cost  int // of a float32 in the widest vectors
	Link  int // its code in a Chain, or 0 if it has none
	tiers tiers
}

const keys = 16

// tiers has plain Go first. Each tier repeats the one below where it has nothing better.
type tiers [len(tierNames)][keys]raw.Kernel

// For returns the best kernel for inputs of type t. For half floats it may be
// nil, and the caller then widens them.
func (op *Op) For(t dtype.DType) raw.Kernel { return op.tiers[level][t%keys] }

// Cost returns the work on an element of type t, beyond its memory traffic; see parallel.Grain.
func (op *Op) Cost(t dtype.DType) int {
	const widest, plainGo = 64, 4 // bytes at a time
	if op.cost == 0 {
		return 0
	}
	return op.cost * max(t.Size(), 4) / 4 * widest / max(VectorBytes(), plainGo)
}

func (op *Op) at(key int) raw.Kernel {
	if uint(key) >= keys {
		return nil
	}
	return op.tiers[level][key]
}

var casts = [keys]*Op{
	dtype.TypeBool: &CastToBool,
	dtype.TypeInt8: &CastToInt8, dtype.TypeInt16: &CastToInt16, dtype.TypeInt32: &CastToInt32, dtype.TypeInt64: &CastToInt64,
	dtype.TypeUint8: &CastToUint8, dtype.TypeUint16: &CastToUint16, dtype.TypeUint32: &CastToUint32, dtype.TypeUint64: &CastToUint64,
	dtype.TypeFloat16: &CastToFloat16, dtype.TypeBFloat16: &CastToBFloat16,
	dtype.TypeFloat32: &CastToFloat32, dtype.TypeFloat64: &CastToFloat64,
	dtype.TypeComplex64: &CastToComplex64, dtype.TypeComplex128: &CastToComplex128,
}

// CastTo returns the conversions to type t. Those from complex to real types are nil.
func CastTo(t dtype.DType) *Op { return casts[t%keys] }

// ToHalf returns the conversion from float32 to a half float. Unlike CastTo, it
// links no others into the program.
func ToHalf(t dtype.DType) raw.Kernel {
	if t == dtype.TypeFloat16 {
		return CastToFloat16.For(dtype.TypeFloat32)
	}
	return CastToBFloat16.For(dtype.TypeFloat32)
}

// FromHalf returns the conversion from a half float to float32.
func FromHalf(t dtype.DType) raw.Kernel { return CastToFloat32.For(t) }

// Where returns the kernel that chooses between elements of size bytes, or nil.
func Where(size int) raw.Kernel { return where.at(sizeKey(size)) }
