package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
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

func search[U any, T dtype.Element](op string, q order.Question, dst *Array[U], where target, sorted, values *Array[T]) {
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
		detachEvenInPlace(op, dst, sorted)
		detach(op, dst, values)
		order.NewTable(sorted.operand(), t, q).Search(dst.operand(), values.operand())
	}
}
