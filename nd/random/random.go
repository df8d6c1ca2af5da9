// Package random makes arrays of random numbers from a math/rand/v2 generator.
//
// Results depend only on the generator's state and the shape: not on the layout
// of a destination, nor on the number of threads. Each call takes two numbers
// from the generator, and seeds a PCG with them for each block of elements, so
// results are not fit for cryptography whatever the generator is.
//
// Functions panic with the errors of package nd.
package random

import (
	"math"
	"math/rand/v2"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/output"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// New returns a generator with that seed.
func New(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, seed)) }

// Uniform returns numbers spread evenly from low up to high. Rounding may give
// high itself, unless the range is 0 to 1 and T is no half float. It panics with
// nd.ErrOverflow unless high-low is finite.
func Uniform[T dtype.Float](r *rand.Rand, low, high float64, shape ...int) nd.Array[T] {
	dst := output.New[T]("random.Uniform", shape)
	uniform("random.Uniform", dst, r, low, high)
	return dst
}

// UniformInto writes [Uniform] to dst.
func UniformInto[T dtype.Float](dst nd.Array[T], r *rand.Rand, low, high float64) {
	uniform("random.UniformInto", dst, r, low, high)
}

func uniform[T dtype.Float](op string, dst nd.Array[T], r *rand.Rand, low, high float64) {
	if !(math.Abs(high-low) <= math.MaxFloat64) {
		errs.Check(op, errs.New(errs.Overflow, "the range from %v to %v is not finite", low, high))
	}
	draw := uniformSingle
	if dst.DType() == dtype.TypeFloat64 {
		draw = uniformDouble
	}
	fill(op, dst, r, distribution{draw: draw, from: dtype.TypeFloat64, shift: low, scale: high - low})
}

// Normal returns normally distributed numbers with that mean and standard
// deviation. It panics with nd.ErrIndex if that is negative.
func Normal[T dtype.Float](r *rand.Rand, mean, std float64, shape ...int) nd.Array[T] {
	dst := output.New[T]("random.Normal", shape)
	gaussian("random.Normal", dst, r, mean, std)
	return dst
}

// NormalInto writes [Normal] to dst.
func NormalInto[T dtype.Float](dst nd.Array[T], r *rand.Rand, mean, std float64) {
	gaussian("random.NormalInto", dst, r, mean, std)
}

func gaussian[T dtype.Float](op string, dst nd.Array[T], r *rand.Rand, mean, std float64) {
	if std < 0 {
		errs.Check(op, errs.New(errs.Index, "the standard deviation %v is negative", std))
	}
	fill(op, dst, r, distribution{draw: normal, from: dtype.TypeFloat64, shift: mean, scale: std})
}

// Integers returns integers spread evenly from low up to but not including high.
// It panics with nd.ErrEmpty if there are none, and with nd.ErrOverflow if one
// does not fit T.
func Integers[T dtype.Integer](r *rand.Rand, low, high int64, shape ...int) nd.Array[T] {
	dst := output.New[T]("random.Integers", shape)
	integers("random.Integers", dst, r, low, high)
	return dst
}

// IntegersInto writes [Integers] to dst.
func IntegersInto[T dtype.Integer](dst nd.Array[T], r *rand.Rand, low, high int64) {
	integers("random.IntegersInto", dst, r, low, high)
}

func integers[T dtype.Integer](op string, dst nd.Array[T], r *rand.Rand, low, high int64) {
	if low >= high {
		errs.Check(op, errs.New(errs.Empty, "no integer is from %d up to %d", low, high))
	}
	if int64(T(low)) != low || int64(T(high-1)) != high-1 || low < 0 != (T(low) < 0) {
		errs.Check(op, errs.New(errs.Overflow, "%d up to %d does not fit %s", low, high, dst.DType()))
	}
	fill(op, dst, r, distribution{draw: bounded, from: dtype.TypeInt64, low: uint64(low), count: uint64(high - low)})
}

// Permutation returns 0 to n-1 in random order. nd.Take shuffles an array with it.
func Permutation(r *rand.Rand, n int) nd.Array[int] {
	dst := output.New[int]("random.Permutation", []int{n})
	order, _ := dst.Data()
	for i := range order {
		j := r.IntN(i + 1)
		order[i] = order[j]
		order[j] = i
	}
	return dst
}

// Choice returns n picks from the first axis of a, which may repeat.
func Choice[T any](r *rand.Rand, a nd.Array[T], n int) nd.Array[T] {
	const op = "random.Choice"
	picks := output.New[int](op, []int{n})
	if length := firstLength(op, a); n > 0 {
		integers(op, picks, r, 0, int64(length))
	}
	return nd.Take(a, picks, 0)
}

// WeightedChoice is [Choice] in proportion to weights. It panics with nd.ErrShape
// unless there is one for each position, none is negative, and their sum is
// positive and finite.
func WeightedChoice[T any](r *rand.Rand, a nd.Array[T], weights nd.Array[float64], n int) nd.Array[T] {
	const op = "random.WeightedChoice"
	if weights.Rank() != 1 || weights.Size() != firstLength(op, a) || weights.Size() == 0 {
		errs.Check(op, errs.New(errs.Shape, "weights of shape %s do not match the first axis of %s", weights.Shape(), a.Shape()))
	}
	bounds := nd.CumSum(weights, 0)
	total := bounds.At(-1)
	if least := nd.Min(weights).Item(); !(least >= 0 && total > 0 && total <= math.MaxFloat64) {
		errs.Check(op, errs.New(errs.Shape, "the least weight is %v and their sum %v", least, total))
	}
	points := output.New[float64](op, []int{n})
	uniform(op, points, r, 0, 1)
	return nd.Take(a, nd.SearchSorted(nd.DivScalar(bounds, total), points, nd.Right), 0)
}

func firstLength[T any](op string, a nd.Array[T]) int {
	_, err := strided.Axis(0, a.Rank())
	errs.Check(op, err)
	return a.Dim(0)
}

// Sample is [Choice] without repeats. It panics with nd.ErrShape if a has too few.
func Sample[T any](r *rand.Rand, a nd.Array[T], n int) nd.Array[T] {
	const op = "random.Sample"
	length := firstLength(op, a)
	if n > length {
		errs.Check(op, errs.New(errs.Shape, "cannot pick %d of %d without repeats", n, length))
	}
	const mapEntry = 32
	errs.Check(op, mem.Check(n, mapEntry))
	// The first n steps of a shuffle, which keeps only the places that it has changed.
	picks, moved := output.New[int](op, []int{n}), make(map[int]int, max(n, 0))
	order, _ := picks.Data()
	for i := range order {
		j := i + r.IntN(length-i)
		order[i], moved[j] = j+moved[j], i+moved[i]-j
	}
	return nd.Take(a, picks, 0)
}
