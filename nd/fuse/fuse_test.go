package fuse_test

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/proptest"
)

func init() { proptest.SeedRapid() }

// A pair is a formula, and its value by separate calls.
type pair[T dtype.Float] struct {
	fused   fuse.Expr[T]
	unfused nd.Array[T]
}

func steps[T dtype.Float]() []func(a, b, c pair[T]) pair[T] {
	type p = pair[T]
	k := dtype.From[T]
	return []func(a, b, c p) p{
		func(a, b, _ p) p { return p{a.fused.Add(b.fused), nd.Add(a.unfused, b.unfused)} },
		func(a, b, _ p) p { return p{a.fused.Sub(b.fused), nd.Sub(a.unfused, b.unfused)} },
		func(a, b, _ p) p { return p{a.fused.Mul(b.fused), nd.Mul(a.unfused, b.unfused)} },
		func(a, b, _ p) p { return p{a.fused.Div(b.fused), nd.Div(a.unfused, b.unfused)} },
		func(a, b, _ p) p { return p{a.fused.Maximum(b.fused), nd.Maximum(a.unfused, b.unfused)} },
		func(a, b, _ p) p { return p{a.fused.Minimum(b.fused), nd.Minimum(a.unfused, b.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Square(), nd.Square(a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Sqrt(), nd.Sqrt(a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Negative(), nd.Negative(a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Abs(), nd.Abs(a.unfused)} },
		func(a, _, _ p) p { return p{fuse.Const(k(3)).Div(a.fused), nd.Div(nd.Scalar(k(3)), a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.MulScalar(k(0.3)), nd.MulScalar(a.unfused, k(0.3))} },
		func(a, _, _ p) p { return p{a.fused.AddScalar(k(0.3)), nd.AddScalar(a.unfused, k(0.3))} },
		func(a, _, _ p) p { return p{a.fused.PowScalar(k(2)), nd.PowScalar(a.unfused, k(2))} },
		func(a, _, _ p) p { return p{a.fused.ClipScalar(k(-1), k(2)), nd.ClipScalar(a.unfused, k(-1), k(2))} },
		func(a, _, _ p) p { return p{a.fused.Exp(), nd.Exp(a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Sin(), nd.Sin(a.unfused)} },
		func(a, _, _ p) p { return p{a.fused.Tanh(), nd.Tanh(a.unfused)} },
		func(a, b, c p) p {
			return p{fuse.Where(a.fused.Less(b.fused), c.fused, a.fused), nd.Where(nd.Less(a.unfused, b.unfused), c.unfused, a.unfused)}
		},
		func(a, b, c p) p {
			holds := nd.LogicalOr(nd.LogicalNot(nd.IsNaN(a.unfused)), nd.GreaterScalar(b.unfused, k(0)))
			return p{fuse.Where(a.fused.IsNaN().Not().Or(b.fused.GreaterScalar(k(0))).And(fuse.InCond[T](holds)), b.fused, c.fused), nd.Where(holds, b.unfused, c.unfused)}
		},
	}
}

// drawFormula draws a graph of steps over inputs of any layouts that broadcast.
func drawFormula[T dtype.Float](t *rapid.T) (result pair[T], inputs []nd.Array[T]) {
	var made []pair[T]
	for _, shape := range proptest.BroadcastShapes(rapid.IntRange(1, 4).Draw(t, "inputs"), proptest.MaxSize(100_000)).Draw(t, "shapes") {
		a := proptest.Arrays[T](shape).Draw(t, "input")
		made, inputs = append(made, pair[T]{fuse.In(a), a}), append(inputs, a)
	}
	if rapid.Bool().Draw(t, "converts") {
		bytes := proptest.Arrays[uint8](inputs[0].Shape()).Draw(t, "bytes")
		made = append(made, pair[T]{fuse.InAs[T](bytes), nd.Cast[T](bytes)})
	}
	earlier := func() pair[T] { return made[len(made)-1-rapid.IntRange(0, len(made)-1).Draw(t, "operand")] }
	for range rapid.IntRange(0, 30).Draw(t, "steps") {
		made = append(made, steps[T]()[rapid.IntRange(0, len(steps[T]())-1).Draw(t, "step")](earlier(), earlier(), earlier()))
	}
	return made[len(made)-1], inputs
}

func wantSame[T dtype.Float](t interface{ Fatalf(string, ...any) }, got, want nd.Array[T], tolerance proptest.Tolerance) {
	if diff := cmp.Diff(want, got, proptest.Equate(tolerance)); diff != "" {
		t.Fatalf("separate calls (-) and the formula (+) differ:\n%s", diff)
	}
}

func checkFormulas[T dtype.Float](t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, inputs := drawFormula[T](t)
		want := p.unfused.Clone()
		wantSame(t, p.fused.Eval(), want, proptest.Tolerance{})
		if axes := proptest.Axes(want.Rank()).Draw(t, "axes"); want.Size() > 0 {
			zero := dtype.From[T](0) // which makes 0 of -0
			wantSame(t, nd.AddScalar(p.fused.Max(axes...), zero), nd.AddScalar(nd.Max(want, axes...), zero), proptest.Tolerance{})
			wantSame(t, nd.AddScalar(p.fused.Min(axes...), zero), nd.AddScalar(nd.Min(want, axes...), zero), proptest.Tolerance{})
			wantSame(t, nd.AddScalar(p.fused.Sign().Sum(axes...), zero), nd.AddScalar(nd.Sum(nd.Sign(want), axes...), zero), proptest.Tolerance{})
			wantSame(t, nd.AddScalar(p.fused.Sign().Mean(axes...), zero), nd.AddScalar(nd.Mean(nd.Sign(want), axes...), zero), proptest.Tolerance{})
		}
		dst := nd.ZerosLike(want.T()).T()
		for range 2 { // the second may find the plan of the first
			p.fused.EvalInto(dst)
			wantSame(t, dst, want, proptest.Tolerance{})
			dst.Fill(dtype.From[T](7))
		}
		if a := inputs[0]; !a.ReadOnly() && slices.Equal(a.Shape(), want.Shape()) {
			dst = rapid.SampledFrom([]nd.Array[T]{a, a.Flip()}).Draw(t, "dst")
		}
		p.fused.EvalInto(dst)
		wantSame(t, dst, want, proptest.Tolerance{})
	})
}

func TestFormulasMatchSeparateCalls(t *testing.T) {
	t.Run("float32", checkFormulas[float32])
	t.Run("float64", checkFormulas[float64])
}

func TestInputsAreReadAtEachEvaluation(t *testing.T) {
	for _, n := range []int{3, 300, 100_000} {
		a, row, dst := nd.Zeros[float32](2, n).T(), nd.Zeros[float32](2), nd.Zeros[float32](n, 2)
		e := fuse.In(a).Add(fuse.In(row).Square()).Sub(fuse.In(row)).AddScalar(1)
		for v := range 3 {
			a.Fill(float32(v))
			row.Fill(float32(v + 1))
			e.EvalInto(dst)
			wantSame(t, dst, nd.FullLike(dst, float32(v+(v+1)*v+1)), proptest.Tolerance{})
		}
	}
}

// A new result this large is written around the cache, and its inputs are prefetched.
func TestLargeResults(t *testing.T) {
	for _, cols := range []int{4, 1024, 1021} {
		a := random.Uniform[float32](random.New(1), 0, 1, 3<<19/cols, cols)
		column, row := a.View(":, :1"), a.View("1")
		want := nd.Map3(a, column, row, func(a, column, row float32) float32 { return (column - float32(a*a)) / row })
		for name, got := range map[string]nd.Array[float32]{
			"a formula":      fuse.In(column).Sub(fuse.In(a).Square()).Div(fuse.In(row)).Eval(),
			"separate calls": nd.Div(nd.Sub(column, nd.Square(a)), row),
		} {
			if !slices.Equal(got.ToSlice(), want.ToSlice()) {
				t.Errorf("on rows of %d, %s went wrong", cols, name)
			}
		}
	}
}

// Rows that end within a vector are run together, and a repeated row is packed to match.
func TestRaggedRows(t *testing.T) {
	for _, cols := range []int{33, 64, 100, 365, 511} {
		wider := random.Uniform[float32](random.New(1), 1, 2, 601, cols+3)
		for _, a := range []nd.Array[float32]{wider.View(":, 3:"), wider.View(":, 3:").Clone()} {
			for _, b := range []nd.Array[float32]{a.View("7"), a.View(":, :1")} {
				want := nd.Map2(a, b, func(a, b float32) float32 { return (a - b) / b })
				inPlace := a.Clone()
				fuse.In(inPlace).Sub(fuse.In(b)).Div(fuse.In(b)).EvalInto(inPlace)
				for name, got := range map[string]nd.Array[float32]{
					"a formula":          fuse.In(a).Sub(fuse.In(b)).Div(fuse.In(b)).Eval(),
					"a formula in place": inPlace,
					"separate calls":     nd.Div(nd.Sub(a, b), b),
				} {
					if !slices.Equal(got.ToSlice(), want.ToSlice()) {
						t.Errorf("on %v and %v, %s went wrong", a.Shape(), b.Shape(), name)
					}
				}
			}
		}
	}
}

func TestSumsOfRaggedRows(t *testing.T) {
	for _, cols := range []int{3, 8, 33, 100, 511} {
		whole := random.Integers[int](random.New(1), -9, 9, 2001, cols)
		a, wide := nd.Cast[float32](whole), nd.Cast[float64](whole)
		for axis := range 2 {
			want := nd.Cast[float32](nd.Sum(nd.Square(nd.Sub(whole, whole.View("7"))), axis))
			if got, want := nd.SumAs[float32](whole, axis), nd.Cast[float32](nd.Sum(whole, axis)); !slices.Equal(got.ToSlice(), want.ToSlice()) {
				t.Errorf("converting rows of %d, along axis %d: got %v, want %v", cols, axis, got, want)
			}
			for name, x := range map[string]fuse.Expr[float32]{"float32": fuse.In(a), "float64": fuse.InAs[float32](wide)} {
				if got := x.Sub(fuse.In(a.View("7"))).Square().Sum(axis); !slices.Equal(got.ToSlice(), want.ToSlice()) {
					t.Errorf("on %s rows of %d, along axis %d: got %v, want %v", name, cols, axis, got, want)
				}
			}
		}
	}
}

func TestHalfFloatsRoundOnce(t *testing.T) {
	one := dtype.F16(1)
	wantSame(t, fuse.In(nd.Of(dtype.F16(2048))).AddScalar(one).AddScalar(one).Eval(), nd.Of(dtype.F16(2050)), proptest.Tolerance{})
	wantSame(t, fuse.InAs[dtype.Float16](nd.Ones[int](4096)).Sum(), nd.Scalar(dtype.F16(4096)), proptest.Tolerance{})
}

func TestDeepAndSharedFormulas(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	deep, shared := fuse.In(nd.Zeros[float64](3)), fuse.In(nd.Of(1.0))
	for range 50_000 {
		deep = deep.AddScalar(1)
	}
	for range 100 { // 2^100 steps, if each use were computed
		shared = shared.Add(shared)
	}
	wantSame(t, deep.Add(fuse.In(nd.Zeros[float64](2, 1))).Eval(), nd.Full(50_000.0, 2, 3), proptest.Tolerance{})
	wantSame(t, deep.Eval(), nd.Full(50_000.0, 3), proptest.Tolerance{})
	wantSame(t, shared.Eval(), nd.Of(0x1p100), proptest.Tolerance{})
}

func TestReductionsStoreNoIntermediate(t *testing.T) {
	points := random.Uniform[float32](random.New(1), 0, 1, 400, 64)
	distances, dst := fuse.In(points.Unsqueeze(1)).Sub(fuse.In(points)).Square(), nd.Zeros[float32](400, 400)
	if used := filetest.Allocated(func() { distances.SumInto(dst, -1) }); used > 4<<20 {
		t.Errorf("allocated %d bytes, for an intermediate of 40 MB", used)
	}
	wantSame(t, dst.View("7"), nd.Sum(nd.Square(nd.Sub(points, points.View("7"))), 1), proptest.Tolerance{ULP: 8})
}

func TestBroadcastPartsAreKeptOnlyWhileThatIsCheap(t *testing.T) {
	x, e := fuse.In(nd.Ones[float64](1<<17)), fuse.In(nd.Zeros[float64](2, 1))
	for i := range 50 {
		e = e.Add(x.MulScalar(float64(i)))
	}
	windows := fuse.In(nd.Ones[float64](4000).Windows(2000, 0)).Square().Mul(fuse.In(nd.Ones[float64](2, 1, 1)))
	defer nd.SetMaxThreads(nd.SetMaxThreads(2)) // each has scratch
	used := filetest.Allocated(func() {
		wantSame(t, e.Mean(), nd.Scalar(1225.0), proptest.Tolerance{})
		wantSame(t, windows.Mean(), nd.Scalar(1.0), proptest.Tolerance{})
	})
	if used > 12<<20 {
		t.Errorf("allocated %d bytes, for inputs of 1 MB", used)
	}
}

func TestSharedBetweenGoroutines(t *testing.T) {
	a := nd.Arange[float64](0, 600, 1).Reshape(20, 30)
	e, want := fuse.In(a).Mul(fuse.In(a.View("0")).Sqrt()), nd.Mul(a, nd.Sqrt(a.View("0")))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				if !slices.Equal(e.Eval().ToSlice(), want.ToSlice()) {
					t.Error("a goroutine got other values")
				}
			}
		})
	}
	group.Wait()
}

