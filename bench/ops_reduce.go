package main

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

func addTruths[T dtype.Element](c catalogue, axes []int) {
	c.addAlong("count_nonzero", axes, "np.count_nonzero(a, #)", "torch.count_nonzero(a, #)", over(nd.CountNonzero[T], nd.CountNonzeroInto[T], axes...))
	c.addAlong("all", axes, "np.all(a, #$)", "torch.all(a, #)", over(nd.All[T], nd.AllInto[T], axes...))
	c.addAlong("any", axes, "np.any(a, #$)", "torch.any(a, #)", over(nd.Any[T], nd.AnyInto[T], axes...))
}

func addExtremes[T dtype.Real](c catalogue, axes []int) {
	c.addAlong("max", axes, "a.max(#$)", "torch.amax(a, #$)", over(nd.Max[T], nd.MaxInto[T], axes...))
	c.addAlong("min", axes, "a.min(#$)", "torch.amin(a, #$)", over(nd.Min[T], nd.MinInto[T], axes...))
	c.addAlong("argmax", axes[:1], "a.argmax(#$)", "torch.argmax(a, #$)", along(nd.ArgMax[T], nd.ArgMaxInto[T], axes[0]))
	c.addAlong("argmin", axes[:1], "a.argmin(#$)", "torch.argmin(a, #$)", along(nd.ArgMin[T], nd.ArgMinInto[T], axes[0]))
}

func addIntegerTotals[T dtype.Integer](c catalogue, axes []int) {
	c.addAlong("sum", axes, "a.sum(#, np.int64$)", "torch.sum(a, #$)", over(nd.SumAs[int64, T], nd.SumAsInto[int64, T], axes...))
	c.addAlong("prod", axes, "a.prod(#, np.int64$)", "torch.prod(a, #$)", over(nd.ProdAs[int64, T], nd.ProdAsInto[int64, T], axes...))
	c.addAlong("mean", axes, "a.mean(#$)", "torch.mean(a, #, dtype=torch.float64$)", over(nd.MeanAs[float64, T], nd.MeanAsInto[float64, T], axes...))
	c.addAlong("cumsum", axes, "a.cumsum(#, np.int64$)", "torch.cumsum(a, #$)", along(nd.CumSumAs[int64, T], nd.CumSumAsInto[int64, T], axes[0]))
	c.addAlong("cumprod", axes, "a.cumprod(#, np.int64$)", "torch.cumprod(a, #$)", along(nd.CumProdAs[int64, T], nd.CumProdAsInto[int64, T], axes[0]))
	c.add("bincount", "np.bincount(a.ravel())", "torch.bincount(a.ravel())", unary(func(a nd.Array[T]) nd.Array[int] { return nd.BinCount(a, 0) }, nil))
}

func addTotals[T dtype.Inexact](c catalogue, axes []int) {
	nearOne := func(a input) []input { return []input{a.from(0.7, 0.72)} } // as complex numbers; or else they soon are subnormal
	if !dtype.Of[T]().IsComplex() {
		nearOne = func(a input) []input { return []input{a.from(0.99, 1.01)} }
	}
	c.addAlong("sum", axes, "a.sum(#$)", "torch.sum(a, #$)", over(nd.Sum[T], nd.SumInto[T], axes...))
	c.addAlong("mean", axes, "a.mean(#$)", "torch.mean(a, #$)", over(nd.Mean[T], nd.MeanInto[T], axes...))
	c.addAlong("cumsum", axes, "a.cumsum(#$)", "torch.cumsum(a, #$)", along(nd.CumSum[T], nd.CumSumInto[T], axes[0]))
	c.addAlong("prod", axes, "a.prod(#$)", "torch.prod(a, #$)", over(nd.Prod[T], nd.ProdInto[T], axes...)).takes = nearOne
	c.addAlong("cumprod", axes, "a.cumprod(#$)", "torch.cumprod(a, #$)", along(nd.CumProd[T], nd.CumProdInto[T], axes[0])).takes = nearOne
	c.add("trace", "np.trace(a$)", "torch.trace(a)", unary(nd.Trace[T], nd.TraceInto[T]))
}

