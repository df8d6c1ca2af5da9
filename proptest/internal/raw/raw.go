// Package raw converts between reference values and the bytes of elements, in
// Go's memory or on the wire.
package raw

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Bytes returns the memory of a slice. T must hold no pointers, and only bytes
// that are valid for T may be stored.
func Bytes[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}

// Encode stores values as elements of type t in dst.
func Encode(dst []byte, order binary.ByteOrder, t naive.Type, values []naive.Value) {
	part, size := t.Part(), t.Part().Bytes()
	for _, v := range values {
		put(dst, order, size, toBits(part, v.Int, v.Re))
		if dst = dst[size:]; part != t {
			put(dst, order, size, toBits(part, 0, v.Im))
			dst = dst[size:]
		}
	}
}

// Decode returns the elements of type t in src.
func Decode(src []byte, order binary.ByteOrder, t naive.Type) []naive.Value {
	part, size := t.Part(), t.Part().Bytes()
	values := make([]naive.Value, len(src)/t.Bytes())
	for i := range values {
		values[i] = fromBits(part, get(src, order, size))
		if src = src[size:]; part != t {
			values[i].Im = fromBits(part, get(src, order, size)).Re
			src = src[size:]
		}
	}
	return values
}

func toBits(t naive.Type, i int64, x float64) uint64 {
	switch t {
	case naive.Float16:
		return uint64(dtype.F16From32(float32(x)).Bits())
	case naive.BFloat16:
		return uint64(dtype.BF16From32(float32(x)).Bits())
	case naive.Float32:
		return uint64(math.Float32bits(float32(x)))
	case naive.Float64:
		return math.Float64bits(x)
	default:
		return uint64(i)
	}
}

func fromBits(t naive.Type, bits uint64) naive.Value {
	switch t {
	case naive.Float16:
		return naive.Value{Re: dtype.F16FromBits(uint16(bits)).Float64()}
	case naive.BFloat16:
		return naive.Value{Re: dtype.BF16FromBits(uint16(bits)).Float64()}
	case naive.Float32:
		return naive.Value{Re: float64(math.Float32frombits(uint32(bits)))}
	case naive.Float64:
		return naive.Value{Re: math.Float64frombits(bits)}
	case naive.Bool: // kept whole, so that a byte other than 0 or 1 is seen to be wrong
		return naive.Value{Int: int64(bits)}
	default:
		return t.Fit(naive.Value{Int: int64(bits)})
	}
}

func put(dst []byte, order binary.ByteOrder, size int, bits uint64) {
	switch size {
	case 1:
		dst[0] = byte(bits)
	case 2:
		order.PutUint16(dst, uint16(bits))
	case 4:
		order.PutUint32(dst, uint32(bits))
	default:
		order.PutUint64(dst, bits)
	}
}

func get(src []byte, order binary.ByteOrder, size int) uint64 {
	switch size {
	case 1:
		return uint64(src[0])
	case 2:
		return uint64(order.Uint16(src))
	case 4:
		return uint64(order.Uint32(src))
	default:
		return order.Uint64(src)
	}
}
