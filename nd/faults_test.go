package nd_test

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/view"
)

// The tests here are faults that other array libraries have shipped. The
// properties cover each kind; these pin the cases that were reported.

func wantElements[T comparable](t *testing.T, got nd.Array[T], want ...T) {
	t.Helper()
	if !slices.Equal(got.ToSlice(), want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantRefusal(t *testing.T, kind error, text string, call func()) {
	t.Helper()
	if err := nd.Try(call); !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %v that says %q", err, kind, text)
	}
}

func TestKernelsDoNotAssumeDenseInput(t *testing.T) {
	a := nd.Linspace(-3.0, 3, 64)
	wantElements(t, nd.Exp(a.View("::2")), nd.Exp(a.View("::2").Clone()).ToSlice()...)
	columns := a.Reshape(8, 8).T()
	wantElements(t, nd.Abs(columns), nd.Abs(columns.Clone()).ToSlice()...)
	row := nd.Must(nd.FromLayout([]float64{1, 2, 3}, nd.Must(view.NewLayout([]int{1, 3}, []int{77, 1}, 0))))
	wantElements(t, nd.MatMul(row, row.T()), 14)
	wantElements(t, nd.MatMul(row.T(), row), 1, 2, 3, 2, 4, 6, 3, 6, 9)
	wantElements(t, nd.AddScalar(nd.Arange(0, 6, 1).Reshape(2, 3).T(), 0).Reshape(-1), 0, 3, 1, 4, 2, 5)
}

func TestEmptyArraysKeepTheirShapes(t *testing.T) {
	a := nd.Zeros[float32](3, 0)
	for axis := range 2 {
		got := fmt.Sprint(nd.CumSum(a, axis).Shape(), nd.Sort(a, axis).Shape(), nd.Concat(axis, a, a).Shape())
		if want := []string{"(3, 0) (3, 0) (6, 0)", "(3, 0) (3, 0) (3, 0)"}[axis]; got != want {
			t.Errorf("axis %d: got %s, want %s", axis, got, want)
		}
	}
}

func TestOverlapIsAsIfCopied(t *testing.T) {
	a := nd.Arange(0, 4, 1).Reshape(2, 2)
	nd.AddInto(a, a, a.T())
	wantElements(t, a, 0, 3, 3, 6)
	b := nd.Of(3, 1, 0)
	nd.MaximumInto(b.View("1:"), b.View("1:"), b.View(":-1"))
	wantElements(t, b, 3, 3, 1)
	wantRefusal(t, nd.ErrReadOnly, "broadcast", func() { nd.AddInto(b.BroadcastTo(2, 3), b.BroadcastTo(2, 3), b) })
}

func TestAccumulatorsDoNotStall(t *testing.T) {
	wantElements(t, nd.Sum(nd.Ones[dtype.Float16](4096)), dtype.F16(4096))
	if testing.Short() {
		t.Skip("the rest is large")
	}
	ones := nd.Ones[float32](20_000_000, 2)
	wantElements(t, nd.Mean(ones, 0), 1, 1)
	wantElements(t, nd.CumSum(ones.View(":, 0"), 0).View("-1"), 20_000_000)
	ones.Fill(0.1)
	wantElements(t, nd.Var(ones, 0), 0, 0)
}

// TestSumsAreAsGoodAsPairwise allows the bound of pairwise summation: a rounding for each level.
func TestSumsAreAsGoodAsPairwise(t *testing.T) {
	a := random.Uniform[float32](random.New(1), 0, 1, 1<<20)
	for _, shape := range [][]int{{-1, 1}, {-1, 2}, {-1, 64}, {-1, 1024}} {
		for _, lanes := range []nd.Array[float32]{a.Reshape(shape...), a.Reshape(shape[1], -1).T()} {
			if !nd.AllClose(nd.Cast[float64](nd.Sum(lanes, 0)), nd.SumAs[float64](lanes, 0), 10*0x1p-24, 0) {
				t.Errorf("the sums of %v are too far off", lanes.Layout())
			}
		}
	}
}

// TestVariancesDoNotCancel has data whose mean is far from that of any small sample.
func TestVariancesDoNotCancel(t *testing.T) {
	r := random.New(1)
	for _, n := range []int{2, 7, 33, 150, 4100} {
		for _, step := range []int{1, 2, max(n/8, 1), n} {
			for _, first := range []int{0, 1, n - 1} {
				a := random.Uniform[float32](r, 1000, 1001, 19, n)
				a.View(fmt.Sprintf("::2, %d::%d", first, step)).Fill(1e6)
				want := nd.Var(nd.Cast[float64](a), 1)
				for _, got := range []nd.Array[float32]{nd.Var(a, 1), nd.Var(a.T().Clone(), 0)} {
					if !nd.AllClose(nd.Cast[float64](got), want, 10*0x1p-24, 0) {
						t.Errorf("%d elements with outliers at %d::%d: got %v, want %v", n, first, step, got, want)
					}
				}
			}
		}
	}
}

func TestVariancesAtTheEndsOfTheRange(t *testing.T) {
	for _, n := range []int{2, 9, 100} {
		for axis := range 2 {
			alternating := func(a, b float32) nd.Array[float32] {
				return nd.Std(nd.FromFunc(func(i []int) float32 { return [...]float32{a, b}[i[axis]%2] }, n, n), axis)
			}
			wantElements(t, nd.Max(alternating(math.MaxFloat32, math.MaxFloat32)), 0)
			wantElements(t, nd.Min(alternating(1e30, -1e30)), float32(math.Inf(1)))
			wantElements(t, nd.All(nd.IsNaN(alternating(1, float32(math.Inf(1))))), true)
			wantElements(t, nd.All(nd.LessScalar(alternating(0, 2e-23), 1e-22)), true)
		}
	}
}

func TestVariancesOverflowToInfinityButAnInfiniteElementGivesNaN(t *testing.T) {
	inf := float32(math.Inf(1))
	for _, n := range []int{5, 8, 100, 20_000} {
		for _, pattern := range [][]float32{{3e38, 0, 0, 0}, {0, 1e38, 1e38, 1e38}, {0, 3e38, 3e38, -3e38, -3e38}, {-3e38, 3e38}} {
			a := nd.FromFunc(func(i []int) float32 { return pattern[i[1]%len(pattern)] }, 9, n)
			a.Set(inf, 1, 0)
			a.Set(inf, 2, -1)
			a.Set(-inf, 3, 0)
			a.Set(-inf, 4, n/2)
			for _, got := range []nd.Array[float32]{nd.Var(a, 1), nd.Var(a.T().Clone(), 0)} {
				if fmt.Sprint(got.ToSlice()) != "[+Inf NaN NaN NaN NaN +Inf +Inf +Inf +Inf]" {
					t.Errorf("%d elements like %v: got %v", n, pattern, got)
				}
			}
		}
	}
}

func TestArgMaxFindsNaNInEveryLane(t *testing.T) {
	wantElements(t, nd.ArgMax(nd.Of(3, math.NaN(), 1, 5), 0), 1)
	for at := range 600 {
		ties := nd.Zeros[int8](600)
		ties.View(fmt.Sprintf("%d::7", at)).Fill(1)
		wantElements(t, nd.ArgMax(ties, 0), at)
		a := nd.Arange[float32](0, 600, 1)
		a.Set(float32(math.NaN()), at)
		wantElements(t, nd.ArgMax(a, 0), at)
		wantElements(t, nd.ArgMin(a, 0), at)
	}
}

func checkProductsOfNeighbours[T float32 | float64 | complex64 | complex128](t *testing.T) {
	for _, n := range []int{2, 6, 38, 2000, 200_000} {
		for _, lanes := range []int{1, 2, 3, 9} {
			a := nd.FromFunc(func(i []int) T { return [...]T{0x1p40, 0x1p-40}[i[1]%2] }, lanes, n)
			ones := slices.Repeat([]T{1}, lanes)
			wantElements(t, nd.Prod(a, 1), ones...)
			wantElements(t, nd.Prod(a.T().Clone(), 0), ones...)
		}
	}
	wantElements(t, nd.Prod(nd.Of[T](0, 1e30, 1, 1e30)), 0)
}

func TestProdOverflowsOnlyIfARunOfFactorsDoes(t *testing.T) {
	t.Run("float32", checkProductsOfNeighbours[float32])
	t.Run("float64", checkProductsOfNeighbours[float64])
	t.Run("complex64", checkProductsOfNeighbours[complex64])
	t.Run("complex128", checkProductsOfNeighbours[complex128])
}

func TestComplexProdKeepsAnInfinity(t *testing.T) {
	inf := math.Inf(1)
	for n := 2; n < 100; n++ {
		a := nd.Ones[complex128](3, n)
		a.Set(1+1i, 1, 0)
		a.Set(complex(inf, 0), 1, -1)
		wantElements(t, nd.Prod(a, 1), 1, complex(inf, inf), 1)
		wantElements(t, nd.Prod(nd.Cast[complex64](a.T()), 0), 1, complex64(complex(inf, inf)), 1)
	}
}

func TestAnInfinityChangesNoOtherLanesProduct(t *testing.T) {
	a := nd.FromFunc(func(i []int) complex128 { return cmplx.Rect(1, float64(i[1]*i[1])) }, 2, 100)
	across, down := nd.Prod(a, 1).At(0), nd.Prod(a.T().Clone(), 0).At(0)
	a.Set(cmplx.Inf(), 1, 3)
	wantElements(t, nd.Of(nd.Prod(a, 1).At(0), nd.Prod(a.T().Clone(), 0).At(0)), across, down)
}

func TestIntegerRules(t *testing.T) {
	wantElements(t, nd.FloorDivScalar(nd.Of(-7), 2), -4)
	wantElements(t, nd.ModScalar(nd.Of(-7), 2), 1)
	wantElements(t, nd.QuoScalar(nd.Of(-7), 2), -3)
	large := nd.Ones[int32](1 << 20) // the last element is a worker's
	large.Set(0, -1)
	wantRefusal(t, nd.ErrDivideByZero, "nd.Quo", func() { nd.Quo(large, large) })
	large.Set(-1, -1)
	wantRefusal(t, nd.ErrDType, "negative", func() { nd.Pow(large, large) })
	wantRefusal(t, nd.ErrOverflow, "SumAs", func() { nd.Sum(nd.Full[uint8](200, 2)) })
}

func TestHalfFloatsRoundOnce(t *testing.T) {
	halves := func(values ...float64) nd.Array[dtype.Float16] { return nd.Cast[dtype.Float16](nd.Of(values...)) }
	wantElements(t, nd.Einsum("i,i,i->", halves(256, 256), halves(256, 256), halves(0x1p-10, 0x1p-10)), dtype.F16(128))
	totals := nd.Of(dtype.F16(2048), dtype.F16FromBits(0x7c01))
	nd.ScatterAdd(totals, nd.Of(0, -2), halves(1), 0)
	wantElements(t, totals, dtype.F16(2050), dtype.F16FromBits(0x7c01))
}

func TestEmptyResultsNeedNoWork(t *testing.T) {
	everyIndex := nd.Scalar(0).BroadcastTo(math.MaxInt / 4)
	wantElements(t, nd.Take(nd.Zeros[int](3, 0), everyIndex, 0))
	wantElements(t, nd.Tile(nd.Zeros[int](0, 0), math.MaxInt, math.MaxInt))
	wantElements(t, nd.Einsum("i,j->", nd.Of(math.Inf(1)), nd.Of[float64]()), 0)
}

// AVX2 converts to 64-bit integers in halves, which meet at powers of two.
func TestWideCastsAroundPowersOfTwo(t *testing.T) {
	var floats []float64
	for power := range 64 {
		x := math.Ldexp(1, power)
		floats = append(floats, math.Nextafter(x, 0), x, x+0.5, x+1, math.Nextafter(2*x, 0))
	}
	unsigned, negated := nd.Cast[uint64](nd.Of(floats...)), nd.Cast[int64](nd.Negative(nd.Of(floats...)))
	for i, x := range floats {
		if unsigned.At(i) != uint64(x) || negated.At(i) != int64(max(-x, math.MinInt64)) {
			t.Errorf("%v became %d, and its negative %d", x, unsigned.At(i), negated.At(i))
		}
	}
}

func TestCastsSaturateAndRoundOnce(t *testing.T) {
	for _, n := range []int{1, 100} {
		a := nd.Full(-1.5, n)
		wantElements(t, nd.Cast[uint8](a), make([]uint8, n)...)
		wantElements(t, nd.Cast[uint32](a), make([]uint32, n)...)
		wantElements(t, nd.Cast[uint64](a), make([]uint64, n)...)
	}
	wantElements(t, nd.Cast[dtype.Float16](nd.Of(2049)), dtype.F16(2048))
}

func TestComplexDivisionIsGos(t *testing.T) {
	parts := nd.Of(0, 1, -2, 0x1p127, 0x1p-140, math.Inf(1), math.Inf(-1), math.NaN())
	z := nd.Complex[complex64](parts.Unsqueeze(1), parts).Reshape(-1)
	want := nd.Map2(z.Unsqueeze(1), z, func(a, b complex64) complex64 { return a / b })
	for _, part := range []func(nd.Array[complex64]) nd.Array[float32]{nd.Real[float32, complex64], nd.Imag[float32, complex64]} {
		for got, want := range nd.Zip(part(nd.Div(z.Unsqueeze(1), z)), part(want)) {
			if got != want && (got == got || want == want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
	if got := nd.Div(nd.Of(6+2i), nd.Of(3+1i)).Item(); got != 2 && runtime.GOARCH == "amd64" { // elsewhere Go fuses
		t.Errorf("got %v, want 2", got)
	}
}

func TestShortCutsOfPowScalarGiveTheBitsOfPow(t *testing.T) {
	a := nd.Concat(0, nd.Linspace[float32](-9, 9, 999), nd.Of(0, -1e-30, 1e-14, -1e13, 1e30, float32(math.Inf(-1))))
	for _, power := range []float32{2, 3} {
		filetest.Same(t, "PowScalar", nd.PowScalar(a, power), nd.Pow(a, nd.Scalar(power)))
	}
	want := nd.Map(a, func(x float32) float32 { return float32(float64(x) * float64(x) * float64(x)) })
	if got := nd.PowScalar(a, 3); !nd.AllClose(got, want, 0x1p-23, 0x1p-149) || !nd.SignBit(got).At(1000) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSinesReachTheirPeaks(t *testing.T) {
	turns := nd.MulScalar(nd.Arange(0.0, 100, 1), math.Pi)
	for _, peaks := range []nd.Array[float32]{
		nd.Cos(nd.Cast[float32](turns)), nd.Sin(nd.Cast[float32](nd.AddScalar(turns, math.Pi/2))), nd.Cos(nd.Linspace[float32](0, 2e-4, 1000)),
	} {
		if !nd.All(nd.EqualScalar(nd.Abs(peaks), 1)).Item() {
			t.Errorf("got %v", peaks)
		}
	}
}
