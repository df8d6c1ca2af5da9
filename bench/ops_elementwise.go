package main

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

func addArithmetic[T dtype.Number](c catalogue) {
	c.addUfuncs("a", map[string]binder{"square": unary(nd.Square[T], nd.SquareInto[T]), "negative": unary(nd.Negative[T], nd.NegativeInto[T])})
	c.addUfuncs("a, b", map[string]binder{
		"add": binary(nd.Add[T], nd.AddInto[T]), "subtract": binary(nd.Sub[T], nd.SubInto[T]), "multiply": binary(nd.Mul[T], nd.MulInto[T]),
		"not_equal": binary(nd.NotEqual[T], nd.NotEqualInto[T]), "pow": binary(nd.Pow[T], nd.PowInto[T]),
	})
	c.addUfuncs("a, 3", map[string]binder{
		"add": withThree(nd.AddScalar[T], nd.AddScalarInto[T]), "subtract": withThree(nd.SubScalar[T], nd.SubScalarInto[T]),
		"not_equal": withThree(nd.NotEqualScalar[T], nd.NotEqualScalarInto[T]), "pow": withThree(nd.PowScalar[T], nd.PowScalarInto[T]),
	})
	c.add("scale", "np.multiply(a, 3$)", "torch.mul(a, 3$)", withThree(nd.MulScalar[T], nd.MulScalarInto[T]))
	c.add("positive", "np.positive(a$)", "a.clone() | out.copy_(a)", unary(nd.Positive[T], nd.PositiveInto[T]))
	c.add("equal", "np.equal(a, b$)", "torch.eq(a, b$)", binary(nd.Equal[T], nd.EqualInto[T]))
	c.add("equal scalar", "np.equal(a, 3$)", "torch.eq(a, 3$)", withThree(nd.EqualScalar[T], nd.EqualScalarInto[T]))
	c.add("sign", "np.sign(a$)", "torch.sgn(a$)", unary(nd.Sign[T], nd.SignInto[T]))
	c.add("where", "np.where(c, a, b)", "torch.where(c, a, b$)", func(in []nd.AnyArray) bound {
		a, b, cond := typed[T](in[0]), typed[T](in[1]), typed[bool](in[2])
		return twins(func() nd.Array[T] { return nd.Where(cond, a, b) }, func(dst nd.Array[T]) { nd.WhereInto(dst, cond, a, b) })
	})
}

func addOrdered[T dtype.Real](c catalogue) {
	type array = nd.Array[T]
	one, three := dtype.From[T](1), dtype.From[T](3)
	c.addUfuncs("a", map[string]binder{"abs": unary(nd.Abs[T], nd.AbsInto[T])})
	c.addUfuncs("a, b", map[string]binder{
		"maximum": binary(nd.Maximum[T], nd.MaximumInto[T]), "minimum": binary(nd.Minimum[T], nd.MinimumInto[T]),
		"less": binary(nd.Less[T], nd.LessInto[T]), "less_equal": binary(nd.LessEqual[T], nd.LessEqualInto[T]),
		"greater": binary(nd.Greater[T], nd.GreaterInto[T]), "greater_equal": binary(nd.GreaterEqual[T], nd.GreaterEqualInto[T]),
		"remainder": binary(nd.Mod[T], nd.ModInto[T]), "floor_divide": binary(nd.FloorDiv[T], nd.FloorDivInto[T]),
	})
	c.addUfuncs("a, 3", map[string]binder{
		"less": withThree(nd.LessScalar[T], nd.LessScalarInto[T]), "less_equal": withThree(nd.LessEqualScalar[T], nd.LessEqualScalarInto[T]),
		"greater": withThree(nd.GreaterScalar[T], nd.GreaterScalarInto[T]), "greater_equal": withThree(nd.GreaterEqualScalar[T], nd.GreaterEqualScalarInto[T]),
		"remainder": withThree(nd.ModScalar[T], nd.ModScalarInto[T]), "floor_divide": withThree(nd.FloorDivScalar[T], nd.FloorDivScalarInto[T]),
	})
	c.add("maximum scalar", "np.maximum(a, 3$)", "torch.clamp_min(a, 3$)", withThree(nd.MaximumScalar[T], nd.MaximumScalarInto[T]))
	c.add("minimum scalar", "np.minimum(a, 3$)", "torch.clamp_max(a, 3$)", withThree(nd.MinimumScalar[T], nd.MinimumScalarInto[T]))
	c.addUfuncs("a, 1, 3", map[string]binder{
		"clip": unary(func(a array) array { return nd.ClipScalar(a, one, three) }, func(dst, a array) { nd.ClipScalarInto(dst, a, one, three) }),
	})
	c.addUfuncs("a, b, b", map[string]binder{
		"clip": binary(func(a, b array) array { return nd.Clip(a, b, b) }, func(dst, a, b array) { nd.ClipInto(dst, a, b, b) }),
	})
	c.add("to float32", "a.astype(np.float32, order='C') | np.copyto(out, a)", "a.to(torch.float32, copy=True) | out.copy_(a)", unary(nd.Cast[float32, T], nd.CastInto[float32, T]))
	c.add("to int16", "a.astype(np.int16, order='C') | np.copyto(out, a, 'unsafe')", "a.to(torch.int16, copy=True) | out.copy_(a)", unary(nd.Cast[int16, T], nd.CastInto[int16, T]))
	c.add("to complex64", "a.astype(np.complex64, order='C')", "a.to(torch.complex64)",
		unary(func(a array) nd.Array[complex64] { return nd.Must(nd.Convert[complex64](a)) }, nil))
}

