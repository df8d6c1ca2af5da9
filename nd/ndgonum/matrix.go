// Package ndgonum connects arrays with gonum, which has the decompositions and
// transforms that package nd leaves out. Conversions share memory where gonum
// can describe the layout, and copy otherwise. They panic with nd.ErrShape for
// the wrong rank.
package ndgonum

import (
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/view"
)

// FromMatrix returns the elements of m. It shares those of a [mat.Dense], of a
// [mat.VecDense] and of their transposes.
func FromMatrix(m mat.Matrix) nd.Array[float64] {
	rows, cols := m.Dims()
	switch m := m.(type) {
	case mat.Transpose:
		return FromMatrix(m.Matrix).T()
	case mat.TransposeVec:
		return FromMatrix(m.Vector).T()
	case *mat.VecDense:
		return over(m.RawVector().Data, rows, cols, m.RawVector().Inc)
	case *mat.Dense:
		return over(m.RawMatrix().Data, rows, cols, m.RawMatrix().Stride)
	}
	return nd.FromFunc(func(i []int) float64 { return m.At(i[0], i[1]) }, rows, cols)
}

// FromVector is [FromMatrix] on one axis.
func FromVector(v mat.Vector) nd.Array[float64] { return FromMatrix(v).Reshape(v.Len()) }

func over[T any](data []T, rows, cols, stride int) nd.Array[T] {
	return nd.Must(nd.FromLayout(data, nd.Must(view.NewLayout([]int{rows, cols}, []int{stride, 1}, 0))))
}

// ToDense returns a matrix with the elements of a. It shares them if a is
// writable, and its rows are dense and in order.
func ToDense(a nd.Array[float64]) *mat.Dense {
	mustHaveRank("ndgonum.ToDense", a, 2)
	m := new(mat.Dense)
	if a.Size() == 0 {
		return m
	}
	if !hasDenseRows(a) {
		a = a.Clone()
	}
	data, l := a.Parts()
	rows, cols, stride := a.Dim(0), a.Dim(1), l.Stride(0)
	if rows == 1 {
		stride = cols
	}
	end := l.Offset() + (rows-1)*stride + cols
	m.SetRawMatrix(blas64.General{Rows: rows, Cols: cols, Stride: stride, Data: data[l.Offset():end:end]})
	return m
}

func hasDenseRows(a nd.Array[float64]) bool {
	l := a.Layout()
	return !a.ReadOnly() && (a.Dim(1) == 1 || l.Stride(1) == 1) && (a.Dim(0) == 1 || l.Stride(0) >= a.Dim(1))
}

// ToMatrix is [ToDense] that also shares the elements of a transposed array.
func ToMatrix(a nd.Array[float64]) mat.Matrix {
	if mustHaveRank("ndgonum.ToMatrix", a, 2); !hasDenseRows(a) && hasDenseRows(a.T()) {
		return ToDense(a.T()).T()
	}
	return ToDense(a)
}

// ToVector returns a vector with the elements of a. It shares them if a is
// writable and runs forward.
func ToVector(a nd.Array[float64]) *mat.VecDense {
	mustHaveRank("ndgonum.ToVector", a, 1)
	v := new(mat.VecDense)
	if a.Size() > 0 {
		v.ColViewOf(ToDense(a.Unsqueeze(1)), 0)
	}
	return v
}

func mustHaveRank(op string, a nd.Array[float64], rank int) {
	if a.Rank() != rank {
		errs.Check(op, errs.New(errs.Shape, "shape %s has %d axes, not %d", a.Shape(), a.Rank(), rank))
	}
}
