package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

// Overflow, subnormal numbers and NaN take a third of the steps of an exponential
// or a logarithm, and most input has none. So kernels first check for that.

// An interval says which x are ordinary: those whose measure is from low up to
// high. Neither bound is negative, and as a float64 its low 32 bits are zero.
type interval func(x Vec) (measure Vec, low, high float64)

// moderate numbers have exponentials that are normal.
func moderate(x Vec) (measure Vec, low, high float64) { return x.Abs(), 0, byType(x, 86.0, 707.0) }

func positiveNormal(x Vec) (measure Vec, low, high float64) {
	return x, x.Type.LeastNormal(), math.Inf(1)
}

func aboveMinusOne(x Vec) (measure Vec, low, high float64) { return positiveNormal(x.Add(x.Const(1))) }

func (e Elementwise) usually(in interval) Elementwise {
	e.Ordinary = in
	return e
}

// misses returns the test that some lane of n vectors is outside the interval.
// It compares bits, as one unsigned distance, so that NaN and signs count too.
func (in interval) misses(n int, load func(i int) Vec) vec.Test {
	var last Vec
	farthest := tree(n, func(i int) Vec {
		x, low, high := in(load(i))
		last = x.Pattern(x.Type.Encode(high) - x.Type.Encode(low) - 1).As(vec.U32)
		if low == 0 {
			return x.As(vec.U32)
		}
		return x.As(vec.U32).Sub(x.Const(low).As(vec.U32))
	}, Vec.Max)
	return farthest.Greater(last).Any()
}
