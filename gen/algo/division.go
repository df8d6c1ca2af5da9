package algo

import "github.com/ndarray/ndarray/gen/vec"

const zeroDivisor = " An integer divisor of zero is [ErrDivideByZero]."

var refuseZero = refusal{vec.Integer, "DivideByZero", "b == 0", func(x []Vec) Mask { return x[1].Equal(x[1].Const(0)) }}

// inexactQuotient finds the input whose whole quotient a float may miss. It is
// nil for the types that have none.
func inexactQuotient(t vec.Type) func(x []Vec) Mask {
	switch {
	case t.Is(vec.Float):
		return func(x []Vec) Mask {
			q := x[0].Div(x[1]).Abs()
			return q.Less(q.Const(byType(q, 0x1p21, 0x1p50))).And(isFinite(x[1])).And(isFinite(x[0].Add(x[0]))).Not()
		}
	case t.Size == 8:
		return func(x []Vec) Mask {
			bits := x[0].Or(x[1])
			if t.Is(vec.Signed) {
				bits = x[0].Abs().Or(x[1].Abs())
			}
			return bits.And(bits.As(vec.I64).Const(-0x1p52).As(t)).NonZero().Or(refuseZero.Vector(x))
		}
	}
	return nil
}

// floorDivide returns the floor of a/b and what is left. A quotient that was
// rounded up to a whole number shows as a remainder of the wrong sign.
func floorDivide(a, b Vec) (q, r Vec) {
	zero := a.Const(0)
	q = a.Div(b).Round(vec.Down)
	r = q.Neg().MulAdd(b, a)
	over := withSignOf(b, a.Const(1)).Mul(r).Less(zero)
	return over.Select(q.Sub(a.Const(1)), q), withSignOf(b, over.Select(r.Add(b), r).Abs())
}

var division = []Elementwise{
	{
		Name: "Div", Doc: "a / b. For integers, see [FloorDiv] and [Quo].", Scalar: true,
		Go: goForms{vec.Float | vec.Complex: "a / b"}, Vector: formula{Arity: 2, eval: divide}, On: vec.Inexact, Branches: vec.Complex, Cost: 4,
	},
	{
		Name: "Reciprocal", Doc: "1 / a.",
		Go: goForms{vec.Float | vec.Complex: "1 / a"}, Vector: formula{Arity: 1, eval: reciprocal}, On: vec.Float | vec.Complex, Branches: vec.Complex, Cost: 4,
	},
	{
		Name: "Quo", Doc: "a / b, rounded toward zero as in Go." + zeroDivisor, Scalar: true,
		Go: goForms{vec.Integer: "a / b"}, Vector: binary(quotient(vec.ToZero)), ByScalar: quotientBy(vec.ToZero),
		Refuse: refuseZero, Leaves: inexactQuotient, Cost: 16,
	},
	{
		Name: "Rem", Doc: "a % b, which has the sign of a as in Go." + zeroDivisor, Scalar: true,
		Go: goForms{vec.Integer: "a % b"}, Vector: binary(remainder(vec.ToZero)), ByScalar: remainderBy(vec.ToZero),
		Refuse: refuseZero, Leaves: inexactQuotient, Cost: 16,
	},
	{
		Name: "FloorDiv", Doc: "a / b, rounded down as in NumPy." + zeroDivisor, Scalar: true,
		Go:     goForms{vec.Integer: "floorDiv(a, b)", vec.Float: "floorDivFloat(a, b)"},
		Vector: binary(quotient(vec.Down)), ByScalar: quotientBy(vec.Down),
		Refuse: refuseZero, Leaves: inexactQuotient, Cost: 16,
	},
	{
		Name: "Mod", Doc: "the remainder of [FloorDiv], which has the sign of b." + zeroDivisor, Scalar: true,
		Go:     goForms{vec.Integer: "mod(a, b)", vec.Float: "modFloat(a, b)"},
		Vector: binary(remainder(vec.Down)), ByScalar: remainderBy(vec.Down),
		Refuse: refuseZero, Leaves: inexactQuotient, Cost: 16,
	},
}

// quotient divides integers as floats that are wide enough for the rounded
// quotient never to reach the next whole number.
func quotient(mode vec.Rounding) func(a, b Vec) Vec {
	return func(a, b Vec) Vec {
		if a.Type.Is(vec.Float) {
			q, _ := floorDivide(a, b)
			return q
		}
		return wholeQuotient(asWideFloat(a).Div(asWideFloat(b)), mode, a.Type)
	}
}

// asWideFloat has bits to spare for any integer, apart from those of inexactQuotient.
func asWideFloat(x Vec) Vec {
	if x.Type.Size < 4 {
		return x.To(vec.F32)
	}
	return x.To(vec.F64)
}

func wholeQuotient(q Vec, mode vec.Rounding, t vec.Type) Vec {
	if mode == vec.Down && t.Is(vec.Signed) {
		q = q.Round(mode)
	}
	// Only the least int32 over -1 is out of range, and it wraps to itself:
	// x86 converts it so, and others go through 64 bits.
	if t.Size < 4 {
		return q.Truncate(vec.I32).To(t)
	}
	return q.Truncate(t)
}

// quotientBy multiplies by the reciprocal. A true quotient is a multiple of 1/b, so
// a nudge of less than that keeps a whole one from falling short, and carries no other over.
func quotientBy(mode vec.Rounding) func(b Vec) func(a Vec) Vec {
	return func(b Vec) func(a Vec) Vec {
		divisor := asWideFloat(b)
		if mode == vec.ToZero { // away from zero, by a few last places
			inverse := divisor.Const(1 + byType(divisor, 0x1p-20, 0x1p-40)).Div(divisor)
			return func(a Vec) Vec { return wholeQuotient(asWideFloat(a).Mul(inverse), mode, a.Type) }
		}
		inverse := divisor.Const(1).Div(divisor)
		nudge := inverse.Abs().Mul(inverse.Const(0.5))
		return func(a Vec) Vec { return wholeQuotient(asWideFloat(a).MulAdd(inverse, nudge), mode, a.Type) }
	}
}

func remainderBy(mode vec.Rounding) func(b Vec) func(a Vec) Vec {
	return func(b Vec) func(a Vec) Vec {
		quotient := quotientBy(mode)(b)
		return func(a Vec) Vec { return a.Sub(quotient(a).Mul(b)) }
	}
}

func remainder(mode vec.Rounding) func(a, b Vec) Vec {
	return func(a, b Vec) Vec {
		if a.Type.Is(vec.Float) {
			_, r := floorDivide(a, b)
			return r
		}
		return a.Sub(quotient(mode)(a, b).Mul(b))
	}
}
