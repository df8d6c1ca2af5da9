package nd_test

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest"
)

func sortRows[T dtype.Real]() []property {
	type (
		trial = proptest.Trial
		array = nd.Array[T]
		ints  = nd.Array[int]
	)
	k := func(t *trial, a array) int { return min(t.Ints[0], a.Dim(t.Axes[0])) }
	entries := func(a array) array { return nd.Sort(a.Reshape(a.Size()).Flip(), 0).Flip().Clone().Flip() }
	edges := func(t *trial) nd.Array[float64] {
		return nd.DivScalar(nd.Cast[float64](nd.Sort(nd.Of(t.Ints...), 0)), 2)
	}
	rows := []property{
		axisRow("sort", nd.Sort[T], nd.SortInto[T]),
		axisRow("argsort", nd.ArgSort[T], nd.ArgSortInto[T]),
		twinRow("top_k", func(t *trial, a array) ints { _, at := nd.TopK(a, k(t, a), t.Axes[0]); return at },
			func(t *trial, dst ints, a array) {
				nd.TopKInto(nd.Zeros[T](dst.Shape()...), dst, a, k(t, a), t.Axes[0])
			}),
		twinRow("searchsorted", func(t *trial, a array) ints {
			return nd.SearchSorted(entries(a), trialInput[T](t, 1), t.Text == "right")
		},
			func(t *trial, dst ints, a array) {
				nd.SearchSortedInto(dst, entries(a), trialInput[T](t, 1), t.Text == "right")
			}),
		twinRow("histogram", func(t *trial, a array) ints { return nd.Histogram(a, edges(t)) },
			func(t *trial, dst ints, a array) { nd.HistogramInto(dst, a, edges(t)) }),
	}
	for i := range rows {
		rows[i] = rows[i].with(proptest.MaxSize(16 << 10))
	}
	return rows
}

func setRows[T dtype.Element]() []property {
	type (
		trial = proptest.Trial
		array = nd.Array[T]
		ints  = nd.Array[int]
	)
	limit := proptest.MaxSize(8 << 10)
	return []property{
		binaryRow("isin", nd.IsIn[T], nd.IsInInto[T]).with(limit),
		resultRow("unique_values", func(_ *trial, a array) array { return nd.Unique(a) }).with(limit),
		resultRow("unique_inverse", func(_ *trial, a array) ints { _, inverse := nd.UniqueInverse(a); return inverse }).with(limit),
		resultRow("unique_counts", func(_ *trial, a array) ints { _, counts := nd.UniqueCounts(a); return counts }).with(limit),
		resultRow("unique_indices", func(_ *trial, a array) ints { _, first, _, _ := nd.UniqueAll(a); return first }).with(limit),
	}
}

func binCountRows[T dtype.Integer]() []property {
	return []property{resultRow("bincount", func(t *proptest.Trial, a nd.Array[T]) nd.Array[int] { return nd.BinCount(a, t.Ints[0]) })}
}

func quantileRows[T dtype.Float]() []property {
	return []property{twinRow("quantile",
		func(t *proptest.Trial, a nd.Array[T]) nd.Array[T] {
			return nd.Quantile(a, float64(t.Ints[0])/8, t.Axes...)
		},
		func(t *proptest.Trial, dst, a nd.Array[T]) { nd.QuantileInto(dst, a, float64(t.Ints[0])/8, t.Axes...) },
	).with(proptest.MaxSize(16 << 10)), reductionRow("median", nd.Median[T], nd.MedianInto[T]).with(proptest.MaxSize(4 << 10))}
}
