package main

import (
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/view"
)

// A catalogue is the operations on one element type, by name. Those along axes use the given ones.
type catalogue map[string]operation

func (c catalogue) add(name, numpy, torch string, bind func([]nd.AnyArray) bound) {
	c[name] = operation{name: name, numpy: numpy, torch: torch, bind: bind}
}

// addUfunc adds one that both peers know by the same name.
func (c catalogue) addUfunc(name, args string, bind func([]nd.AnyArray) bound) {
	c.add(name, "np."+name+"("+args+"$)", "torch."+name+"("+args+"$)", bind)
}

// addAlong adds one in whose Python "#" stands for the axes.
func (c catalogue) addAlong(name string, axes []int, numpy, torch string, bind func([]nd.AnyArray) bound) {
	text := strings.Trim(view.Shape(axes).String(), "(,)")
	if len(axes) > 1 {
		text = "(" + text + ")"
	}
	c[name] = operation{name: name + " over " + text, numpy: strings.ReplaceAll(numpy, "#", text), torch: strings.ReplaceAll(torch, "#", text), bind: bind}
}

func operations(t dtype.DType, axes ...int) catalogue {
	if axes == nil {
		axes = []int{0}
	}
	c := catalogue{}
	map[dtype.DType]func(catalogue, []int){
		u8: addIntegers[uint8], i16: addIntegers[int16], i32: addIntegers[int32], i64: addIntegers[int],
		f16: addFloats[dtype.Float16], f32: addFloats[float32], f64: addFloats[float64], c64: addNumbers[complex64],
	}[t](c, axes)
	return c
}

// named returns an operation on inputs of the first one's type.
func named(name string, inputs ...input) benchCase {
	return operations(inputs[0].t)[name].on(inputs...)
}

func alongAxes(name string, in input, axes ...int) benchCase {
	return operations(in.t, axes...)[name].on(in)
}

