package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/order"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// IsIn returns whether each element of a equals some element of set.
func IsIn[T dtype.Element](a, set Array[T]) (result Array[bool]) {
	isIn("nd.IsIn", &result, fresh, &a, &set)
	return
}

// IsInInto writes [IsIn] to dst.
func IsInInto[T dtype.Element](dst Array[bool], a, set Array[T]) {
	isIn("nd.IsInInto", &dst, given, &a, &set)
}

func isIn[T dtype.Element](op string, dst *Array[bool], where target, a, set *Array[T]) {
	if a.DType().IsComplex() {
		ranks := complexRanks(Concat(0, a.Reshape(a.Size()), set.Reshape(set.Size())))
		values := Where(Equal(*a, *a), ranks.narrow(0, 0, a.Size()).Reshape(a.Shape()...), Scalar(-1))
		members := ranks.narrow(0, a.Size(), set.Size())
		isIn(op, dst, where, &values, &members)
		return
	}
	var sorted Array[T]
	defer borrowSorted(op, &sorted, set).Return()
	search(op, order.Member, dst, where, &sorted, a)
}

// Unique returns the distinct elements of a in ascending order, on one axis. As
// in NumPy, all NaNs count as one, and complex numbers go by their real parts first.
func Unique[T dtype.Element](a Array[T]) Array[T] {
	if a.DType().IsComplex() {
		values, _, _, _ := UniqueAll(a)
		return values
	}
	var sorted Array[T]
	defer borrowSorted("nd.Unique", &sorted, &a).Return()
	return Mask(sorted, startsOfRuns(sorted))
}

// UniqueCounts returns [Unique], and how often each element occurs.
func UniqueCounts[T dtype.Element](a Array[T]) (values Array[T], counts Array[int]) {
	if a.DType().IsComplex() {
		values, _, _, counts = UniqueAll(a)
		return values, counts
	}
	var sorted Array[T]
	defer borrowSorted("nd.UniqueCounts", &sorted, &a).Return()
	starts := Nonzero(startsOfRuns(sorted))[0]
	return Take(sorted, starts, 0), Diff(Concat(0, starts, Of(a.Size())), 0)
}

// UniqueInverse returns [Unique], and where in that each element of a is.
func UniqueInverse[T dtype.Element](a Array[T]) (values Array[T], inverse Array[int]) {
	if a.DType().IsComplex() {
		values, _, inverse, _ = UniqueAll(a)
		return values, inverse
	}
	values = Unique(a)
	search("nd.UniqueInverse", order.Below, &inverse, fresh, &values, &a)
	return values, inverse
}

// UniqueAll returns [Unique], where each element first is in the row-major order
// of a, and what [UniqueInverse] and [UniqueCounts] add.
func UniqueAll[T dtype.Element](a Array[T]) (values Array[T], first, inverse, counts Array[int]) {
	if a.DType().IsComplex() {
		_, inverse = UniqueInverse(complexRanks(a))
	} else {
		_, inverse = UniqueInverse(a)
	}
	counts = BinCount(inverse, 0)
	first = ZerosLike(counts)
	Put(first, inverse.Reshape(a.Size()).Flip(), Arange(a.Size()-1, -1, -1), 0)
	return Take(a.Reshape(a.Size()), first, 0), first, inverse, counts
}

// complexRanks returns ints in the order of the elements, and one greatest for every NaN.
func complexRanks[T dtype.Element](a Array[T]) Array[int] {
	z := Cast[complex128](a)
	reals, major := UniqueInverse(Real[float64](z))
	imaginaries, minor := UniqueInverse(Imag[float64](z))
	check("nd.Unique", strided.CheckShape([]int{reals.Size(), imaginaries.Size()}))
	return Where(Equal(z, z), Add(MulScalar(major, imaginaries.Size()), minor), Scalar(math.MaxInt))
}

// borrowSorted makes sorted the elements of a, in order on one axis.
func borrowSorted[T any](op string, sorted, a *Array[T]) *mem.Loan {
	loan := sorted.borrow(op, a.layout.Dims())
	copyInto(sorted, a)
	sorted.layout.SetDense([]int{a.Size()})
	reorder(op, order.Sort, sorted, given, sorted, 0)
	return loan
}

func startsOfRuns[T dtype.Element](sorted Array[T]) (starts Array[bool]) {
	n := sorted.Size()
	starts.allocateLike("nd.Unique", &sorted.layout)
	if n > 0 {
		starts.data[0] = true
		NotEqualInto(starts.narrow(0, 1, n-1), sorted.narrow(0, 1, n-1), sorted.narrow(0, 0, n-1))
	}
	for i := n - 2; i >= 0 && sorted.DType().IsFloat() && math.IsNaN(toFloat64(sorted.data[i])); i-- {
		starts.data[i+1] = false
	}
	return starts
}
