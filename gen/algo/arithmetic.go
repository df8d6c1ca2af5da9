package algo

import "github.com/ndarray/ndarray/gen/vec"

var arithmetic = []Elementwise{
	{
		Name: "Add", Doc: "a + b. Integers wrap.", Scalar: true,
		Go: goForms{native: "a + b"}, Vector: binary(Vec.Add), On: vec.Number,
	},
	{
		Name: "Sub", Doc: "a - b. Integers wrap.", Scalar: true,
		Go: goForms{native: "a - b"}, Vector: binary(Vec.Sub), On: vec.Number,
	},
	{
		Name: "Mul", Doc: "a * b. Integers wrap.", Scalar: true,
		Go: goForms{native: "a * b"}, Vector: formula{Arity: 2, eval: multiply}, On: vec.Number,
	},
	{
		Name: "Square", Doc: "a * a. Integers wrap.",
		Go:     goForms{native: "a * a"},
		Vector: formula{Arity: 1, eval: func(t vec.Type, x []Vec) Vec { return multiply(t, []Vec{x[0], x[0]}) }}, On: vec.Number,
	},
	{
		Name: "Negative", Doc: "-a. Integers wrap.",
		Go: goForms{native: "-a"}, Vector: unary(Vec.Neg), On: vec.Number,
	},
	{
		Name: "Positive", Doc: "a itself.",
		Go: goForms{native: "a"}, Vector: unary(same), On: native,
	},
	{
		Name: "Abs", Doc: "the magnitude of a. The least signed integer stays as it is. For complex numbers, see [Magnitude].",
		On:     vec.Real,
		Go:     goForms{vec.Signed: "max(a, -a)", vec.Unsigned: "a", vec.Float: "T(math.Abs(float64(a)))"},
		Vector: unary(Vec.Abs),
	},
	{
		Name: "Sign", Doc: "-1, 0 or 1 as a is negative, zero or positive. NaN stays, and a complex number is divided by its magnitude.",
		Go: goForms{ordered: "sign(a)", vec.Complex: "T(direction(complex128(a)))"}, Vector: unary(sign),
	},
	{
		Name: "CopySign", Doc: "the magnitude of a with the sign of b.",
		Go:     goForms{vec.Float: "T(math.Copysign(float64(a), float64(b)))"},
		Vector: binary(func(a, b Vec) Vec { return withSignOf(b, a.Abs()) }), On: vec.Floats,
	},
	{
		Name: "NextAfter", Doc: "the number next to a in the direction of b.",
		Go:     goForms{vec.Float: "nextAfter(a, b)", vec.Halves: "nextAfterHalf(a, b)"},
		Vector: formula{Arity: 2, eval: nextAfter}, On: vec.Floats,
	},
	{
		Name: "Maximum", Doc: "the greater of a and b, or NaN if either is.", Scalar: true,
		Go: goForms{ordered: "max(a, b)"}, Vector: binary(maximum), On: vec.Real,
	},
	{
		Name: "Minimum", Doc: "the lesser of a and b, or NaN if either is.", Scalar: true,
		Go: goForms{ordered: "min(a, b)"}, Vector: binary(minimum), On: vec.Real,
	},
	{
		Name: "Clip", Doc: "min(max(a, low), high), or NaN if any is.", Args: "a, low, high", Scalar: true, On: vec.Real,
		Go:     goForms{ordered: "min(max(a, low), high)"},
		Vector: ternary(func(a, low, high Vec) Vec { return minimum(maximum(a, low), high) }),
	},
	{
		Name: "Conj", Doc: "the complex conjugate.",
		Go: goForms{vec.Complex: "T(cmplx.Conj(complex128(a)))"}, On: vec.Complex,
		Vector: unary(func(a Vec) Vec { return a.Xor(signOfPart(a, 1)) }),
	},
}

func sign(a Vec) Vec {
	if a.Type.Is(vec.Unsigned) {
		return a.Min(a.Const(1))
	} else if a.Type.Is(vec.Signed) {
		return a.Clamp(-1, 1)
	}
	zero := a.Const(0)
	return a.Greater(zero).Select(a.Const(1), a.Less(zero).Select(a.Const(-1), a.Abs()))
}

// nextAfter steps the bits of type t, which a half float has been widened from.
func nextAfter(t vec.Type, x []Vec) Vec {
	a, b, zero := x[0], x[1], x[0].Const(0)
	from := a.Equal(zero).Select(b.SignBit(), a).To(t).As(t.Int())
	inward := a.NonZero().And(a.Less(b).Xor(a.Greater(zero)))
	next := from.Add(inward.Select(from.Const(-1), from.Const(1))).As(t).To(a.Type)
	return a.IsNaN().Or(b.IsNaN()).Select(a.Add(b), a.Equal(b).Select(b, next))
}

func maximum(a, b Vec) Vec { return keepNaN(a, a.Max(b)) }
func minimum(a, b Vec) Vec { return keepNaN(a, a.Min(b)) }

// keepNaN returns a where it is NaN, and otherwise result.
func keepNaN(a, result Vec) Vec {
	if !a.Type.Is(vec.Float) {
		return result
	}
	return a.IsNaN().Select(a, result)
}