func addBitwise[T dtype.Integer](c catalogue) {
	c.addUfuncs("a, b", map[string]binder{
		"bitwise_and": binary(nd.BitwiseAnd[T], nd.BitwiseAndInto[T]), "bitwise_or": binary(nd.BitwiseOr[T], nd.BitwiseOrInto[T]),
		"bitwise_xor": binary(nd.BitwiseXor[T], nd.BitwiseXorInto[T]), "fmod": binary(nd.Rem[T], nd.RemInto[T]),
		"bitwise_left_shift":  binary(nd.BitwiseLeftShift[T], nd.BitwiseLeftShiftInto[T]),
		"bitwise_right_shift": binary(nd.BitwiseRightShift[T], nd.BitwiseRightShiftInto[T]),
	})
	c.addUfuncs("a, 3", map[string]binder{
		"bitwise_and": withThree(nd.BitwiseAndScalar[T], nd.BitwiseAndScalarInto[T]), "bitwise_or": withThree(nd.BitwiseOrScalar[T], nd.BitwiseOrScalarInto[T]),
		"bitwise_xor": withThree(nd.BitwiseXorScalar[T], nd.BitwiseXorScalarInto[T]), "fmod": withThree(nd.RemScalar[T], nd.RemScalarInto[T]),
		"bitwise_left_shift":  withThree(nd.BitwiseLeftShiftScalar[T], nd.BitwiseLeftShiftScalarInto[T]),
		"bitwise_right_shift": withThree(nd.BitwiseRightShiftScalar[T], nd.BitwiseRightShiftScalarInto[T]),
	})
	c.add("bitwise_invert", "np.invert(a$)", "torch.bitwise_not(a$)", unary(nd.BitwiseInvert[T], nd.BitwiseInvertInto[T]))
	c.add("quo", "np.floor_divide(a, b$)", "torch.div(a, b, rounding_mode='trunc'$)", binary(nd.Quo[T], nd.QuoInto[T]))
	c.add("quo scalar", "np.floor_divide(a, 3$)", "torch.div(a, 3, rounding_mode='trunc'$)", withThree(nd.QuoScalar[T], nd.QuoScalarInto[T]))
}

func addLogic(c catalogue) {
	c.addUfuncs("a", map[string]binder{"logical_not": unary(nd.LogicalNot[bool], nd.LogicalNotInto[bool])})
	c.addUfuncs("a, b", map[string]binder{
		"logical_and": binary(nd.LogicalAnd[bool], nd.LogicalAndInto[bool]), "logical_or": binary(nd.LogicalOr[bool], nd.LogicalOrInto[bool]),
		"logical_xor": binary(nd.LogicalXor[bool], nd.LogicalXorInto[bool]),
	})
}

