package ndgonum

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// BLAS is gonum's own, with the matrix products of package nd. One line puts it
// under mat.Dense.Mul and the decompositions:
//
//	blas64.Use(ndgonum.BLAS{})
type BLAS struct{ gonum.Implementation }

// Dgemm sets c to alpha*a*b + beta*c, with either factor transposed first.
func (i BLAS) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if !gemm(alpha, operand[float64]{tA, m, k, a, lda}, operand[float64]{tB, k, n, b, ldb}, beta, operand[float64]{blas.NoTrans, m, n, c, ldc}) {
		i.Implementation.Dgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
	}
}

// Sgemm is [BLAS.Dgemm] for float32.
func (i BLAS) Sgemm(tA, tB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	if !gemm(alpha, operand[float32]{tA, m, k, a, lda}, operand[float32]{tB, k, n, b, ldb}, beta, operand[float32]{blas.NoTrans, m, n, c, ldc}) {
		i.Implementation.Sgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
	}
}

// An operand is a matrix as BLAS passes it. Its rows and columns are those after the transposition.
type operand[T any] struct {
	transpose  blas.Transpose
	rows, cols int
	data       []T
	stride     int
}

// array reports false for a matrix that is empty or invalid.
func (o operand[T]) array() (a nd.Array[T], ok bool) {
	if o.transpose == blas.Trans || o.transpose == blas.ConjTrans {
		a, ok = operand[T]{blas.NoTrans, o.cols, o.rows, o.data, o.stride}.array()
		return a.T(), ok
	}
	if o.transpose != blas.NoTrans || min(o.rows, o.cols) < 1 || o.stride < o.cols || len(o.data) < o.cols || (len(o.data)-o.cols)/o.stride < o.rows-1 {
		return a, false
	}
	return over(o.data, o.rows, o.cols, o.stride), true
}

// gemm reports false for the calls that it leaves to gonum: those with nothing
// to multiply, and those that must panic in gonum's words.
func gemm[T float32 | float64](alpha T, left, right operand[T], beta T, result operand[T]) bool {
	a, okA := left.array()
	b, okB := right.array()
	c, okC := result.array()
	if !okA || !okB || !okC || alpha == 0 {
		return false
	}
	if beta == 0 {
		if nd.MatMulInto(c, a, b); alpha != 1 {
			nd.MulScalarInto(c, c, alpha)
		}
		return true
	}
	data, loan := mem.Borrow[T](c.Size())
	defer loan.Return()
	product := over(data, result.rows, result.cols, result.cols)
	nd.MatMulInto(product, a, b)
	fuse.In(product).MulScalar(alpha).Add(fuse.In(c).MulScalar(beta)).EvalInto(c)
	return true
}
