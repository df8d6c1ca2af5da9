package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

func comparison(name, operator string, kinds vec.Kind, f formula) Elementwise {
	return Elementwise{
		Name: name, Doc: "a " + operator + " b.", Scalar: true,
		Go: goForms{kinds: "a " + operator + " b"}, Vector: f, On: vec.Element,
	}
}

var comparisons = []Elementwise{
	comparison("Equal", "==", native|vec.Boolean, relation(Vec.Equal).ofParts(bothParts)),
	comparison("NotEqual", "!=", native|vec.Boolean, relation(Vec.NotEqual).ofParts(eitherPart)),
	comparison("Less", "<", ordered, relation(Vec.Less)),
	comparison("LessEqual", "<=", ordered, relation(Vec.LessEqual)),
	comparison("Greater", ">", ordered, relation(Vec.Greater)),
	comparison("GreaterEqual", ">=", ordered, relation(Vec.GreaterEqual)),
	{
		Name: "IsNaN", Doc: "whether a, or either part of it, is NaN.",
		Go: goForms{native: "a != a"}, Vector: predicate(Vec.IsNaN).ofParts(eitherPart), On: vec.Inexact,
	},
	{
		Name: "IsInf", Doc: "whether a, or either part of it, is infinite.",
		Go:     goForms{ordered: "math.IsInf(float64(a), 0)", vec.Complex: "cmplx.IsInf(complex128(a))"},
		Vector: predicate(func(a Vec) Mask { return a.Abs().Equal(a.Const(math.Inf(1))) }).ofParts(eitherPart), On: vec.Inexact,
	},
	{
		Name: "IsFinite", Doc: "whether a is neither NaN nor infinite.",
		Go: goForms{native: "a-a == 0"}, Vector: predicate(isFinite).ofParts(bothParts), On: vec.Inexact,
	},
	{
		Name: "SignBit", Doc: "whether the sign bit of a is set, as it is in -0.",
		Go: goForms{vec.Float: "math.Signbit(float64(a))"}, Vector: predicate(Vec.IsNegative),
	},
	{
		// Near is the last step of IsClose.
		Name: "Near", Args: "a, b, slack",
		Go: goForms{vec.Float: "a == b || b-b == 0 && max(a-b, b-a) <= slack"},
		Vector: formula{3, true, func(_ vec.Type, x []Vec) Vec {
			a, b, slack := x[0], x[1], x[2]
			return a.Equal(b).Or(isFinite(b).And(a.Sub(b).Abs().LessEqual(slack))).Ones(vec.Bool)
		}},
	},
}

func isFinite(a Vec) Mask { return a.Abs().Less(a.Const(math.Inf(1))) }
