package main

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/mat"
	"gorgonia.org/tensor"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/ndgonum"
	"github.com/ndarray/ndarray/nd/random"
)

// compareWithGo times float64 matrices, the one type that all the Go libraries have.
func compareWithGo() {
	const n = 1000
	r := random.New(1)
	a, b, dst, row := random.Uniform[float64](r, 0, 1, n, n), random.Uniform[float64](r, 0, 1, n, n), nd.Zeros[float64](n, n), nd.Zeros[float64](n)
	x, y, z, sums := a.ToSlice(), b.ToSlice(), dst.ToSlice(), row.ToSlice()
	ma, mb, mc := mat.NewDense(n, n, x), mat.NewDense(n, n, y), mat.NewDense(n, n, z)
	wrap := func(data []float64, shape ...int) *tensor.Dense {
		return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))
	}
	ta, tb, narrow, reuse := wrap(x, n, n), wrap(y, n, n), wrap(x, n*n/4, 4), tensor.WithReuse(wrap(z, n, n))
	fmt.Println("| float64, 1000 x 1000 | Ours, µs | gorgonia | gonum | Plain loop | Ratio to the faster library |\n|---|--:|--:|--:|--:|--:|")
	var ratios []float64
	for _, c := range []struct {
		name                        string
		ours, gorgonia, gonum, loop func()
	}{
		{"add", func() { nd.AddInto(dst, a, b) }, func() { nd.Must(tensor.Add(ta, tb, reuse)) }, func() { mc.Add(ma, mb) }, func() {
			for i := range z {
				z[i] = x[i] + y[i]
			}
		}},
		{"transpose", func() { nd.Copy(dst, a.T()) }, func() { nd.Must(tensor.Transpose(ta)) }, func() { mc.Copy(ma.T()) }, func() {
			for i := range n {
				for j := range n {
					z[i*n+j] = x[j*n+i]
				}
			}
		}},
		{"exp", func() { nd.ExpInto(dst, a) }, func() { nd.Must(tensor.Exp(ta, reuse)) }, func() { mc.Apply(func(_, _ int, v float64) float64 { return math.Exp(v) }, ma) }, func() {
			for i, v := range x {
				z[i] = math.Exp(v)
			}
		}},
		{"sum", func() { nd.Sum(a) }, func() { nd.Must(ta.Sum()) }, func() { mat.Sum(ma) }, nil},
		{"sum over 0", func() { nd.SumInto(row, a, 0) }, func() { nd.Must(ta.Sum(0)) }, nil, func() {
			for i := range n {
				for j, v := range x[i*n:][:n] {
					sums[j] += v
				}
			}
		}},
		{"sum over 0, as 4 columns", func() { nd.Sum(a.Reshape(-1, 4), 0) }, func() { nd.Must(narrow.Sum(0)) }, nil, nil},
		{"argmax over 1", func() { nd.ArgMax(a, 1) }, func() { nd.Must(ta.Argmax(1)) }, nil, nil},
		{"matmul", func() { nd.MatMulInto(dst, a, b) }, func() { nd.Must(tensor.MatMul(ta, tb, reuse)) }, func() { mc.Mul(ma, mb) }, nil},
	} {
		ours, best, cells := measure(c.ours), math.Inf(1), ""
		for i, f := range []func(){c.gorgonia, c.gonum, c.loop} {
			if cells += " |"; f != nil {
				seconds := measure(f)
				if cells += " " + microseconds(seconds); i < 2 {
					best = min(best, seconds)
				}
			}
		}
		ratios = append(ratios, best/ours)
		fmt.Printf("| %s | %s%s | %.1f |\n", c.name, microseconds(ours), cells, best/ours)
	}
	fmt.Printf("| **geometric mean** | | | | | **%.1f** |\n\n", geometricMean(ratios))

	before := measure(func() { mc.Mul(ma, mb) })
	blas64.Use(ndgonum.BLAS{})
	fmt.Printf("mat.Dense.Mul on ndgonum.BLAS: %.1f times as fast\n", before/measure(func() { mc.Mul(ma, mb) }))
	blas64.Use(gonum.Implementation{})
	measureMachine()
}
