package nd_test

import (
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/proptest"
)

func productRows[T dtype.Number]() []property {
	return []property{
		binaryRow("matmul", nd.MatMul[T], nd.MatMulInto[T]).with(proptest.Cases(150), proptest.MaxSize(16<<10)),
		binaryRow("matmul_as", nd.MatMulAs[int16, T, T], nd.MatMulAsInto[int16, T, T]),
		binaryRow("matmul_as", nd.MatMulAs[float32, T, T], nd.MatMulAsInto[float32, T, T]),
		binaryRow("matmul_as", nd.MatMulAs[complex128, T, T], nd.MatMulAsInto[complex128, T, T]),
		twinRow("einsum", func(t *proptest.Trial, _ nd.Array[T]) nd.Array[T] {
			return nd.Einsum(t.Text, trialInputs[T](t, 0, t.NumInputs)...)
		}, func(t *proptest.Trial, dst, _ nd.Array[T]) {
			nd.EinsumInto(dst, t.Text, trialInputs[T](t, 0, t.NumInputs)...)
		}),
		twinRow("tensordot", func(t *proptest.Trial, a nd.Array[T]) nd.Array[T] {
			return nd.TensorDot(a, trialInput[T](t, 1), t.Axes, t.Ints)
		}, func(t *proptest.Trial, dst, a nd.Array[T]) {
			nd.TensorDotInto(dst, a, trialInput[T](t, 1), t.Axes, t.Ints)
		}),
		binaryRow("outer", nd.Outer[T], nd.OuterInto[T]).with(proptest.MaxSize(4 << 10)),
		unaryRow("trace", nd.Trace[T], nd.TraceInto[T]).with(proptest.MaxSize(4 << 10)),
		updateRow("scatter_add", func(t *proptest.Trial, a, values nd.Array[T]) {
			nd.ScatterAdd(a, trialInput[int](t, 1), values, t.Axes[0])
		}),
	}
}

// TestLargeProducts reaches past every block size, which the reference is too
// slow for. It checks (AB)x = A(Bx) on whole numbers, with plain loops.
func TestLargeProducts(t *testing.T) {
	t.Run("float32", checkLargeProducts[float32])
	t.Run("float64", checkLargeProducts[float64])
	t.Run("int32", checkLargeProducts[int32])
	t.Run("int16", checkLargeProducts[int16])
	t.Run("int64", checkLargeProducts[int64])
	t.Run("complex64", checkLargeProducts[complex64])
	t.Run("complex128", checkLargeProducts[complex128])
}

func TestFewRowsTimesAMatrixPastTheCache(t *testing.T) {
	r := random.New(1)
	a, b := nd.Cast[float64](random.Integers[int](r, -3, 4, 3, 2101)), nd.Cast[float64](random.Integers[int](r, -3, 4, 2101, 1003))
	product := nd.MatMul(a, b)
	for row := range 3 {
		if want := nd.Sum(nd.Mul(a.View(strconv.Itoa(row)).Unsqueeze(1), b), 0); !slices.Equal(product.View(strconv.Itoa(row)).ToSlice(), want.ToSlice()) {
			t.Errorf("row %d is wrong", row)
		}
	}
}

// TestProductsWithFewColumns has the shapes that are taken as inner products, and their transposes.
func TestProductsWithFewColumns(t *testing.T) {
	t.Run("float32", checkFewColumns[float32])
	t.Run("float64", checkFewColumns[float64])
	t.Run("float16", checkFewColumns[dtype.Float16])
}

