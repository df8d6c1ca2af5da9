package nd

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Tril returns a copy of the matrices on the last two axes, with zeros above
// the kth diagonal. That is the main one for 0, and above it for positive k.
func Tril[T any](a Array[T], k int) (result Array[T]) {
	triangle("nd.Tril", &result, fresh, &a, k, true)
	return
}

// TrilInto writes [Tril] to dst.
func TrilInto[T any](dst, a Array[T], k int) { triangle("nd.TrilInto", &dst, given, &a, k, true) }

// Triu is [Tril] with zeros below the kth diagonal.
func Triu[T any](a Array[T], k int) (result Array[T]) {
	triangle("nd.Triu", &result, fresh, &a, k, false)
	return
}

// TriuInto writes [Triu] to dst.
func TriuInto[T any](dst, a Array[T], k int) { triangle("nd.TriuInto", &dst, given, &a, k, false) }

func triangle[T any](op string, dst *Array[T], where target, a *Array[T], k int, lower bool) {
	dims := a.layout.Dims()
	if len(dims) < 2 {
		fail(op, errs.Shape, "shape %s has no matrices", strided.Tuple(dims))
	}
	if dst.receive(op, where, dims); a.Size() == 0 {
		return
	}
	// One bool for each diagonal, viewed as a matrix.
	var keep Array[bool]
	matrix := dims[len(dims)-2:]
	defer keep.borrow(op, []int{matrix[0] + matrix[1] - 1}).Return()
	for i := range keep.data {
		diagonal := i - (matrix[0] - 1)
		keep.data[i] = diagonal == k || diagonal < k == lower
	}
	check(op, keep.layout.SetStrided(matrix, []int{-1, 1}, matrix[0]-1))
	zero := Array[T]{data: mem.Zero[T]()}
	zero.layout.SetDense(nil)
	choose(op, dst, given, &keep, a, &zero)
}
