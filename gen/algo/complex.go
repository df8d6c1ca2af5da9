package algo

import "github.com/ndarray/ndarray/gen/vec"

// realAndImaginary returns each part of complex numbers in the lanes of both.
func realAndImaginary(z Vec) (re, im Vec) {
	return z.Rearrange(func(i int) int { return i &^ 1 }), z.Rearrange(func(i int) int { return i | 1 })
}

// realParts returns complex numbers with their imaginary parts cleared.
func realParts(z Vec) Vec {
	return z.And(z.Builder().Table(z.Type, z.Lanes, func(i int) uint64 { return uint64(i&1) - 1 }))
}

func timesI(z Vec) Vec { return z.Rearrange(func(i int) int { return i ^ 1 }).Xor(signOfPart(z, 0)) }

// signOfPart returns the sign bits of the real (0) or imaginary (1) lanes.
func signOfPart(x Vec, part int) Vec {
	return x.Builder().Table(x.Type, x.Lanes, func(i int) uint64 { return x.Type.SignBit() * uint64(1^i&1^part) })
}

func multiply(t vec.Type, x []Vec) Vec {
	a, b := x[0], x[1]
	if !t.Is(vec.Complex) {
		return a.Mul(b)
	}
	re, im := realAndImaginary(a)
	return re.Mul(b).Add(im.Mul(timesI(b)))
}

// divide is Smith's method for complex numbers: dividing through by the larger
// part of b keeps its square from overflowing.
func divide(t vec.Type, x []Vec) Vec {
	a, b := x[0], x[1]
	if !t.Is(vec.Complex) {
		return a.Div(b)
	}
	a, b = a.To(vec.F64), b.To(vec.F64) // as Go does
	re, im := realAndImaginary(b)
	flat, turned := re.Abs().GreaterEqual(im.Abs()), timesI(a).Neg()
	large, small := flat.Select(re, im), flat.Select(im, re)
	// Two infinities have no ratio, and two zeros leave each part of a to overflow.
	ratio := large.Abs().Equal(small.Abs()).Select(withSignOf(re.Xor(im), a.Const(1)), small.Div(large))
	above := flat.Select(turned, a).MulAdd(ratio, flat.Select(a, turned))
	return large.NonZero().Select(above, a).Div(small.MulAdd(ratio, large))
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