func addNumbers[T dtype.Number](c catalogue, axes []int) {
	type array = nd.Array[T]
	axis, three := axes[0], dtype.From[T](3)
	c.add("copy", "a.copy() | np.copyto(out, a)", "a.clone(memory_format=torch.contiguous_format) | out.copy_(a)", unary(array.Clone, nd.Copy[T]))
	c.addUfunc("add", "a, b", binary(nd.Add[T], nd.AddInto[T]))
	c.addUfunc("subtract", "a, b", binary(nd.Sub[T], nd.SubInto[T]))
	c.addUfunc("multiply", "a, b", binary(nd.Mul[T], nd.MulInto[T]))
	c.addUfunc("square", "a", unary(nd.Square[T], nd.SquareInto[T]))
	c.addUfunc("negative", "a", unary(nd.Negative[T], nd.NegativeInto[T]))
	c.add("scale", "np.multiply(a, 3$)", "torch.mul(a, 3$)",
		unary(func(a array) array { return nd.MulScalar(a, three) }, func(dst, a array) { nd.MulScalarInto(dst, a, three) }))
	c.add("equal", "np.equal(a, b$)", "torch.eq(a, b$)", binary(nd.Equal[T], nd.EqualInto[T]))
	c.add("matmul", "a @ b | np.matmul(a, b, out=out)", "torch.matmul(a, b$)", binary(nd.MatMul[T], nd.MatMulInto[T]))
	c.add("vecdot", "np.vecdot(a, b$)", "torch.linalg.vecdot(a, b$)",
		binary(func(a, b array) array { return nd.VecDot(a, b, -1) }, func(dst, a, b array) { nd.VecDotInto(dst, a, b, -1) }))
	c.add("where", "np.where(c, a, b)", "torch.where(c, a, b$)", func(in []nd.AnyArray) bound {
		a, b, cond := typed[T](in[0]), typed[T](in[1]), typed[bool](in[2])
		return twins(func() array { return nd.Where(cond, a, b) }, func(dst array) { nd.WhereInto(dst, cond, a, b) })
	})
	c.add("mask", "a[b]", "a[b]", binary(nd.Mask[T], nil))
	c.addAlong("take", axes, "np.take(a, b, #) | np.take(a, b, #, out=out, mode='wrap')", "torch.index_select(a, #, b$)", binary(
		func(a array, at nd.Array[int]) array { return nd.Take(a, at, axis) },
		func(dst, a array, at nd.Array[int]) { nd.TakeInto(dst, a, at, axis) }))
	c.addAlong("concat", axes, "np.concatenate((a, a), #$)", "torch.cat((a, a), #$)",
		unary(func(a array) array { return nd.Concat(axis, a, a) }, func(dst, a array) { nd.ConcatInto(dst, axis, a, a) }))
	c.addAlong("stack", axes, "np.stack((a, a, a), #+1$)", "torch.stack((a, a, a), #+1$)",
		unary(func(a array) array { return nd.Stack(axis+1, a, a, a) }, func(dst, a array) { nd.StackInto(dst, axis+1, a, a, a) }))
	c.addAlong("roll", axes, "np.roll(a, 1, #)", "torch.roll(a, 1, #)", unary(func(a array) array { return nd.Roll(a, 1, axis) }, nil))
	c.addAlong("repeat", axes, "np.repeat(a, 2, #)", "torch.repeat_interleave(a, 2, #)", unary(func(a array) array { return nd.Repeat(a, 2, axis) }, nil))
	c.addAlong("diff", axes, "np.diff(a, axis=#)", "torch.diff(a, dim=#$)", along(nd.Diff[T], nd.DiffInto[T], axis))
	c.add("tile", "np.tile(a, 2)", "torch.tile(a, (2,))", unary(func(a array) array { return nd.Tile(a, 2) }, nil))
	c.add("pad", "np.pad(a, 2)", "torch.nn.functional.pad(a, (2, 2) * a.ndim)", unary(func(a array) array { return nd.Pad(a, nd.PadZero, [2]int{2, 2}) }, nil))
	c.add("tril", "np.tril(a)", "torch.tril(a$)", unary(func(a array) array { return nd.Tril(a, 0) }, func(dst, a array) { nd.TrilInto(dst, a, 0) }))
	c.addAlong("count_nonzero", axes, "np.count_nonzero(a, #)", "torch.count_nonzero(a, #)", over(nd.CountNonzero[T], nd.CountNonzeroInto[T], axes...))
	c.addAlong("all", axes, "np.all(a, #$)", "", over(nd.All[T], nd.AllInto[T], axes...))
	c.add("view", "a[1:, ::2].T", "a[1:, ::2].T", unary(func(a array) array { return a.Slice(view.From(1), view.All().Step(2)).T() }, nil))
}

