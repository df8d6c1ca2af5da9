package nd_test

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

func whereRows[T any]() []property {
	return []property{
		row[T](naive.Named("where"),
			func(t *proptest.Trial) {
				trialResult(t, nd.Where(trialInput[bool](t, 2), trialInput[T](t, 0), trialInput[T](t, 1)))
			},
			func(t *proptest.Trial) {
				nd.WhereInto(trialOutput[T](t), trialInput[bool](t, 2), trialInput[T](t, 0), trialInput[T](t, 1))
			}),
	}
}

func equalityRows[T dtype.Element]() []property {
	return []property{
		binaryRow("equal", nd.Equal[T], nd.EqualInto[T]),
		scalarRow("equal", nd.EqualScalar[T], nd.EqualScalarInto[T]),
		binaryRow("not_equal", nd.NotEqual[T], nd.NotEqualInto[T]),
		scalarRow("not_equal", nd.NotEqualScalar[T], nd.NotEqualScalarInto[T]),
	}
}

func logicalRows[T ~bool]() []property {
	return []property{
		binaryRow("logical_and", nd.LogicalAnd[T], nd.LogicalAndInto[T]),
		binaryRow("logical_or", nd.LogicalOr[T], nd.LogicalOrInto[T]),
		binaryRow("logical_xor", nd.LogicalXor[T], nd.LogicalXorInto[T]),
		unaryRow("logical_not", nd.LogicalNot[T], nd.LogicalNotInto[T]),
	}
}

func arithmeticRows[T dtype.Number]() []property {
	return []property{
		binaryRow("add", nd.Add[T], nd.AddInto[T]),
		scalarRow("add", nd.AddScalar[T], nd.AddScalarInto[T]),
		binaryRow("subtract", nd.Sub[T], nd.SubInto[T]),
		scalarRow("subtract", nd.SubScalar[T], nd.SubScalarInto[T]),
		binaryRow("multiply", nd.Mul[T], nd.MulInto[T]),
		scalarRow("multiply", nd.MulScalar[T], nd.MulScalarInto[T]),
		binaryRow("pow", nd.Pow[T], nd.PowInto[T]),
		scalarRow("pow", nd.PowScalar[T], nd.PowScalarInto[T]),
		unaryRow("square", nd.Square[T], nd.SquareInto[T]),
		unaryRow("negative", nd.Negative[T], nd.NegativeInto[T]),
		unaryRow("positive", nd.Positive[T], nd.PositiveInto[T]),
		unaryRow("sign", nd.Sign[T], nd.SignInto[T]),
		unaryRow("isnan", nd.IsNaN[T], nd.IsNaNInto[T]),
		unaryRow("isinf", nd.IsInf[T], nd.IsInfInto[T]),
		unaryRow("isfinite", nd.IsFinite[T], nd.IsFiniteInto[T]),
	}
}

