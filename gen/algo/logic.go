package algo

import "github.com/ndarray/ndarray/gen/vec"

const longShift = " A count that is negative, or at least the width, shifts every bit out."

var logic = []Elementwise{
	{Name: "LogicalAnd", Doc: "a && b.", Go: goForms{vec.Boolean: "a && b"}, Vector: binary(onBools(Vec.And))},
	{Name: "LogicalOr", Doc: "a || b.", Go: goForms{vec.Boolean: "a || b"}, Vector: binary(onBools(Vec.Or))},
	{Name: "LogicalXor", Doc: "a != b.", Go: goForms{vec.Boolean: "a != b"}, Vector: binary(onBools(Vec.Xor))},
	{
		Name: "LogicalNot", Doc: "!a.", Go: goForms{vec.Boolean: "!a"},
		Vector: unary(func(a Vec) Vec { return a.Xor(a.Const(1)).As(vec.Bool) }),
	},
	{Name: "BitwiseAnd", Doc: "a & b.", Scalar: true, Go: goForms{vec.Integer: "a & b"}, Vector: binary(Vec.And)},
	{Name: "BitwiseOr", Doc: "a | b.", Scalar: true, Go: goForms{vec.Integer: "a | b"}, Vector: binary(Vec.Or)},
	{Name: "BitwiseXor", Doc: "a ^ b.", Scalar: true, Go: goForms{vec.Integer: "a ^ b"}, Vector: binary(Vec.Xor)},
	{Name: "BitwiseInvert", Doc: "^a.", Go: goForms{vec.Integer: "^a"}, Vector: unary(Vec.Not)},
	{
		Name: "BitwiseLeftShift", Doc: "a << b." + longShift, Scalar: true,
		Go: goForms{vec.Integer: "a << uint64(b)"}, Vector: binary(func(a, b Vec) Vec { return a.ShlBy(shiftCount(b)) }),
	},
	{
		Name: "BitwiseRightShift", Doc: "a >> b, which keeps the sign." + longShift, Scalar: true,
		Go: goForms{vec.Integer: "a >> uint64(b)"}, Vector: binary(func(a, b Vec) Vec { return a.ShrBy(shiftCount(b)) }),
	},
}

// onBools spares the result the test against zero that makes a byte a bool.
func onBools(f func(a, b Vec) Vec) func(a, b Vec) Vec {
	return func(a, b Vec) Vec { return f(a, b).As(vec.Bool) }
}

func shiftCount(b Vec) Vec {
	u := b.As(b.Type.Uint())
	return u.Min(u.Const(float64(b.Type.Bits()))).As(b.Type)
}

func rounded(name, doc, function string, mode vec.Rounding) Elementwise {
	return Elementwise{
		Name: name, Doc: "a rounded " + doc + ". Integers stay as they are.", On: vec.Real,
		Go: goForms{vec.Integer: "a", vec.Float: "T(math." + function + "(float64(a)))"},
		Vector: unary(func(a Vec) Vec {
			if a.Type.Is(vec.Integer) {
				return a
			}
			return a.Round(mode)
		}),
	}
}

var rounding = []Elementwise{
	rounded("Floor", "down", "Floor", vec.Down),
	rounded("Ceil", "up", "Ceil", vec.Up),
	rounded("Trunc", "toward zero", "Trunc", vec.ToZero),
	rounded("Round", "to the nearest whole number, and to the even one on a tie", "RoundToEven", vec.ToEven),
}