func addStatistics[T dtype.Float](c catalogue, axes []int) {
	type array = nd.Array[T]
	c.addAlong("var", axes, "a.var(#$)", "torch.var(a, #, correction=0$)", over(nd.Var[T], nd.VarInto[T], axes...))
	c.addAlong("std", axes, "a.std(#$)", "torch.std(a, #, correction=0$)", over(nd.Std[T], nd.StdInto[T], axes...))
	c.addAlong("sample var", axes, "a.var(#, ddof=1$)", "torch.var(a, #$)", over(nd.SampleVar[T], nd.SampleVarInto[T], axes...))
	c.addAlong("sample std", axes, "a.std(#, ddof=1$)", "torch.std(a, #$)", over(nd.SampleStd[T], nd.SampleStdInto[T], axes...))
	c.addAlong("nansum", axes, "np.nansum(a, #$)", "torch.nansum(a, #$)", over(nd.NanSum[T], nd.NanSumInto[T], axes...))
	c.addAlong("nanmean", axes, "np.nanmean(a, #$)", "torch.nanmean(a, #$)", over(nd.NanMean[T], nd.NanMeanInto[T], axes...))
	c.addAlong("nanmax", axes, "np.nanmax(a, #$)", "", over(nd.NanMax[T], nd.NanMaxInto[T], axes...))
	c.addAlong("nanmin", axes, "np.nanmin(a, #$)", "", over(nd.NanMin[T], nd.NanMinInto[T], axes...))
	c.addAlong("median", axes, "np.median(a, #$)", "torch.quantile(a, 0.5, #$)", over(nd.Median[T], nd.MedianInto[T], axes...))
	c.addAlong("quantile", axes, "np.quantile(a, 0.9, #$)", "torch.quantile(a, 0.9, #$)",
		unary(func(a array) array { return nd.Quantile(a, 0.9, axes...) }, func(dst, a array) { nd.QuantileInto(dst, a, 0.9, axes...) }))
	c.addAlong("logsumexp", axes, "np.log(np.exp(a).sum(#)$)", "torch.logsumexp(a, #$)", over(nd.LogSumExp[T], nd.LogSumExpInto[T], axes...))
	c.addAlong("softmax", axes, "e = np.exp(a - a.max(#, keepdims=True)); np.divide(e, e.sum(#, keepdims=True)$)", "torch.softmax(a, #$)", over(nd.Softmax[T], nd.SoftmaxInto[T], axes...))
	c.addAlong("norm", axes, "np.linalg.vector_norm(a, axis=#)", "torch.linalg.vector_norm(a, 2, #$)",
		unary(func(a array) array { return nd.VectorNorm(a, 2, axes...) }, func(dst, a array) { nd.VectorNormInto(dst, a, 2, axes...) }))
}

func addProducts[T dtype.Number](c catalogue) {
	type array = nd.Array[T]
	vectors := func(a input) []input {
		return []input{of(a.t, a.shape[0]).from(a.low, a.high), of(a.t, a.shape[1]).from(a.low, a.high)}
	}
	thin := func(a input) []input { return []input{a, of(a.t, a.shape[1], 24).from(a.low, a.high)} }
	c.add("matmul", "a @ b | np.matmul(a, b, out=out)", "torch.matmul(a, b$)", binary(nd.MatMul[T], nd.MatMulInto[T]))
	c.add("vecdot", "np.vecdot(a, b$)", "torch.linalg.vecdot(a, b$)",
		binary(func(a, b array) array { return nd.VecDot(a, b, -1) }, func(dst, a, b array) { nd.VecDotInto(dst, a, b, -1) }))
	if dtype.Of[T]().IsInteger() {
		c["vecdot"].torch = "torch.sum(a * b, -1, dtype=a.dtype$)"
	}
	c.add("outer", "np.outer(a, b$)", "torch.outer(a, b$)", binary(nd.Outer[T], nd.OuterInto[T])).takes = vectors
	c.add("tensordot", "np.tensordot(a, b, 1)", "torch.tensordot(a, b, 1)",
		binary(func(a, b array) array { return nd.TensorDot(a, b, []int{1}, []int{0}) }, nil)).takes = thin
	c.add("einsum", "np.einsum('ij,jk,lk->il', a, b, b, optimize=True)", "torch.einsum('ij,jk,lk->il', a, b, b)",
		binary(func(a, b array) array { return nd.Einsum("ij,jk,lk->il", a, b, b) }, nil)).takes = thin
	c.add("einsum of rows", "np.einsum('ij,ij->i', a, b)", "torch.einsum('ij,ij->i', a, b)", binary(func(a, b array) array { return nd.Einsum("ij,ij->i", a, b) }, nil))
	if !dtype.Of[T]().IsComplex() {
		c.add("matmul as float32", "np.matmul(a.astype(np.float32), b.astype(np.float32)$)", "torch.matmul(a.float(), b.float()$)",
			binary(nd.MatMulAs[float32, T, T], nd.MatMulAsInto[float32, T, T])).takes = thin
	}
}
