package others

import (
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/ndarray/ndarray/proptest"
)

// matrices describes gonum's: two axes, rows with any gap between them, never empty.
func matrices(without ...proptest.Feature) []proptest.Option {
	return []proptest.Option{proptest.Ranks(2, 2), proptest.RowMajor(), proptest.Without(append(without, proptest.Empty)...)}
}

func dense(a strided) *mat.Dense {
	var m mat.Dense
	m.SetRawMatrix(blas64.General{Rows: a.Shape[0], Cols: a.Shape[1], Stride: a.Strides[0], Data: a.Span()})
	return &m
}

func TestGonumViews(t *testing.T) {
	proptest.CheckViews(t, proptest.Views[*mat.Dense, float64]{
		Wrap: dense,
		Read: func(m *mat.Dense) ([]int, []float64) {
			rows, columns := m.Dims()
			return []int{rows, columns}, mat.DenseCopyOf(m).RawMatrix().Data
		},
		Permute: func(m *mat.Dense, axes ...int) *mat.Dense {
			if axes[0] == 0 {
				return m
			}
			return mat.DenseCopyOf(m.T())
		},
		Slice: func(m *mat.Dense, axis, start, stop, _ int) *mat.Dense {
			rows, columns := m.Dims()
			if axis == 0 {
				return m.Slice(start, stop, 0, columns).(*mat.Dense)
			}
			return m.Slice(0, rows, start, stop).(*mat.Dense)
		},
	}, matrices(proptest.Steps, proptest.NegativeStrides)...)
}

// Add panics on overlap, as gonum documents.
func TestGonumAdd(t *testing.T) {
	proptest.CheckElementwise(t, 2,
		func(x ...float64) float64 { return x[0] + x[1] },
		func(dst strided, in ...strided) { dense(dst).Add(dense(in[0]), dense(in[1])) },
		matrices(proptest.InPlace, proptest.Overlap)...)
}

// Copy allows for overlap, but not between matrices of different strides.
func TestGonumCopy(t *testing.T) {
	copyTo := func(dst, src strided) { dense(dst).Copy(dense(src)) }
	proptest.CheckCopy(t, copyTo, matrices(proptest.Overlap)...)
	finds(t, "proptest.Overlap", func(t proptest.TB) { proptest.CheckCopy(t, copyTo, matrices()...) })
}

// Mul skips zeros on the left, so 0 times an infinity or a NaN gives 0.
func TestGonumMul(t *testing.T) {
	mul := func(dst, a, b strided) { dense(dst).Mul(dense(a), dense(b)) }
	proptest.CheckMatMul(t, mul, matrices(proptest.NaN, proptest.Inf)...)
	finds(t, "got 0, want NaN", func(t proptest.TB) { proptest.CheckMatMul(t, mul, matrices()...) })
}