func orderedRows[T dtype.Real]() []property {
	return []property{
		binaryRow("less", nd.Less[T], nd.LessInto[T]),
		scalarRow("less", nd.LessScalar[T], nd.LessScalarInto[T]),
		binaryRow("less_equal", nd.LessEqual[T], nd.LessEqualInto[T]),
		scalarRow("less_equal", nd.LessEqualScalar[T], nd.LessEqualScalarInto[T]),
		binaryRow("greater", nd.Greater[T], nd.GreaterInto[T]),
		scalarRow("greater", nd.GreaterScalar[T], nd.GreaterScalarInto[T]),
		binaryRow("greater_equal", nd.GreaterEqual[T], nd.GreaterEqualInto[T]),
		scalarRow("greater_equal", nd.GreaterEqualScalar[T], nd.GreaterEqualScalarInto[T]),
		binaryRow("maximum", nd.Maximum[T], nd.MaximumInto[T]),
		scalarRow("maximum", nd.MaximumScalar[T], nd.MaximumScalarInto[T]),
		binaryRow("minimum", nd.Minimum[T], nd.MinimumInto[T]),
		scalarRow("minimum", nd.MinimumScalar[T], nd.MinimumScalarInto[T]),
		binaryRow("floor_divide", nd.FloorDiv[T], nd.FloorDivInto[T]),
		scalarRow("floor_divide", nd.FloorDivScalar[T], nd.FloorDivScalarInto[T]),
		binaryRow("remainder", nd.Mod[T], nd.ModInto[T]),
		scalarRow("remainder", nd.ModScalar[T], nd.ModScalarInto[T]),
		unaryRow("abs", nd.Abs[T], nd.AbsInto[T]),
		unaryRow("floor", nd.Floor[T], nd.FloorInto[T]),
		unaryRow("ceil", nd.Ceil[T], nd.CeilInto[T]),
		unaryRow("trunc", nd.Trunc[T], nd.TruncInto[T]),
		unaryRow("round", nd.Round[T], nd.RoundInto[T]),
		row[T](naive.Named("clip"),
			func(t *proptest.Trial) {
				trialResult(t, nd.Clip(trialInput[T](t, 0), trialInput[T](t, 1), trialInput[T](t, 2)))
			},
			func(t *proptest.Trial) {
				nd.ClipInto(trialOutput[T](t), trialInput[T](t, 0), trialInput[T](t, 1), trialInput[T](t, 2))
			}),
		row[T](naive.Named("clip").WithScalar(), nil, func(t *proptest.Trial) {
			nd.ClipScalarInto(trialOutput[T](t), trialInput[T](t, 0), trialInput[T](t, 1).Item(), trialInput[T](t, 2).Item())
		}).named("clip_scalar"),
	}
}

func integerRows[T dtype.Integer]() []property {
	return []property{
		binaryRow("quo", nd.Quo[T], nd.QuoInto[T]),
		scalarRow("quo", nd.QuoScalar[T], nd.QuoScalarInto[T]),
		binaryRow("rem", nd.Rem[T], nd.RemInto[T]),
		scalarRow("rem", nd.RemScalar[T], nd.RemScalarInto[T]),
		binaryRow("bitwise_and", nd.BitwiseAnd[T], nd.BitwiseAndInto[T]),
		scalarRow("bitwise_and", nd.BitwiseAndScalar[T], nd.BitwiseAndScalarInto[T]),
		binaryRow("bitwise_or", nd.BitwiseOr[T], nd.BitwiseOrInto[T]),
		scalarRow("bitwise_or", nd.BitwiseOrScalar[T], nd.BitwiseOrScalarInto[T]),
		binaryRow("bitwise_xor", nd.BitwiseXor[T], nd.BitwiseXorInto[T]),
		scalarRow("bitwise_xor", nd.BitwiseXorScalar[T], nd.BitwiseXorScalarInto[T]),
		binaryRow("bitwise_left_shift", nd.BitwiseLeftShift[T], nd.BitwiseLeftShiftInto[T]),
		scalarRow("bitwise_left_shift", nd.BitwiseLeftShiftScalar[T], nd.BitwiseLeftShiftScalarInto[T]),
		binaryRow("bitwise_right_shift", nd.BitwiseRightShift[T], nd.BitwiseRightShiftInto[T]),
		scalarRow("bitwise_right_shift", nd.BitwiseRightShiftScalar[T], nd.BitwiseRightShiftScalarInto[T]),
		unaryRow("bitwise_invert", nd.BitwiseInvert[T], nd.BitwiseInvertInto[T]),
	}
}