func addReals[T dtype.Real](c catalogue, axes []int) {
	type array = nd.Array[T]
	addNumbers[T](c, axes)
	axis, one, three := axes[0], dtype.From[T](1), dtype.From[T](3)
	c.addUfunc("maximum", "a, b", binary(nd.Maximum[T], nd.MaximumInto[T]))
	c.addUfunc("less", "a, b", binary(nd.Less[T], nd.LessInto[T]))
	c.addUfunc("abs", "a", unary(nd.Abs[T], nd.AbsInto[T]))
	c.addUfunc("sign", "a", unary(nd.Sign[T], nd.SignInto[T]))
	c.addUfunc("clip", "a, 1, 3", unary(func(a array) array { return nd.ClipScalar(a, one, three) }, func(dst, a array) { nd.ClipScalarInto(dst, a, one, three) }))
	c.addUfunc("remainder", "a, 3", unary(func(a array) array { return nd.ModScalar(a, three) }, func(dst, a array) { nd.ModScalarInto(dst, a, three) }))
	c.add("to float32", "a.astype(np.float32, order='C') | np.copyto(out, a)", "a.to(torch.float32, copy=True) | out.copy_(a)", unary(nd.Cast[float32, T], nd.CastInto[float32, T]))
	c.add("to int16", "a.astype(np.int16, order='C') | np.copyto(out, a, 'unsafe')", "a.to(torch.int16, copy=True) | out.copy_(a)", unary(nd.Cast[int16, T], nd.CastInto[int16, T]))
	c.addAlong("max", axes, "a.max(#$)", "torch.amax(a, #$)", over(nd.Max[T], nd.MaxInto[T], axes...))
	c.addAlong("min", axes, "a.min(#$)", "torch.amin(a, #$)", over(nd.Min[T], nd.MinInto[T], axes...))
	c.addAlong("argmax", axes[:1], "a.argmax(#$)", "torch.argmax(a, #$)", along(nd.ArgMax[T], nd.ArgMaxInto[T], axis))
	c.addAlong("sort", axes, "np.sort(a, #) | np.copyto(out, a); out.sort(#)", "torch.sort(a, #) | torch.sort(a, #, out=(out, spare))", along(nd.Sort[T], nd.SortInto[T], axis))
	c.addAlong("argsort", axes, "np.argsort(a, #, kind='stable')", "torch.argsort(a, dim=#, stable=True)", along(nd.ArgSort[T], nd.ArgSortInto[T], axis))
	c.addAlong("top 2", axes, "np.flip(np.sort(np.take(np.partition(a, -2, #), [-2, -1], #), #), #)", "torch.topk(a, 2, #)",
		unary(func(a array) array { values, _ := nd.TopK(a, 2, axis); return values }, nil))
	c.add("unique", "np.unique(a)", "torch.unique(a)", unary(nd.Unique[T], nil))
	c.add("nonzero", "np.nonzero(a > 1)[0]", "torch.nonzero(a > 1)", unary(func(a array) nd.Array[int] { return nd.Nonzero(nd.GreaterScalar(a, one))[0] }, nil))
	c.add("searchsorted", "np.searchsorted(np.sort(a[0]), a)", "torch.searchsorted(a[0].sort()[0], a.contiguous())",
		unary(func(a array) nd.Array[int] { return nd.SearchSorted(nd.Sort(a.View("0"), 0), a, nd.Left) }, nil))
	c.add("isin", "np.isin(a, a[0])", "torch.isin(a, a[0])", unary(func(a array) nd.Array[bool] { return nd.IsIn(a, a.View("0")) }, nil))
	c.add("histogram", "np.histogram(a, 64, (0, 128))[0]", "", unary(func(a array) nd.Array[int] { return nd.Histogram(a, nd.Linspace[float64](0, 128, 65)) }, nil))
}

func addIntegers[T dtype.Integer](c catalogue, axes []int) {
	type array = nd.Array[T]
	addReals[T](c, axes)
	c.addUfunc("bitwise_xor", "a, b", binary(nd.BitwiseXor[T], nd.BitwiseXorInto[T]))
	c.addUfunc("floor_divide", "a, 3", unary(func(a array) array { return nd.FloorDivScalar(a, 3) }, func(dst, a array) { nd.FloorDivScalarInto(dst, a, 3) }))
	c.addAlong("sum", axes, "a.sum(#, np.int64$)", "torch.sum(a, #$)", over(nd.SumAs[int64, T], nd.SumAsInto[int64, T], axes...))
	c.addAlong("mean", axes, "a.mean(#$)", "torch.mean(a, #, dtype=torch.float64$)", over(nd.MeanAs[float64, T], nd.MeanAsInto[float64, T], axes...))
	c.addAlong("cumsum", axes, "a.cumsum(#, np.int64$)", "torch.cumsum(a, #$)", along(nd.CumSumAs[int64, T], nd.CumSumAsInto[int64, T], axes[0]))
	c.add("bincount", "np.bincount(a.ravel())", "torch.bincount(a.ravel())", unary(func(a array) nd.Array[int] { return nd.BinCount(a, 0) }, nil))
}

