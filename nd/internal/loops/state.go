package loops

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// The plain loops on the states of reductions; see stateMap in gen/algo.

func plane[T any](b *raw.Block, state, n int) []T {
	return raw.Slice[T](b.Ptr[state].Add(n*b.Aux[0]), b.Cols)
}

func counts(b *raw.Block) (first, second float64) {
	c := raw.As[raw.Counts](b.Ptr[3])
	return c.F64[0], c.F64[1]
}

func mergeArgMaxLoop[T ordered](b *raw.Block) { mergeArg(b, func(x, y T) bool { return x > y }) }
func mergeArgMinLoop[T ordered](b *raw.Block) { mergeArg(b, func(x, y T) bool { return x < y }) }

func mergeArg[T ordered](b *raw.Block, beats func(x, y T) bool) {
	for i, later := range plane[T](b, 2, 1) {
		from := 1
		if earlier := plane[T](b, 1, 1)[i]; beats(later, earlier) || later != later && earlier == earlier {
			from = 2
		}
		plane[int64](b, 0, 0)[i], plane[T](b, 0, 1)[i] = plane[int64](b, from, 0)[i], plane[T](b, from, 1)[i]
	}
}

func mergeMomentsLoop[T float](b *raw.Block) {
	m, n := counts(b)
	for i := range b.Cols {
		at := func(state, n int) float64 { return float64(plane[T](b, state, n)[i]) }
		shift := at(2, 1) - at(1, 1)
		gap := shift + (at(2, 2)/n - at(1, 2)/m)
		deviations := at(1, 0) + at(2, 0)
		if !math.IsInf(deviations, 1) { // after an overflow the gap may be NaN
			deviations += gap * gap * (m * n / (m + n))
		}
		plane[T](b, 0, 0)[i] = T(deviations)
		plane[T](b, 0, 1)[i] = T(at(1, 1))
		plane[T](b, 0, 2)[i] = T(at(1, 2) + at(2, 2) + shift*n)
	}
}

func mergeNanMeanLoop[T float](b *raw.Block) {
	for i := range b.Cols {
		plane[T](b, 0, 0)[i] = plane[T](b, 1, 0)[i] + plane[T](b, 2, 0)[i]
		plane[int64](b, 0, 1)[i] = plane[int64](b, 1, 1)[i] + plane[int64](b, 2, 1)[i]
	}
}

func finishNanMeanLoop[T float](b *raw.Block) {
	for i, sum := range plane[T](b, 1, 0) {
		plane[T](b, 0, 0)[i] = sum / T(plane[int64](b, 1, 1)[i])
	}
}

func finishMeanLoop[T float](b *raw.Block) {
	count, _ := counts(b)
	for i, sum := range plane[T](b, 1, 0) {
		plane[T](b, 0, 0)[i] = sum / T(count)
	}
}

// onParts runs a kernel for floats on the real and imaginary parts of a block.
func onParts(b *raw.Block, kernel raw.Kernel) {
	parts := *b
	parts.Cols *= 2
	kernel.Run(&parts)
}

func narrowLoop[U integer](b *raw.Block) {
	for r := range b.Rows {
		dst := raw.Row[U](b, 0, r)
		for i, v := range raw.Row[int64](b, 1, r) {
			if dst[i] = U(v); int64(dst[i]) != v {
				b.Fault = raw.Overflow
				return
			}
		}
	}
}