func inexactRows[T dtype.Inexact]() []property {
	return []property{
		binaryRow("divide", nd.Div[T], nd.DivInto[T]),
		scalarRow("divide", nd.DivScalar[T], nd.DivScalarInto[T]),
		unaryRow("reciprocal", nd.Reciprocal[T], nd.ReciprocalInto[T]),
		unaryRow("sqrt", nd.Sqrt[T], nd.SqrtInto[T]),
		unaryRow("exp", nd.Exp[T], nd.ExpInto[T]),
		unaryRow("expm1", nd.Expm1[T], nd.Expm1Into[T]),
		unaryRow("log", nd.Log[T], nd.LogInto[T]),
		unaryRow("log2", nd.Log2[T], nd.Log2Into[T]),
		unaryRow("log10", nd.Log10[T], nd.Log10Into[T]),
		unaryRow("log1p", nd.Log1p[T], nd.Log1pInto[T]),
		unaryRow("sin", nd.Sin[T], nd.SinInto[T]),
		unaryRow("cos", nd.Cos[T], nd.CosInto[T]),
		unaryRow("tan", nd.Tan[T], nd.TanInto[T]),
		unaryRow("asin", nd.Asin[T], nd.AsinInto[T]),
		unaryRow("acos", nd.Acos[T], nd.AcosInto[T]),
		unaryRow("atan", nd.Atan[T], nd.AtanInto[T]),
		unaryRow("sinh", nd.Sinh[T], nd.SinhInto[T]),
		unaryRow("cosh", nd.Cosh[T], nd.CoshInto[T]),
		unaryRow("tanh", nd.Tanh[T], nd.TanhInto[T]),
		unaryRow("asinh", nd.Asinh[T], nd.AsinhInto[T]),
		unaryRow("acosh", nd.Acosh[T], nd.AcoshInto[T]),
		unaryRow("atanh", nd.Atanh[T], nd.AtanhInto[T]),
		binaryRow("isclose",
			func(a, b nd.Array[T]) nd.Array[bool] { return nd.IsClose(a, b, 0.25, 1.5) },
			func(dst nd.Array[bool], a, b nd.Array[T]) { nd.IsCloseInto(dst, a, b, 0.25, 1.5) }),
	}
}

func floatRows[T dtype.Float]() []property {
	return []property{
		unaryRow("exp2", nd.Exp2[T], nd.Exp2Into[T]),
		unaryRow("erf", nd.Erf[T], nd.ErfInto[T]),
		unaryRow("sigmoid", nd.Sigmoid[T], nd.SigmoidInto[T]),
		unaryRow("signbit", nd.SignBit[T], nd.SignBitInto[T]),
		binaryRow("copysign", nd.CopySign[T], nd.CopySignInto[T]),
		binaryRow("nextafter", nd.NextAfter[T], nd.NextAfterInto[T]),
		binaryRow("atan2", nd.Atan2[T], nd.Atan2Into[T]),
		binaryRow("hypot", nd.Hypot[T], nd.HypotInto[T]),
		binaryRow("logaddexp", nd.LogAddExp[T], nd.LogAddExpInto[T]),
	}
}

func complexRows[T dtype.Complex, Part dtype.Float]() []property {
	return []property{
		unaryRow("conj", nd.Conj[T], nd.ConjInto[T]),
		unaryRow("real", nd.Real[Part, T], nd.RealInto[Part, T]),
		unaryRow("imag", nd.Imag[Part, T], nd.ImagInto[Part, T]),
		unaryRow("magnitude", nd.Magnitude[Part, T], nd.MagnitudeInto[Part, T]),
		unaryRow("angle", nd.Angle[Part, T], nd.AngleInto[Part, T]),
	}
}

func castRows[T dtype.Element]() []property {
	return []property{
		castRow[bool, T](),
		castRow[int8, T](),
		castRow[int16, T](),
		castRow[int32, T](),
		castRow[int64, T](),
		castRow[uint8, T](),
		castRow[uint16, T](),
		castRow[uint32, T](),
		castRow[uint64, T](),
		castRow[dtype.Float16, T](),
		castRow[dtype.BFloat16, T](),
		castRow[float32, T](),
		castRow[float64, T](),
		castRow[complex64, T](),
		castRow[complex128, T](),
	}
}

func castRow[U, T dtype.Element]() property {
	return unaryRow("astype", nd.Cast[U, T], nd.CastInto[U, T])
}
