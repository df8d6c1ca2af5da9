// Package output prepares destinations for the packages that build on nd.
package output

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// New returns an array that the caller must overwrite whole before anyone sees it.
func New[T any](op string, shape []int) nd.Array[T] {
	errs.Check(op, strided.CheckShape(shape))
	errs.Check(op, mem.CheckFits(shape, mem.SizeOf[T]()))
	return nd.Must(nd.FromSlice(engine.NewResult[T](strided.Product(shape)), shape...))
}

// MustWrite panics unless dst is writable. Only nd knows why an array is
// read-only, so it asks by trying a copy that would change nothing.
func MustWrite[T any](op string, dst *nd.Array[T]) {
	if dst.ReadOnly() {
		errs.Check(op, nd.Try(func() { nd.Copy(*dst, *dst) }))
	}
}
