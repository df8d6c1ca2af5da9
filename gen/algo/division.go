package algo

import "github.com/ndarray/ndarray/gen/vec"

const zeroDivisor = " An integer divisor of zero is [ErrDivideByZero]."

var refuseZero = refusal{vec.Integer, "DivideByZero", "b == 0", func(x []Vec) Mask { return x[1].Equal(x[1].Const(0)) }}

var division = []Elementwise{
	{
		Name: "Div", Doc: "a / b. For integers, see [FloorDiv] and [Quo].", Scalar: true,
		Go: goForms{vec.Float | vec.Complex: "a / b"}, Vector: binary(Vec.Div), On: vec.Floats, Cost: 4,
	},
	{
		Name: "Reciprocal", Doc: "1 / a.",
		Go: goForms{vec.Float | vec.Complex: "1 / a"}, Vector: unary(func(a Vec) Vec { return a.Const(1).Div(a) }), Cost: 4,
	},
	{
		Name: "Quo", Doc: "a / b, rounded toward zero as in Go." + zeroDivisor, Scalar: true,
		Go: goForms{vec.Integer: "a / b"}, Vector: binary(quotient(vec.ToZero)), Refuse: refuseZero, Cost: 16,
	},
	{
		Name: "Rem", Doc: "a % b, which has the sign of a as in Go." + zeroDivisor, Scalar: true,
		Go: goForms{vec.Integer: "a % b"}, Vector: binary(remainder(vec.ToZero)), Refuse: refuseZero, Cost: 16,
	},
	{
		Name: "FloorDiv", Doc: "a / b, rounded down as in NumPy." + zeroDivisor, Scalar: true,
		Go:     goForms{vec.Integer: "floorDiv(a, b)", vec.Float: "floorDivFloat(a, b)"},
		Vector: binary(quotient(vec.Down)), On: vec.Integer, Refuse: refuseZero, Cost: 16,
	},
	{
		Name: "Mod", Doc: "the remainder of [FloorDiv], which has the sign of b." + zeroDivisor, Scalar: true,
		Go:     goForms{vec.Integer: "mod(a, b)", vec.Float: "modFloat(a, b)"},
		Vector: binary(remainder(vec.Down)), On: vec.Integer, Refuse: refuseZero, Cost: 16,
	},
}

// quotient divides integers as floats that are wide enough for the rounded
// quotient never to reach the next whole number.
func quotient(mode vec.Rounding) func(a, b Vec) Vec {
	return func(a, b Vec) Vec {
		float, whole := vec.F32, vec.I32
		switch a.Type {
		case vec.I32:
			float = vec.F64
		case vec.U32:
			float, whole = vec.F64, vec.U32
		case vec.I64, vec.U64:
			vec.Unsupported("no float holds 64 bits")
		}
		q := a.To(float).Div(b.To(float))
		if mode == vec.Down && a.Type.Is(vec.Signed) {
			q = q.Round(mode)
		}
		// Only the least int32 over -1 is out of range, and it wraps to itself:
		// x86 converts it so, and others go through 64 bits.
		return q.Truncate(whole).To(a.Type)
	}
}

func remainder(mode vec.Rounding) func(a, b Vec) Vec {
	return func(a, b Vec) Vec { return a.Sub(quotient(mode)(a, b).Mul(b)) }
}
