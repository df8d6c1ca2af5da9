package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

// realAndImaginary returns each part of complex numbers in the lanes of both.
func realAndImaginary(z Vec) (re, im Vec) {
	return z.Rearrange(func(i int) int { return i &^ 1 }), z.Rearrange(func(i int) int { return i | 1 })
}

// realParts returns complex numbers with their imaginary parts cleared.
func realParts(z Vec) Vec {
	return z.And(z.Builder().Table(z.Type, z.Lanes, func(i int) uint64 { return uint64(i&1) - 1 }))
}

func swapParts(z Vec) Vec { return z.Rearrange(func(i int) int { return i ^ 1 }) }

func timesI(z Vec) Vec { return swapParts(z).Xor(signOfPart(z, 0)) }

// signOfPart returns the sign bits of the real (0) or imaginary (1) lanes.
func signOfPart(x Vec, part int) Vec {
	return x.Builder().Table(x.Type, x.Lanes, func(i int) uint64 { return x.Type.SignBit() * uint64(1^i&1^part) })
}

func multiply(t vec.Type, x []Vec) Vec {
	if t.Is(vec.Complex) {
		return complexProduct(x[0], x[1])
	}
	return x[0].Mul(x[1])
}

func complexProduct(a, b Vec) Vec {
	re, im := realAndImaginary(a)
	return re.Mul(b).Add(im.Mul(timesI(b)))
}

// divide is Smith's method for complex numbers, as in Go: dividing through by the
// larger part of b keeps its square from overflowing. Fusing would spoil z/z.
func divide(t vec.Type, x []Vec) Vec {
	a, b := x[0], x[1]
	if !t.Is(vec.Complex) {
		return a.Div(b)
	}
	a, b = a.To(vec.F64), b.To(vec.F64)
	re, im := realAndImaginary(b)
	flat, turned := re.Abs().GreaterEqual(im.Abs()), timesI(a).Neg()
	large, small := flat.Select(re, im), flat.Select(im, re)
	ratio := small.Div(large)
	q := flat.Select(turned, a).Mul(ratio).Add(flat.Select(a, turned)).Div(small.Mul(ratio).Add(large))
	q = q.Var()
	q.Builder().If(q.IsNaN().Any(), func() {
		limit := q.IsNaN().And(swapParts(q).IsNaN()).Select(limitOfQuotient(a, b), q)
		q.Set(re.Equal(re.Const(0)).And(im.Equal(im.Const(0))).Select(a.Mul(withSignOf(re, re.Const(math.Inf(1)))), limit))
	})
	return q
}

// limitOfQuotient returns a/b if one is infinite and the other finite, and otherwise NaN.
func limitOfQuotient(a, b Vec) Vec {
	zero, infinity := a.Const(0), a.Const(math.Inf(1))
	direction := func(z Vec) Vec { return withSignOf(z, z.Abs().Equal(infinity).Ones(z.Type)) }
	isInfinite := func(z Vec) Mask { return z.Abs().Equal(infinity).Or(swapParts(z).Abs().Equal(infinity)) }
	vast := isInfinite(a)
	scale := vast.Xor(isInfinite(b)).Select(vast.Select(infinity, zero), a.Const(math.NaN()))
	a, b = vast.Select(direction(a), a), vast.Select(b, direction(b))
	return complexProduct(a, b.Xor(signOfPart(b, 1))).Mul(scale)
}

func reciprocal(t vec.Type, x []Vec) Vec {
	one := x[0].Const(1)
	if t.Is(vec.Complex) {
		one = realParts(one)
	}
	return divide(t, []Vec{one, x[0]})
}

// ofParts extends a test to complex numbers, given how to join the truths of their parts.
func (f formula) ofParts(join func(truths Vec) Vec) formula {
	eval := f.eval
	f.eval = func(t vec.Type, x []Vec) Vec {
		if t.Is(vec.Complex) {
			return join(eval(t, x))
		}
		return eval(t, x)
	}
	return f
}

func eitherPart(truths Vec) Vec { return truths.As(vec.U16).To(vec.Bool) }

func bothParts(truths Vec) Vec {
	pairs := truths.As(vec.U16)
	return pairs.Equal(pairs.Pattern(0x101)).Ones(vec.Bool)
}
