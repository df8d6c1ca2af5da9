package nd

import (
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// SetMaxAlloc sets the bytes in the largest array that may be allocated or
// loaded, and returns the previous limit. A larger one is [ErrTooLarge], whereas
// Go's own out-of-memory cannot be recovered from. The default, which a value
// below 1 restores, is the machine's memory or the container's limit if lower.
func SetMaxAlloc(bytes int) (previous int) { return mem.SetLimit(bytes) }

// allocate makes a a new row-major array of shape dims, which must not be a's
// own. The caller must overwrite every element before anyone else sees it.
func (a *Array[T]) allocate(op string, dims []int) {
	check(op, a.layout.SetRowMajor(dims))
	a.allocateData(op)
}

// allocateLike is allocate for the shape of l, which must not be a's own layout.
func (a *Array[T]) allocateLike(op string, l *strided.Layout) {
	a.layout.SetDense(l.Dims())
	a.allocateData(op)
}

// allocateData is allocate for an array whose dense layout is set already.
func (a *Array[T]) allocateData(op string) {
	check(op, mem.CheckFits(a.layout.Dims(), mem.SizeOf[T]()))
	a.data, a.lock = engine.NewResult[T](a.layout.Size()), unlocked
}

// borrow makes a a row-major array of unspecified elements, which hold no
// pointers, until the loan is returned.
func (a *Array[T]) borrow(op string, dims []int) (loan *mem.Loan) {
	a.layout.SetDense(dims)
	check(op, mem.CheckFits(a.layout.Dims(), mem.SizeOf[T]()))
	a.data, loan = mem.Borrow[T](a.layout.Size())
	return loan
}

// shapeBuffer returns room for a shape, on the caller's stack once inlined.
func shapeBuffer() []int { return make([]int, 0, strided.InlineRank) }
