package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

func constant(v float64) func(Vec) Vec { return func(like Vec) Vec { return like.Const(v) } }

func least(like Vec) Vec {
	bits, _ := like.Type.Limits()
	return like.Pattern(bits)
}

func greatest(like Vec) Vec {
	_, bits := like.Type.Limits()
	return like.Pattern(bits)
}

func nanMaximum(a, b Vec) Vec { return a.Greater(b).Or(b.IsNaN()).Select(a, b) }
func nanMinimum(a, b Vec) Vec { return a.Less(b).Or(b.IsNaN()).Select(a, b) }

var (
	adding        = monoid{constant(0), Vec.Add, true, "S(0)", "a + b"}
	multiplying   = monoid{constant(1), Vec.Mul, false, "S(1)", "a * b"}
	maximising    = monoid{least, maximum, false, "least[S]()", "max(a, b)"}
	minimising    = monoid{greatest, minimum, false, "greatest[S]()", "min(a, b)"}
	nanMaximising = monoid{constant(math.NaN()), nanMaximum, false, "S(math.NaN())", "nanMax(a, b)"}
	nanMinimising = monoid{constant(math.NaN()), nanMinimum, false, "S(math.NaN())", "nanMin(a, b)"}
)

var multiplyingComplex = monoid{
	identity: func(like Vec) Vec { return realParts(like.Const(1)) },
	combine:  complexProduct,
}

// atLeast32 widens integers to where a block of them cannot overflow. The
// engine's blocks hold at most 128 KiB.
func atLeast32(t vec.Type) vec.Type {
	if t.Is(vec.Integer|vec.Boolean) && t.Size < 4 {
		return vec.Type{Kind: t.Working().Kind, Size: 4}
	}
	return t.Working()
}

// widening returns the type function that sends narrow integers to wide.
func widening(wide vec.Type) func(vec.Type) vec.Type {
	return func(t vec.Type) vec.Type {
		if t.Is(vec.Integer|vec.Boolean) && t.Size < 8 {
			return wide
		}
		return t.Working()
	}
}

func always(t vec.Type) func(vec.Type) vec.Type { return func(vec.Type) vec.Type { return t } }

func sumWork(t vec.Type) vec.Type {
	if t.Is(vec.Integer) && t.Size == 4 {
		return vec.I64
	}
	return atLeast32(t)
}

var allFolds = []fold{
	{name: "Sum", doc: "adds; narrow integers in 64 bits.", takes: vec.Element, monoid: adding, onComplex: &adding, work: sumWork, state: widening(vec.I64)},
	{
		name: "Prod", doc: "multiplies; narrow integers as float64, where overflow shows.", takes: native,
		monoid: multiplying, onComplex: &multiplyingComplex, inOrder: true, work: widening(vec.F64), state: widening(vec.F64),
	},
	{name: "Max", doc: "finds the greatest, or NaN.", takes: vec.Real, monoid: maximising},
	{name: "Min", doc: "finds the least, or NaN.", takes: vec.Real, monoid: minimising},
	{name: "NanMax", doc: "finds the greatest that is not NaN.", takes: vec.Float, monoid: nanMaximising},
	{name: "NanMin", doc: "finds the least that is not NaN.", takes: vec.Float, monoid: nanMinimising},
	{
		name: "NanSum", doc: "adds what is not NaN.", takes: vec.Float, monoid: adding, goTerm: "x; if x != x { b = 0 }",
		term: func(x []Vec, _ func() Vec) Vec { return x[0].IsNaN().Select(x[0].Const(0), x[0]) },
	},
	{
		name: "NanCount", doc: "counts what is not NaN, in 64 bits.", takes: vec.Float, monoid: adding, state: always(vec.I64),
		goTerm: "S(OneIf(x == x))", term: func(x []Vec, _ func() Vec) Vec { return x[0].Equal(x[0]).Ones(x[0].Type.Int()) },
	},
	{
		name: "Dot", doc: "adds the products of two inputs; integers wrap.", takes: ordered, inputs: 2, monoid: adding,
		goTerm: "S(x * y)", term: func(x []Vec, _ func() Vec) Vec { return x[0].Mul(x[1]) },
	},
	moments,
	{
		name: "Locate", doc: "finds the first element that is NaN or equals a parameter.", takes: ordered, params: 1,
		monoid: minimising, work: atLeast32, state: always(vec.I64), located: true,
		goTerm: "greatest[S](); if x == y || x != x { b = S(l.first + i) }",
		term: func(x []Vec, position func() Vec) Vec {
			at := position()
			return isSought(x).Select(at, greatest(at))
		},
	},
}

func isSought(x []Vec) Mask {
	if x[0].Type.Is(vec.Float) {
		return x[0].Equal(x[1]).Or(x[0].IsNaN())
	}
	return x[0].Equal(x[1])
}

func folds() Family {
	f := elementwiseFamily("fold", []Elementwise{
		{Name: "NanMaximum", Go: goForms{vec.Float: "nanMax(a, b)"}, Vector: binary(nanMaximum)},
		{Name: "NanMinimum", Go: goForms{vec.Float: "nanMin(a, b)"}, Vector: binary(nanMinimum)},
	})
	for _, fold := range allFolds {
		fold.addTo(&f)
	}
	f.Tables = append(f.Tables, stateTables()...)
	return f
}
