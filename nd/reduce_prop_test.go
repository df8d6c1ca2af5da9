package nd_test

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
	"math"
)

func countingRows[T dtype.Element]() []property {
	return []property{
		reductionRow("all", nd.All[T], nd.AllInto[T]),
		reductionRow("any", nd.Any[T], nd.AnyInto[T]),
		reductionRow("count_nonzero", nd.CountNonzero[T], nd.CountNonzeroInto[T]),
		reductionRow("sum_as", nd.SumAs[int32, T], nd.SumAsInto[int32, T]),
		reductionRow("sum_as", nd.SumAs[uint64, T], nd.SumAsInto[uint64, T]),
		reductionRow("sum_as", nd.SumAs[float32, T], nd.SumAsInto[float32, T]),
		reductionRow("sum_as", nd.SumAs[complex128, T], nd.SumAsInto[complex128, T]),
		reductionRow("prod_as", nd.ProdAs[int16, T], nd.ProdAsInto[int16, T]),
		reductionRow("prod_as", nd.ProdAs[float64, T], nd.ProdAsInto[float64, T]),
		reductionRow("mean_as", nd.MeanAs[dtype.Float16, T], nd.MeanAsInto[dtype.Float16, T]),
		reductionRow("mean_as", nd.MeanAs[float64, T], nd.MeanAsInto[float64, T]),
		axisRow("cumulative_sum_as", nd.CumSumAs[int64, T], nd.CumSumAsInto[int64, T]),
		axisRow("cumulative_sum_as", nd.CumSumAs[float32, T], nd.CumSumAsInto[float32, T]),
		axisRow("cumulative_prod_as", nd.CumProdAs[int32, T], nd.CumProdAsInto[int32, T]),
	}
}

// callbackRows counts with the general Reduce.
func callbackRows[T dtype.Integer]() []property {
	count := func(n int, x T) int {
		if x != 0 {
			n++
		}
		return n
	}
	return []property{reductionRow("count_nonzero",
		func(a nd.Array[T], axes ...int) nd.Array[int] { return nd.Reduce(a, 0, count, axes...) },
		func(dst nd.Array[int], a nd.Array[T], axes ...int) { nd.ReduceInto(dst, a, 0, count, axes...) },
	).named("reduce")}
}

func sumRows[T dtype.Number]() []property {
	return []property{
		reductionRow("sum", nd.Sum[T], nd.SumInto[T]),
		reductionRow("prod", nd.Prod[T], nd.ProdInto[T]),
		axisRow("cumulative_sum", nd.CumSum[T], nd.CumSumInto[T]),
		axisRow("cumulative_prod", nd.CumProd[T], nd.CumProdInto[T]),
		axisRow("diff", nd.Diff[T], nd.DiffInto[T]),
		binaryRow("vecdot",
			func(a, b nd.Array[T]) nd.Array[T] { return nd.VecDot(a, b, -1) },
			func(dst, a, b nd.Array[T]) { nd.VecDotInto(dst, a, b, -1) }),
	}
}

func extremeRows[T dtype.Real]() []property {
	return []property{
		reductionRow("max", nd.Max[T], nd.MaxInto[T]),
		reductionRow("min", nd.Min[T], nd.MinInto[T]),
		axisRow("argmax", nd.ArgMax[T], nd.ArgMaxInto[T]),
		axisRow("argmin", nd.ArgMin[T], nd.ArgMinInto[T]),
	}
}

func meanRows[T dtype.Inexact]() []property {
	return []property{
		reductionRow("mean", nd.Mean[T], nd.MeanInto[T]),
	}
}

func statisticRows[T dtype.Float]() []property {
	return []property{
		reductionRow("nansum", nd.NanSum[T], nd.NanSumInto[T]),
		reductionRow("nanmean", nd.NanMean[T], nd.NanMeanInto[T]),
		reductionRow("nanmax", nd.NanMax[T], nd.NanMaxInto[T]),
		reductionRow("nanmin", nd.NanMin[T], nd.NanMinInto[T]),
		reductionRow("var", nd.Var[T], nd.VarInto[T]),
		reductionRow("std", nd.Std[T], nd.StdInto[T]),
		reductionRow("sample_var", nd.SampleVar[T], nd.SampleVarInto[T]),
		reductionRow("sample_std", nd.SampleStd[T], nd.SampleStdInto[T]),
		reductionRow("logsumexp", nd.LogSumExp[T], nd.LogSumExpInto[T]),
		reductionRow("softmax", nd.Softmax[T], nd.SoftmaxInto[T]),
		row[T](naive.Named("vector_norm"),
			func(t *proptest.Trial) { trialResult(t, nd.VectorNorm(trialInput[T](t, 0), normOrder(t), t.Axes...)) },
			func(t *proptest.Trial) {
				nd.VectorNormInto(trialOutput[T](t), trialInput[T](t, 0), normOrder(t), t.Axes...)
			}),
	}
}

func normOrder(t *proptest.Trial) float64 {
	if order := t.Ints[0]; order == 9 || order == -9 {
		return math.Inf(order)
	}
	return float64(t.Ints[0])
}