func addInexact[T dtype.Inexact](c catalogue) {
	type array = nd.Array[T]
	c.addUfuncs("a", map[string]binder{
		"exp": unary(nd.Exp[T], nd.ExpInto[T]), "expm1": unary(nd.Expm1[T], nd.Expm1Into[T]), "sqrt": unary(nd.Sqrt[T], nd.SqrtInto[T]),
		"log": unary(nd.Log[T], nd.LogInto[T]), "log1p": unary(nd.Log1p[T], nd.Log1pInto[T]), "reciprocal": unary(nd.Reciprocal[T], nd.ReciprocalInto[T]),
		"log2": unary(nd.Log2[T], nd.Log2Into[T]), "log10": unary(nd.Log10[T], nd.Log10Into[T]),
		"sin": unary(nd.Sin[T], nd.SinInto[T]), "cos": unary(nd.Cos[T], nd.CosInto[T]), "tan": unary(nd.Tan[T], nd.TanInto[T]),
		"sinh": unary(nd.Sinh[T], nd.SinhInto[T]), "cosh": unary(nd.Cosh[T], nd.CoshInto[T]), "tanh": unary(nd.Tanh[T], nd.TanhInto[T]),
		"asin": unary(nd.Asin[T], nd.AsinInto[T]), "acos": unary(nd.Acos[T], nd.AcosInto[T]), "atan": unary(nd.Atan[T], nd.AtanInto[T]),
		"asinh": unary(nd.Asinh[T], nd.AsinhInto[T]), "acosh": unary(nd.Acosh[T], nd.AcoshInto[T]), "atanh": unary(nd.Atanh[T], nd.AtanhInto[T]),
	})
	c["acosh"].takes = func(a input) []input { return []input{a.from(1, 9)} }
	c.addUfuncs("a, b", map[string]binder{"divide": binary(nd.Div[T], nd.DivInto[T])})
	c.addUfuncs("a, 3", map[string]binder{"divide": withThree(nd.DivScalar[T], nd.DivScalarInto[T])})
	c.add("isnan", "np.isnan(a$)", "torch.isnan(a)", unary(nd.IsNaN[T], nd.IsNaNInto[T]))
	c.add("isinf", "np.isinf(a$)", "torch.isinf(a)", unary(nd.IsInf[T], nd.IsInfInto[T]))
	c.add("isfinite", "np.isfinite(a$)", "torch.isfinite(a)", unary(nd.IsFinite[T], nd.IsFiniteInto[T]))
	c.add("isclose", "np.isclose(a, b, 0, 9)", "torch.isclose(a, b, 0, 9)", binary(func(a, b array) nd.Array[bool] { return nd.IsClose(a, b, 0, 9) }, nil))
	c.add("allclose", "np.allclose(a, b, 0, 9)", "torch.allclose(a, b, 0, 9)", binary(func(a, b array) nd.Array[bool] { return nd.Scalar(nd.AllClose(a, b, 0, 9)) }, nil))
}

func addFloatFunctions[T dtype.Float](c catalogue) {
	c.addUfuncs("a", map[string]binder{
		"floor": unary(nd.Floor[T], nd.FloorInto[T]), "ceil": unary(nd.Ceil[T], nd.CeilInto[T]), "trunc": unary(nd.Trunc[T], nd.TruncInto[T]),
		"round": unary(nd.Round[T], nd.RoundInto[T]), "exp2": unary(nd.Exp2[T], nd.Exp2Into[T]), "signbit": unary(nd.SignBit[T], nd.SignBitInto[T]),
	})
	c.addUfuncs("a, b", map[string]binder{
		"hypot": binary(nd.Hypot[T], nd.HypotInto[T]), "atan2": binary(nd.Atan2[T], nd.Atan2Into[T]), "logaddexp": binary(nd.LogAddExp[T], nd.LogAddExpInto[T]),
		"copysign": binary(nd.CopySign[T], nd.CopySignInto[T]), "nextafter": binary(nd.NextAfter[T], nd.NextAfterInto[T]),
	})
	c.add("sigmoid", "1 / (1 + np.exp(-a))", "torch.sigmoid(a$)", unary(nd.Sigmoid[T], nd.SigmoidInto[T]))
	c.add("erf", "np.frompyfunc(math.erf, 1, 1)(a).astype(a.dtype)", "torch.erf(a$)", unary(nd.Erf[T], nd.ErfInto[T]))
	c.add("complex", "(a + 1j * b).astype(np.complex64)", "torch.complex(a.float(), b.float()$)", binary(nd.Complex[complex64, T], nd.ComplexInto[complex64, T]))
}

func addParts(c catalogue) {
	c.add("conj", "np.conj(a$)", "torch.conj_physical(a$)", unary(nd.Conj[complex64], nd.ConjInto[complex64]))
	c.add("magnitude", "np.abs(a$)", "torch.abs(a$)", unary(nd.Magnitude[float32, complex64], nd.MagnitudeInto[float32, complex64]))
	c.add("angle", "np.angle(a)", "torch.angle(a$)", unary(nd.Angle[float32, complex64], nd.AngleInto[float32, complex64]))
	c.add("real", "a.real.copy() | np.copyto(out, a.real)", "a.real.clone() | out.copy_(a.real)", unary(nd.Real[float32, complex64], nd.RealInto[float32, complex64]))
	c.add("imag", "a.imag.copy() | np.copyto(out, a.imag)", "a.imag.clone() | out.copy_(a.imag)", unary(nd.Imag[float32, complex64], nd.ImagInto[float32, complex64]))
}
