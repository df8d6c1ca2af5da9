package loops

import "github.com/ndarray/ndarray/nd/dtype"

// The sets of types that share a plain loop. Named types use the loops of their
// underlying ones.
type (
	boolean  interface{ bool }
	signed   interface{ int8 | int16 | int32 | int64 }
	unsigned interface {
		uint8 | uint16 | uint32 | uint64
	}
	integer      interface{ signed | unsigned }
	float        interface{ float32 | float64 }
	complexFloat interface{ complex64 | complex128 }
	ordered      interface{ integer | float }
	inexact      interface{ float | complexFloat }
	number       interface{ ordered | complexFloat }
	element      interface{ number | boolean }
	half         interface {
		dtype.Float16 | dtype.BFloat16
		Float32() float32
		Bits() uint16
	}
)
