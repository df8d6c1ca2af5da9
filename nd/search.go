package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/order"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// A Side says where among equal elements [SearchSorted] puts a value.
type Side bool

// The sides.
const (
	Left  Side = false // before them
	Right Side = true  // after them
)

// SearchSorted returns, for each of values, the position at which inserting it
// would keep a 1-D array in the order that [Sort] gives.
func SearchSorted[T dtype.Real](sorted, values Array[T], side Side) (result Array[int]) {
	search("nd.SearchSorted", side.question(), &result, fresh, &sorted, &values)
	return
}

// SearchSortedInto writes [SearchSorted] to dst.
func SearchSortedInto[T dtype.Real](dst Array[int], sorted, values Array[T], side Side) {
	search("nd.SearchSortedInto", side.question(), &dst, given, &sorted, &values)
}

func (s Side) question() order.Question {
	if s == Right {
		return order.AtMost
	}
	return order.Below
}

// IsIn returns whether each element of a equals some element of set.
func IsIn[T dtype.Real](a, set Array[T]) (result Array[bool]) {
	isIn("nd.IsIn", &result, fresh, &a, &set)
	return
}

// IsInInto writes [IsIn] to dst.
func IsInInto[T dtype.Real](dst Array[bool], a, set Array[T]) {
	isIn("nd.IsInInto", &dst, given, &a, &set)
}

func isIn[T dtype.Real](op string, dst *Array[bool], where target, a, set *Array[T]) {
	var sorted Array[T]
	defer borrowSorted(op, &sorted, set).Return()
	search(op, order.Member, dst, where, &sorted, a)
}

// borrowSorted makes sorted the elements of a, in order on one axis.
func borrowSorted[T dtype.Real](op string, sorted, a *Array[T]) *mem.Loan {
	loan := sorted.borrow(op, a.layout.Dims())
	copyInto(sorted, a)
	sorted.layout.SetDense([]int{a.Size()})
	SortInto(*sorted, *sorted, 0)
	return loan
}

func search[U any, T dtype.Real](op string, q order.Question, dst *Array[U], where target, sorted, values *Array[T]) {
	mustBeVector(op, &sorted.layout)
	dst.receive(op, where, values.layout.Dims())
	switch t := sorted.DType(); {
	case sorted.Size() == 0 || values.Size() == 0:
		var zero U
		dst.Fill(zero)
	case recipe.IsHalf(t):
		var entries, wide Array[float32]
		defer entries.borrow(op, sorted.layout.Dims()).Return()
		defer wide.borrow(op, values.layout.Dims()).Return()
		CastInto(entries, *sorted)
		CastInto(wide, *values)
		order.NewTable(entries.operand(), dtype.TypeFloat32, q).Search(dst.operand(), wide.operand())
	default:
		if sharing(dst, sorted) != engine.Apart {
			*sorted = sorted.clone(op)
		}
		detach(op, dst, values)
		order.NewTable(sorted.operand(), t, q).Search(dst.operand(), values.operand())
	}
}

// Unique returns the distinct elements of a in ascending order, on one axis. As
// in NumPy, all NaNs count as one.
func Unique[T dtype.Real](a Array[T]) Array[T] {
	var sorted Array[T]
	defer borrowSorted("nd.Unique", &sorted, &a).Return()
	return Mask(sorted, startsOfRuns(sorted))
}

// UniqueCounts returns [Unique], and how often each element occurs.
func UniqueCounts[T dtype.Real](a Array[T]) (values Array[T], counts Array[int]) {
	var sorted Array[T]
	defer borrowSorted("nd.UniqueCounts", &sorted, &a).Return()
	starts := Nonzero(startsOfRuns(sorted))[0]
	return Take(sorted, starts, 0), Diff(Concat(0, starts, Of(a.Size())), 0)
}

// UniqueInverse returns [Unique], and where in that each element of a is.
func UniqueInverse[T dtype.Real](a Array[T]) (values Array[T], inverse Array[int]) {
	values = Unique(a)
	return values, SearchSorted(values, a, Left)
}

func startsOfRuns[T dtype.Real](sorted Array[T]) (starts Array[bool]) {
	n := sorted.Size()
	starts.allocateLike("nd.Unique", &sorted.layout)
	if n > 0 {
		starts.data[0] = true
		NotEqualInto(starts.narrow(0, 1, n-1), sorted.narrow(0, 1, n-1), sorted.narrow(0, 0, n-1))
	}
	for i := n - 2; i >= 0 && math.IsNaN(toFloat64(sorted.data[i])); i-- {
		starts.data[i+1] = false
	}
	return starts
}
