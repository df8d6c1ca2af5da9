package algo

import "github.com/ndarray/ndarray/gen/vec"

const zeroDivisor = " An integer divisor of zero is [ErrDivideByZero]."

// refuseZero also leaves to plain Go the 64-bit integers that no float holds.
var refuseZero = refusal{
	On: vec.Integer, Fault: "DivideByZero", Go: "b == 0", Vector: func(x []Vec) Mask { return x[1].Equal(x[1].Const(0)) },
	Wide: func(x []Vec) Mask {
		magnitudes := x[0].Or(x[1])
		if x[0].Type.Is(vec.Signed) {
			magnitudes = x[0].Abs().Or(x[1].Abs())
		}
		return magnitudes.And(magnitudes.As(vec.I64).Const(-0x1p52).As(x[0].Type)).NonZero()
	},
}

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
		case vec.I64, vec.U64: // see refuseZero
			float, whole = vec.F64, a.Type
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
