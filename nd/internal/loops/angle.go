package loops

import (
	"math"
	"math/bits"
)

// ofAnyAngle returns a periodic function of x: by ordinary below limit, and
// otherwise by Payne and Hanek's reduction, which multiplies x by just the bits
// of 2/π that decide the quadrant and the rest.
func ofAnyAngle(x, limit float64, ordinary func(float64) float64, reduced func(quarters, high, low float64) float64) float64 {
	if math.Abs(x) < limit || x-x != 0 {
		return ordinary(x)
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	significand := uint64(fraction * (1 << 53))
	// Earlier bits would only add whole turns.
	first := exponent - 53 - 2 + 64
	word := func(n int) uint64 { return twoOverPi[first/64+n]<<(first%64) | twoOverPi[first/64+n+1]>>(64-first%64) }
	carried, bottom := bits.Mul64(significand, word(2))
	top, middle := bits.Mul64(significand, word(1))
	middle, carry := bits.Add64(middle, carried, 0)
	top += significand*word(0) + carry

	// The top two bits count quarters. Read with a sign, the others are the way to the nearest.
	quarters := float64((top + 1<<61) >> 62)
	top, middle = top<<2|middle>>62, middle<<2|bottom>>62
	const chunk = 1<<43 - 1
	upper, lower := float64(int64(top)>>22)*0x1p-42, float64((top<<21|middle>>43)&chunk)*0x1p-85
	part := upper + lower
	rest := upper - part + lower + float64(middle&chunk)*0x1p-128

	const quarter, beyondQuarter = math.Pi / 2, math.Pi/2 - 0x1.921fb54442d18p0
	high := float64(part * quarter)
	low := math.FMA(part, quarter, -high) + math.FMA(part, beyondQuarter, rest*quarter)
	sign := math.Copysign(1, x)
	return reduced(0x1.8p52+sign*quarters, sign*high, sign*low)
}