func addFloats[T dtype.Float](c catalogue, axes []int) {
	type array = nd.Array[T]
	addReals[T](c, axes)
	addFormulas[T](c)
	c.addUfunc("divide", "a, b", binary(nd.Div[T], nd.DivInto[T]))
	c.addUfunc("pow", "a, b", binary(nd.Pow[T], nd.PowInto[T]))
	c.addUfunc("hypot", "a, b", binary(nd.Hypot[T], nd.HypotInto[T]))
	c.addUfunc("atan2", "a, b", binary(nd.Atan2[T], nd.Atan2Into[T]))
	for name, bind := range map[string]func([]nd.AnyArray) bound{
		"exp": unary(nd.Exp[T], nd.ExpInto[T]), "log": unary(nd.Log[T], nd.LogInto[T]), "tanh": unary(nd.Tanh[T], nd.TanhInto[T]),
		"sin": unary(nd.Sin[T], nd.SinInto[T]), "cos": unary(nd.Cos[T], nd.CosInto[T]), "tan": unary(nd.Tan[T], nd.TanInto[T]),
		"sqrt": unary(nd.Sqrt[T], nd.SqrtInto[T]), "floor": unary(nd.Floor[T], nd.FloorInto[T]), "expm1": unary(nd.Expm1[T], nd.Expm1Into[T]),
		"log1p": unary(nd.Log1p[T], nd.Log1pInto[T]), "log10": unary(nd.Log10[T], nd.Log10Into[T]), "sinh": unary(nd.Sinh[T], nd.SinhInto[T]),
		"atan": unary(nd.Atan[T], nd.AtanInto[T]), "asinh": unary(nd.Asinh[T], nd.AsinhInto[T]), "asin": unary(nd.Asin[T], nd.AsinInto[T]),
	} {
		c.addUfunc(name, "a", bind)
	}
	c.add("isnan", "np.isnan(a$)", "torch.isnan(a)", unary(nd.IsNaN[T], nd.IsNaNInto[T]))
	c.add("sigmoid", "1 / (1 + np.exp(-a))", "torch.sigmoid(a$)", unary(nd.Sigmoid[T], nd.SigmoidInto[T]))
	c.addAlong("sum", axes, "a.sum(#$)", "torch.sum(a, #$)", over(nd.Sum[T], nd.SumInto[T], axes...))
	c.addAlong("mean", axes, "a.mean(#$)", "torch.mean(a, #$)", over(nd.Mean[T], nd.MeanInto[T], axes...))
	c.addAlong("var", axes, "a.var(#$)", "torch.var(a, #, correction=0$)", over(nd.Var[T], nd.VarInto[T], axes...))
	c.addAlong("std", axes, "a.std(#$)", "torch.std(a, #, correction=0$)", over(nd.Std[T], nd.StdInto[T], axes...))
	c.addAlong("nanmean", axes, "np.nanmean(a, #$)", "torch.nanmean(a, #$)", over(nd.NanMean[T], nd.NanMeanInto[T], axes...))
	c.addAlong("cumsum", axes, "a.cumsum(#$)", "torch.cumsum(a, #$)", along(nd.CumSum[T], nd.CumSumInto[T], axes[0]))
	c.addAlong("median", axes, "np.median(a, #$)", "", over(nd.Median[T], nd.MedianInto[T], axes...))
	c.addAlong("logsumexp", axes, "np.log(np.exp(a).sum(#)$)", "torch.logsumexp(a, #$)", over(nd.LogSumExp[T], nd.LogSumExpInto[T], axes...))
	c.addAlong("softmax", axes, "e = np.exp(a - a.max(#, keepdims=True)); np.divide(e, e.sum(#, keepdims=True)$)", "torch.softmax(a, #$)", over(nd.Softmax[T], nd.SoftmaxInto[T], axes...))
	c.addAlong("norm", axes, "np.linalg.vector_norm(a, axis=#)", "torch.linalg.vector_norm(a, 2, #$)",
		unary(func(a array) array { return nd.VectorNorm(a, 2, axes...) }, func(dst, a array) { nd.VectorNormInto(dst, a, 2, axes...) }))
}
