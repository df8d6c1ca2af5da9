package dtype

import (
	"math"
	"strconv"

	"github.com/x448/float16"
)

// Float16 is an IEEE 754 half-precision number: 5 exponent bits and 10 of
// fraction. It is a struct so that + cannot add bit patterns; == does compare
// them, so compare Float32 values where NaN or -0 may occur.
type Float16 struct{ bits uint16 }

// F16 returns the Float16 nearest to v, ties to even.
func F16(v float64) Float16 { return F16From32(roundToOdd(v)) }

// F16From32 returns the Float16 nearest to v, ties to even.
func F16From32(v float32) Float16 { return Float16{float16.Fromfloat32(v).Bits()} }

// F16FromBits returns the Float16 with the given bit pattern.
func F16FromBits(bits uint16) Float16 { return Float16{bits} }

// Bits returns the bit pattern of h.
func (h Float16) Bits() uint16 { return h.bits }

// Float32 returns h exactly.
func (h Float16) Float32() float32 { return float16.Frombits(h.bits).Float32() }

// Float64 returns h exactly.
func (h Float16) Float64() float64 { return float64(h.Float32()) }

// String returns the shortest decimal that [F16] turns back into h.
func (h Float16) String() string {
	return shortest(h.Float64(), func(v float64) bool { return F16(v) == h })
}

// BFloat16 is the upper half of a float32: 8 exponent bits and 7 of fraction.
// As with [Float16], == compares bit patterns.
type BFloat16 struct{ bits uint16 }

// BF16 returns the BFloat16 nearest to v, ties to even.
func BF16(v float64) BFloat16 { return BF16From32(roundToOdd(v)) }

// BF16From32 returns the BFloat16 nearest to v, ties to even.
func BF16From32(v float32) BFloat16 {
	const quiet = 0x40
	bits := math.Float32bits(v)
	if v != v { // rounding could carry a NaN into infinity
		return BFloat16{uint16(bits>>16) | quiet}
	}
	return BFloat16{uint16((bits + 0x7fff + bits>>16&1) >> 16)}
}

// BF16FromBits returns the BFloat16 with the given bit pattern.
func BF16FromBits(bits uint16) BFloat16 { return BFloat16{bits} }

// Bits returns the bit pattern of h.
func (h BFloat16) Bits() uint16 { return h.bits }

// Float32 returns h exactly.
func (h BFloat16) Float32() float32 { return math.Float32frombits(uint32(h.bits) << 16) }

// Float64 returns h exactly.
func (h BFloat16) Float64() float64 { return float64(h.Float32()) }

// String returns the shortest decimal that [BF16] turns back into h.
func (h BFloat16) String() string {
	return shortest(h.Float64(), func(v float64) bool { return BF16(v) == h })
}

// roundToOdd narrows v to whichever neighbouring float32 has an odd last bit,
// unless v is a float32 already. That bit remembers that something was lost, so
// a second rounding to 16 bits gives what a single one would.
func roundToOdd(v float64) float32 {
	nearest := float32(v)
	if float64(nearest) == v || v != v {
		return nearest
	}
	bits := math.Float32bits(nearest)
	if math.Abs(float64(nearest)) > math.Abs(v) {
		bits--
	}
	return math.Float32frombits(bits | 1)
}

// shortest formats v with the fewest digits that identify it.
func shortest(v float64, identifies func(float64) bool) string {
	const mostDigits = 5 // enough for every 16-bit float
	for digits := 1; digits <= mostDigits; digits++ {
		// Below a power of two floats lie twice as close, so the nearest decimal
		// may miss where the next one up hits.
		for _, near := range [...]float64{v, v * (1 + 0x1p-11), v * (1 + 0x1p-8)} {
			decimal, err := strconv.ParseFloat(strconv.FormatFloat(near, 'e', digits-1, 64), 64)
			if err == nil && identifies(decimal) {
				return strconv.FormatFloat(decimal, 'g', -1, 64)
			}
		}
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}
