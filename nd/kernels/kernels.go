// Package kernels runs the library's dense loops on plain slices, on the
// calling goroutine. Each has a definition in plain Go, which assembly only
// speeds up; gen/algo in the repository holds the two side by side.
//
// The slices of one call must have equal lengths. A destination may be exactly
// one of the inputs, and must otherwise not overlap them. Functions panic with
// the errors of package nd.
package kernels

//go:generate go run -C ../../gen .

import (
	"golang.org/x/exp/constraints"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// The constraints of package dtype, without the half floats. [Cast] widens those.
type (
	// Float is float32 or float64.
	Float interface{ constraints.Float }
	// Real is an integer or a Float.
	Real interface{ dtype.Integer | Float }
	// Inexact is a Float or a complex number.
	Inexact interface{ Float | dtype.Complex }
	// Number is any of them.
	Number interface{ Real | dtype.Complex }
)

// Tier returns the instruction set in use: "avx512", "avx2", "neon" or
// "generic". The environment variable NDARRAY_CPU lowers it to one of those, and
// the build tag purego removes all assembly.
func Tier() string { return loops.Tier() }

// Cast converts the elements of src as nd.Cast does.
func Cast[U, T dtype.Element](dst []U, src []T) {
	const op = "kernels.Cast"
	table := loops.CastTo(dtype.Of[U]())
	if table.For(dtype.Of[T]()) == nil {
		panic(errs.In(op, errs.New(errs.DType, "cannot convert %s to %s", dtype.Of[T](), dtype.Of[U]())))
	}
	run(op, table, dst, src)
}

// blockLength keeps one call of assembly, which cannot be preempted, short.
const blockLength = 8 << 10

func run[U, T any](op string, table *loops.Op, dst []U, inputs ...[]T) {
	for _, in := range inputs {
		if len(in) != len(dst) {
			panic(errs.In(op, errs.New(errs.Shape, "dst has length %d but an input has length %d", len(dst), len(in))))
		}
	}
	kernel, b := table.For(dtype.Of[T]()), raw.Block{Rows: 1}
	for from := 0; from < len(dst); from += blockLength {
		b.Cols, b.Ptr[0] = min(len(dst)-from, blockLength), raw.Start(dst[from:])
		for k, in := range inputs {
			b.Ptr[1+k] = raw.Start(in[from:])
		}
		if kernel.Run(&b); b.Fault != raw.NoFault {
			panic(errs.In(op, b.Fault.Err()))
		}
	}
}

// Sum adds the elements of a, at least as accurately as pairwise summation.
func Sum[T Inexact](a []T) (sum T) {
	if len(a) > blockLength {
		return Sum(a[:len(a)/2]) + Sum(a[len(a)/2:])
	}
	if len(a) > 0 {
		b := raw.Block{Rows: 1, Cols: len(a)}
		b.Ptr[0], b.Ptr[1] = raw.To(raw.Borrow(&sum)), raw.Start(a)
		loops.SumAcross.For(dtype.Of[T]()).Run(&b)
	}
	return sum
}
