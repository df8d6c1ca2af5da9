package dtype

import (
	"math"
	"unsafe"
)

// From converts v to T, for generic code in which a literal such as 2 is no
// [Float16]. Floats round to nearest even. Integers truncate and saturate, and
// NaN gives 0.
func From[T Number](v float64) T {
	var result T
	// Of[T] names a type with the same representation as T.
	p := unsafe.Pointer(&result)
	switch Of[T]() {
	case TypeInt8:
		*(*int8)(p) = saturate[int8](v, math.MinInt8, math.MaxInt8)
	case TypeInt16:
		*(*int16)(p) = saturate[int16](v, math.MinInt16, math.MaxInt16)
	case TypeInt32:
		*(*int32)(p) = saturate[int32](v, math.MinInt32, math.MaxInt32)
	case TypeInt64:
		*(*int64)(p) = saturate[int64](v, math.MinInt64, math.MaxInt64)
	case TypeUint8:
		*(*uint8)(p) = saturate[uint8](v, 0, math.MaxUint8)
	case TypeUint16:
		*(*uint16)(p) = saturate[uint16](v, 0, math.MaxUint16)
	case TypeUint32:
		*(*uint32)(p) = saturate[uint32](v, 0, math.MaxUint32)
	case TypeUint64:
		*(*uint64)(p) = saturate[uint64](v, 0, math.MaxUint64)
	case TypeFloat16:
		*(*Float16)(p) = F16(v)
	case TypeBFloat16:
		*(*BFloat16)(p) = BF16(v)
	case TypeFloat32:
		*(*float32)(p) = float32(v)
	case TypeFloat64:
		*(*float64)(p) = v
	case TypeComplex64:
		*(*complex64)(p) = complex(float32(v), 0)
	case TypeComplex128:
		*(*complex128)(p) = complex(v, 0)
	}
	return result
}

// saturate converts v the same way on every CPU, which Go's own conversion does
// only for values in range.
func saturate[T Integer](v float64, lowest, highest T) T {
	switch {
	case v != v:
		return 0
	case v <= float64(lowest):
		return lowest
	case v >= float64(highest):
		return highest
	}
	return T(v)
}