func checkFewColumns[T dtype.Float](t *testing.T) {
	r := random.New(1)
	for round := range 72 {
		batch, m, n := 1+round%2, 4+r.IntN([]int{8, 120}[round/2%2]), 1+round%9
		k := 16*n + r.IntN([]int{20, 20, 20, 20, 5000}[round%5])
		x, y := random.Integers[int](r, -1, 2, batch, m, k), random.Integers[int](r, -1, 2, batch, n, k)
		want := nd.Cast[T](nd.Sum(nd.Mul(x.Unsqueeze(2), y.Unsqueeze(1)), 3))
		a, b := nd.Cast[T](x), nd.Cast[T](y)
		for name, got := range map[string]nd.Array[T]{
			"dense columns": nd.MatMul(a, b.SwapAxes(1, 2)),
			"dense rows":    nd.MatMul(a.Flip(1), b.SwapAxes(1, 2).Clone()).Flip(1),
			"few rows":      nd.MatMul(b, a.SwapAxes(1, 2)).SwapAxes(1, 2),
		} {
			if !slices.Equal(got.ToSlice(), want.ToSlice()) {
				t.Fatalf("wrong product of %v and %v, with %s", a.Shape(), b.Shape(), name)
			}
		}
	}
}

func TestConvertingProductNeedsLittleScratch(t *testing.T) {
	defer nd.SetMaxThreads(nd.SetMaxThreads(1))
	a, b, c := nd.Ones[dtype.Float16](2, 192, 4096), nd.Ones[dtype.Float16](2, 4096, 1), nd.Zeros[dtype.Float16](2, 192, 1)
	runtime.GC()
	runtime.GC() // the pools are empty after two
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	nd.MatMulInto(c, a, b)
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 512<<10 {
		t.Errorf("took %d bytes of scratch", bytes)
	}
}

func TestDeepProductsOfConvertedTypes(t *testing.T) {
	r := random.New(1)
	a, b := random.Integers[int8](r, -1, 2, 3, 7, 3001), random.Integers[int8](r, -1, 2, 3001, 20)
	want := nd.SumAs[float32](nd.Mul(a.Unsqueeze(3), b), 2)
	for name, got := range map[string]nd.Array[float32]{
		"int8 as float32": nd.MatMulAs[float32](a, b),
		"float16":         nd.Cast[float32](nd.MatMul(nd.Cast[dtype.Float16](a), nd.Cast[dtype.Float16](b))),
	} {
		if !slices.Equal(got.ToSlice(), want.ToSlice()) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func checkLargeProducts[T dtype.Number](t *testing.T) {
	r := random.New(1)
	layouts := []func(rows, cols int) nd.Array[T]{
		func(rows, cols int) nd.Array[T] { return nd.Zeros[T](rows, cols) },
		func(rows, cols int) nd.Array[T] { return nd.Zeros[T](cols, rows).T() },
		func(rows, cols int) nd.Array[T] { return nd.Zeros[T](rows, 2*cols).View("::-1, ::2") },
	}
	draw := func(rows, cols int) nd.Array[T] {
		a := layouts[r.IntN(len(layouts))](rows, cols)
		nd.CastInto(a, random.Integers[int](r, -2, 3, rows, cols))
		return a
	}
	apply := func(a nd.Array[T], x []complex128) []complex128 {
		y := make([]complex128, a.Dim(0))
		for i, v := range nd.Cast[complex128](a).ToSlice() {
			y[i/len(x)] += v * x[i%len(x)]
		}
		return y
	}
	rounds := 40
	if testing.Short() {
		rounds = 4
	}
	for round := range rounds {
		length := func() int { return 1 + r.IntN([]int{2, 12, 150, 900}[r.IntN(4)]) }
		m, k, n := length(), length(), length()
		if round%3 == 0 { // deep enough to be sliced
			m, k, n = m%40+1, 4000+8*k, n%40+8
		}
		a, b, c := draw(m, k), draw(k, n), draw(m, n)
		nd.MatMulInto(c, a, b)
		x := nd.Cast[complex128](random.Integers[int](r, 1, 1000, n)).ToSlice()
		if !slices.Equal(apply(c, x), apply(a, apply(b, x))) {
			t.Fatalf("wrong product of %v and %v into %v", a.Layout(), b.Layout(), c.Layout())
		}
	}
}
