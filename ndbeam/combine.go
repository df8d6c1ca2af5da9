package ndbeam

import (
	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/view"
)

// Sum returns a collection of one nd.Array[T]: nd.Sum along the first axis of all
// blocks together. Their other axes must agree.
func Sum[T dtype.Real](s beam.Scope, blocks beam.PCollection) beam.PCollection {
	return combine(s, &foldFn[T]{"Sum"}, blocks)
}

// Min is [Sum] for nd.Min.
func Min[T dtype.Real](s beam.Scope, blocks beam.PCollection) beam.PCollection {
	return combine(s, &foldFn[T]{"Min"}, blocks)
}

// Max is [Sum] for nd.Max.
func Max[T dtype.Real](s beam.Scope, blocks beam.PCollection) beam.PCollection {
	return combine(s, &foldFn[T]{"Max"}, blocks)
}

// Mean is [Sum] for nd.Mean, as an nd.Array[float64].
func Mean[T dtype.Real](s beam.Scope, blocks beam.PCollection) beam.PCollection {
	return combine(s, &momentsFn[T]{}, blocks)
}

// Var is [Mean] for nd.Var.
func Var[T dtype.Real](s beam.Scope, blocks beam.PCollection) beam.PCollection {
	return combine(s, &momentsFn[T]{Variance: true}, blocks)
}

func combine(s beam.Scope, combiner any, blocks beam.PCollection) beam.PCollection {
	s = s.Scope("ndbeam.Combine")
	return beam.Combine(s, combiner, beam.DropKey(s, blocks))
}

// The accumulator of a foldFn is a block of one row, or of none at first.
type foldFn[T dtype.Real] struct{ Fold string }

func (f *foldFn[T]) fold(block nd.Array[T]) nd.Array[T] {
	fold := map[string]func(nd.Array[T], ...int) nd.Array[T]{"Sum": nd.Sum[T], "Min": nd.Min[T], "Max": nd.Max[T]}[f.Fold]
	return fold(block, 0).Unsqueeze(0)
}

func (*foldFn[T]) CreateAccumulator() (none nd.Array[T]) { return none }

func (f *foldFn[T]) AddInput(sofar, block nd.Array[T]) nd.Array[T] {
	if block.Dim(0) == 0 {
		return sofar
	}
	return f.MergeAccumulators(sofar, f.fold(block))
}

func (f *foldFn[T]) MergeAccumulators(a, b nd.Array[T]) nd.Array[T] {
	return merge(a, b, func() nd.Array[T] { return f.fold(nd.Concat(0, a, b)) })
}

func (*foldFn[T]) ExtractOutput(a nd.Array[T]) nd.Array[T] { return row(a, 0) }

// merge returns the one accumulator that has rows, or else what both makes.
func merge[T any](a, b nd.Array[T], both func() nd.Array[T]) nd.Array[T] {
	if a.Dim(0) == 0 {
		return b
	} else if b.Dim(0) == 0 {
		return a
	}
	return both()
}

func row[T any](a nd.Array[T], i int) nd.Array[T] { return a.Slice(view.Index(i)) }

// The accumulator of a momentsFn has the rows below, or none at first.
type momentsFn[T dtype.Real] struct{ Variance bool }

const (
	count = iota
	mean
	variance
)

func (*momentsFn[T]) CreateAccumulator() (none nd.Array[float64]) { return none }

func (f *momentsFn[T]) AddInput(sofar nd.Array[float64], block nd.Array[T]) nd.Array[float64] {
	if block.Dim(0) == 0 {
		return sofar
	}
	values := nd.Cast[float64](block)
	means := nd.Mean(values, 0)
	return f.MergeAccumulators(sofar, nd.Stack(0, nd.FullLike(means, float64(block.Dim(0))), means, nd.Var(values, 0)))
}

// MergeAccumulators adds the variance within the two parts to that between their means.
func (*momentsFn[T]) MergeAccumulators(a, b nd.Array[float64]) nd.Array[float64] {
	return merge(a, b, func() nd.Array[float64] {
		parts := nd.Stack(1, a, b)
		total := nd.Sum(row(parts, count), 0)
		shares := nd.Div(row(parts, count), total)
		means := nd.VecDot(shares, row(parts, mean), 0)
		spreads := nd.Add(row(parts, variance), nd.Square(nd.Sub(row(parts, mean), means)))
		return nd.Stack(0, total, means, nd.VecDot(shares, spreads, 0))
	})
}

func (f *momentsFn[T]) ExtractOutput(a nd.Array[float64]) nd.Array[float64] {
	if f.Variance {
		return row(a, variance)
	}
	return row(a, mean)
}
