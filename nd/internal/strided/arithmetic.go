package strided

import (
	"math"
	"math/bits"
)

// Mul multiplies two numbers that are not negative, and reports whether the
// product fits in an int.
func Mul(a, b int) (product int, ok bool) {
	high, low := bits.Mul(uint(a), uint(b))
	return int(low), high == 0 && low <= math.MaxInt
}

// MulOrMax is Mul for costs and limits, where the largest int will do for an overflow.
func MulOrMax(a, b int) int {
	if product, ok := Mul(a, b); ok {
		return product
	}
	return math.MaxInt
}

// Product multiplies lengths that are known not to overflow.
func Product(lengths []int) int {
	p := 1
	for _, n := range lengths {
		p *= n
	}
	return p
}

// CeilDiv returns how many pieces of length b cover a, which is at least 1.
func CeilDiv(a, b int) int { return (a-1)/b + 1 }

// RoundUp returns the least multiple that is n or more.
func RoundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Abs returns the magnitude of a stride.
func Abs(stride int) int { return max(stride, -stride) }
