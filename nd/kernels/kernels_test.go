package kernels_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fenced"
	"github.com/ndarray/ndarray/nd/kernels"
	"github.com/ndarray/ndarray/nd/random"
)

// longest is past four of the widest vectors of bytes, and so covers every alignment too.
const longest = 4*64 + 3

// checkEdges runs a kernel at every length, against pages that fault at either
// end, and expects its definition.
func checkEdges[U, T comparable](t *testing.T, values []T, kernel func(dst []U, a, b []T), definition func(a, b T) U) {
	t.Helper()
	regions := []fenced.Region{fenced.New(t, 16*longest), fenced.New(t, 16*longest), fenced.New(t, 16*longest)}
	for n := range longest {
		for _, atEnd := range []bool{false, true} {
			a, b := fenced.Place(regions[0], values[:n], atEnd), fenced.Place(regions[1], values[longest:][:n], atEnd)
			dst := fenced.Place(regions[2], make([]U, n), atEnd)
			kernel(dst, a, b)
			for i, got := range dst {
				if want := definition(a[i], b[i]); got != want {
					t.Fatalf("element %d of %d: got %v from %v and %v, want %v", i, n, got, a[i], b[i], want)
				}
			}
		}
	}
}

// alone is the definition that a result does not depend on its position.
func alone[U, T any](kernel func(dst []U, a, b []T)) func(a, b T) U {
	return func(a, b T) U {
		dst := make([]U, 1)
		kernel(dst, []T{a}, []T{b})
		return dst[0]
	}
}

func first[U, T any](kernel func(dst []U, a []T)) func(dst []U, a, _ []T) {
	return func(dst []U, a, _ []T) { kernel(dst, a) }
}

func checkReals[T kernels.Real](t *testing.T) []T {
	t.Helper()
	values := nd.Cast[T](random.Uniform[float64](random.New(1), 1, 80, 2*longest)).ToSlice()
	checkEdges(t, values, kernels.Add[T], func(a, b T) T { return a + b })
	checkEdges(t, values, kernels.Mul[T], func(a, b T) T { return a * b })
	checkEdges(t, values, kernels.Maximum[T], func(a, b T) T { return max(a, b) })
	checkEdges(t, values, kernels.Less[T], func(a, b T) bool { return a < b })
	checkEdges(t, values, first(kernels.Cast[uint8, T]), func(a, _ T) uint8 { return uint8(a) })
	checkEdges(t, values, first(kernels.Cast[float32, T]), func(a, _ T) float32 { return float32(a) })
	checkEdges(t, values, first(kernels.Cast[int64, T]), func(a, _ T) int64 { return int64(a) })
	checkEdges(t, values, first(kernels.Cast[dtype.Float16, T]), func(a, _ T) dtype.Float16 { return dtype.F16(float64(a)) })
	return values
}

func checkFloats[T kernels.Float](t *testing.T) {
	values := checkReals[T](t)
	for _, f := range []func(dst, a []T){kernels.Exp[T], kernels.Log[T], kernels.Sin[T], kernels.Tanh[T], kernels.Erf[T], kernels.Sigmoid[T]} {
		checkEdges(t, values, first(f), alone(first(f)))
	}
	checkEdges(t, values, kernels.Pow[T], alone(kernels.Pow[T]))
	region := fenced.New(t, 16*longest)
	for n := range longest {
		if got := kernels.Sum(fenced.Place(region, slices.Repeat([]T{2}, n), true)); got != T(2*n) {
			t.Fatalf("the sum of %d twos is %v", n, got)
		}
	}
}

func TestEveryLengthAndAlignment(t *testing.T) {
	t.Run("uint8", func(t *testing.T) { checkReals[uint8](t) })
	t.Run("int16", func(t *testing.T) { checkReals[int16](t) })
	t.Run("uint32", func(t *testing.T) { checkReals[uint32](t) })
	t.Run("int64", func(t *testing.T) { checkReals[int64](t) })
	t.Run("float32", checkFloats[float32])
	t.Run("float64", checkFloats[float64])
}

// A NaN in front takes a kernel off its short path for ordinary input.
func checkNeighboursDoNotMatter[T kernels.Float](t *testing.T) {
	var starts []T
	for x := T(-760); x < 760; x += 0.5 {
		starts = append(starts, x)
	}
	for e := -1080; e <= 1024; e++ {
		starts = append(starts, T(math.Ldexp(0.99, e)), T(math.Ldexp(1, e)), T(math.Ldexp(1, e)-1))
	}
	in, short, long := make([]T, 1+64), make([]T, 64), make([]T, 1+64)
	in[0] = T(math.NaN())
	for name, f := range map[string]func(dst, a []T){
		"Exp": kernels.Exp[T], "Exp2": kernels.Exp2[T], "Expm1": kernels.Expm1[T], "Sinh": kernels.Sinh[T], "Cosh": kernels.Cosh[T],
		"Sigmoid": kernels.Sigmoid[T], "Log": kernels.Log[T], "Log2": kernels.Log2[T], "Log10": kernels.Log10[T], "Log1p": kernels.Log1p[T],
	} {
		for _, start := range starts {
			for i := range short {
				in[1+i] = start * (1 + T(i)/4096)
			}
			f(short, in[1:])
			f(long, in)
			for i, got := range short {
				if want := long[1+i]; cmp.Compare(got, want) != 0 {
					t.Fatalf("%s(%v) is %v, but %v after a NaN", name, in[1+i], got, want)
				}
			}
		}
	}
}

func TestNeighboursDoNotMatter(t *testing.T) {
	t.Run("float32", checkNeighboursDoNotMatter[float32])
	t.Run("float64", checkNeighboursDoNotMatter[float64])
}

func TestRefusals(t *testing.T) {
	for want, call := range map[error]func(){
		nd.ErrShape:        func() { kernels.Add(make([]int, 3), make([]int, 3), make([]int, 2)) },
		nd.ErrDType:        func() { kernels.Cast(make([]int, 1), make([]complex64, 1)) },
		nd.ErrDivideByZero: func() { kernels.Quo(make([]int, 1), []int{1}, []int{0}) },
	} {
		if err := nd.Try(call); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestTierObeysTheEnvironment(t *testing.T) {
	if os.Getenv("NDARRAY_CPU") != "generic" {
		t.Skip("NDARRAY_CPU is not generic")
	}
	if tier := kernels.Tier(); tier != "generic" {
		t.Errorf("the tier is %s", tier)
	}
}

func ExampleAdd() {
	sums := make([]float32, 3)
	kernels.Add(sums, []float32{1, 2, 3}, []float32{10, 20, 30})
	fmt.Println(sums, kernels.Sum(sums))
	// Output: [11 22 33] 66
}