func TestRefusals(t *testing.T) {
	a := nd.Zeros[float32](2, 3)
	e := fuse.In(a)
	for text, call := range map[string]func(){
		"fuse.Add: cannot broadcast (2, 3) with (3, 2)": func() { e.Add(fuse.In(a.T())) },
		"fuse.Expr.EvalInto: dst has shape (3, 2)":      func() { e.EvalInto(a.T()) },
		"fuse.Expr.EvalInto: the array of shape (2, 3)": func() { e.EvalInto(a.AsReadOnly()) },
		"fuse.Expr.Sum: axis 2":                         func() { e.Sum(2) },
		"fuse.Expr.Max: axis 0 of shape (0, 3)":         func() { fuse.In(a.View(":0")).Max() },
		"fuse.InAs: cannot convert complex128":          func() { fuse.InAs[float32](nd.Of(1i)) },
		"fuse.Exp: the zero Expr":                       func() { fuse.Expr[float32]{}.Exp() },
	} {
		if err := nd.Try(call); err == nil || !strings.HasPrefix(err.Error(), text) {
			t.Errorf("got %v, want %s", err, text)
		}
	}
}

func Example() {
	image := nd.Of[uint8](0, 51, 255, 255, 102, 0).Reshape(1, 2, 3) // height, width, channel
	planes := fuse.InAs[float32](image.Permute(2, 0, 1)).DivScalar(255).MulScalar(10).Round().Eval()
	fmt.Println(planes.Shape(), planes.ToSlice())
	// Output: (3, 1, 2) [0 10 2 4 10 0]
}

func ExampleExpr_Sum() {
	points := nd.Of(0.0, 0, 3, 4).Reshape(2, 2)
	squaredDistances := fuse.In(points.Unsqueeze(1)).Sub(fuse.In(points)).Square().Sum(-1)
	fmt.Println(squaredDistances.ToRows())
	// Output: [[0 25] [25 0]]
}

func ExampleWhere() {
	x := fuse.InAs[float32](nd.Of[int16](-20, 3))
	fmt.Println(fuse.Where(x.GreaterScalar(0), x, x.MulScalar(0.1)).Eval())
	// Output: [-2.  3.]
}

func TestFormulasOfOtherTypesDoNotConvert(t *testing.T) {
	to := reflect.TypeFor[fuse.Expr[float64]]()
	for _, from := range []reflect.Type{reflect.TypeFor[fuse.Expr[float32]](), reflect.TypeFor[fuse.Cond[float64]]()} {
		if from.ConvertibleTo(to) {
			t.Errorf("%v converts to %v", from, to)
		}
	}
}
