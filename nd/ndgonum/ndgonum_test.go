package ndgonum_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/testblas"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/mat"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/ndgonum"
	"github.com/ndarray/ndarray/proptest"
)

func TestEveryLayoutCrossesBothWays(t *testing.T) {
	options := []proptest.Option{proptest.Without(proptest.Empty), proptest.Cases(300)}
	proptest.CheckToSlice(t, func(a proptest.Strided[float64]) []float64 {
		return ndgonum.FromMatrix(ndgonum.ToMatrix(a.Array())).ToSlice()
	}, append(options, proptest.Ranks(2, 2))...)
	proptest.CheckToSlice(t, func(a proptest.Strided[float64]) []float64 {
		return ndgonum.FromVector(ndgonum.ToVector(a.Array()).TVec()).ToSlice()
	}, append(options, proptest.Ranks(1, 1))...)
}

func TestSharing(t *testing.T) {
	a := nd.Zeros[float64](3, 4)
	ndgonum.ToDense(a.View("1:, 1:3")).Set(0, 0, 1)
	ndgonum.ToVector(a.View(":, 3")).SetVec(2, 2)
	ndgonum.FromMatrix(ndgonum.ToMatrix(a.T())).Set(3, 2, 0)
	ndgonum.ToDense(a.AsReadOnly()).Set(0, 0, 9) // a copy
	if got, want := a.ToSlice(), []float64{0, 0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := ndgonum.FromMatrix(mat.NewDiagDense(2, []float64{1, 2})).ToSlice(); !slices.Equal(got, []float64{1, 0, 0, 2}) {
		t.Errorf("a diagonal matrix gives %v", got)
	}
	if err := nd.Try(func() { ndgonum.ToVector(a) }); !errors.Is(err, nd.ErrShape) {
		t.Errorf("a matrix as a vector gives %v", err)
	}
}

func TestDgemmPassesGonumsSuite(t *testing.T) { testblas.TestDgemm(t, ndgonum.BLAS{}) }

func TestSgemm(t *testing.T) {
	c := []float32{1, 1, -1, 1, 1}
	ndgonum.BLAS{}.Sgemm('T', 'N', 2, 2, 1, 2, []float32{1, 2}, 2, []float32{3, 4}, 2, 10, c, 3)
	if want := []float32{16, 18, -1, 22, 26}; !slices.Equal(c, want) {
		t.Errorf("got %v, want %v", c, want)
	}
}

func Example_solve() {
	a, b, x := nd.Of(2.0, 1, 1, 3).Reshape(2, 2), nd.Of(5.0, 10), nd.Zeros[float64](2)
	err := ndgonum.ToVector(x).SolveVec(ndgonum.ToMatrix(a), ndgonum.ToVector(b))
	fmt.Println(x, err)
	// Output: [1. 3.] <nil>
}

func Example_svd() {
	var svd mat.SVD
	svd.Factorize(ndgonum.ToMatrix(nd.Of(0.0, 2, -3, 0).Reshape(2, 2)), mat.SVDNone)
	fmt.Println(nd.Of(svd.Values(nil)...))
	// Output: [3. 2.]
}

func Example_fft() {
	wave := nd.Cos(nd.Linspace(0, 3.5*math.Pi, 8)) // two periods
	spectrum := nd.Of(fourier.NewFFT(8).Coefficients(nil, wave.ToSlice())...)
	fmt.Println(nd.Round(nd.Magnitude[float64](spectrum)))
	// Output: [0. 0. 4. 0. 0.]
}

func ExampleBLAS() {
	blas64.Use(ndgonum.BLAS{})

	var square mat.Dense
	a := mat.NewDense(2, 2, []float64{1, 2, 3, 4})
	square.Mul(a, a)
	fmt.Println(square.RawMatrix().Data)
	// Output: [7 10 15 22]
}
