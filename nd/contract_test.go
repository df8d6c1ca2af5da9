package nd_test

import (
	"bytes"
	"maps"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/random"
)

// intoCalls returns one call of each mechanism, on matrices with n rows, by name.
// Each leaves its result in the array beside it.
func intoCalls(n int) (calls map[string]func(), results []nd.Array[float32]) {
	r := random.New(1)
	a, b := random.Normal[float32](r, 0, 1, n, n+3), random.Normal[float32](r, 0, 1, n+3, n).T()
	dst, row, column, square, total := nd.ZerosLike(a), nd.Zeros[float32](n+3), nd.Zeros[float32](n), nd.Zeros[float32](n, n), nd.Zeros[float32]()
	halves, mask, order, picks := nd.Cast[dtype.Float16](a), nd.Less(a, b), nd.ArgSort(a, 1), random.Permutation(r, n)
	padded, sorted, bT := nd.Zeros[float32](n+2, n+5), nd.Sort(a.View("0"), 0), b.T()
	formula := fuse.In(a).Sub(fuse.In(sorted).Exp()).Mul(fuse.In(b)).AddScalar(1)
	table, covariance := random.Normal[float32](r, 0, 1, 15*n, 20), nd.Zeros[float32](20, 20)
	some, columns := nd.Zeros[float32](15*n, 3), nd.Of(17, 0, 4)
	return map[string]func(){
		"Copy":          func() { nd.Copy(dst, b) },
		"Add":           func() { nd.AddInto(dst, a, b) },
		"Add a column":  func() { nd.AddInto(dst, a, column.Unsqueeze(1)) },
		"MulScalar":     func() { nd.MulScalarInto(dst, a, 3) },
		"Exp of halves": func() { nd.ExpInto(halves, halves) },
		"Cast":          func() { nd.CastInto(halves, b) },
		"Where":         func() { nd.WhereInto(dst, mask, a, b) },
		"IsClose":       func() { nd.IsCloseInto(mask, a, b, 1, 1) },
		"Map":           func() { nd.MapInto(dst, b, func(x float32) float32 { return -x }) },
		"Reduce":        func() { nd.ReduceInto(row, a, 0, func(s, x float32) float32 { return s + x }, 0) },
		"Sum":           func() { nd.SumInto(total, a) },
		"Sum down":      func() { nd.SumInto(row, a, 0) },
		"Var":           func() { nd.VarInto(column, b, 1) },
		"Var of all":    func() { nd.VarInto(total, b) },
		"ArgMax":        func() { nd.ArgMaxInto(picks, a.View(":, :-3"), 1) },
		"CumSum":        func() { nd.CumSumInto(dst, a, 1) },
		"Softmax":       func() { nd.SoftmaxInto(dst, a, 1) },
		"VectorNorm":    func() { nd.VectorNormInto(row, a, 3, 0) },
		"Take":          func() { nd.TakeInto(dst, a, picks, 0) },
		"TakeAlongAxis": func() { nd.TakeAlongAxisInto(dst, a, order, 1) },
		"Gather":        func() { nd.GatherInto(column, a, picks, picks) },
		"ScatterAdd":    func() { nd.ScatterAdd(dst, picks, a, 0) },
		"Roll":          func() { nd.RollInto(dst, a, 2, 1) },
		"Tile":          func() { nd.TileInto(dst, sorted, n, 1) },
		"Pad":           func() { nd.PadInto(padded, a, nd.PadReflect, [2]int{1, 1}) },
		"Tril":          func() { nd.TrilInto(dst, a, 0) },
		"Sort":          func() { nd.SortInto(dst, a, 0) },
		"ArgSort":       func() { nd.ArgSortInto(order, a, 1) },
		"Median":        func() { nd.MedianInto(total, b) },
		"SearchSorted":  func() { nd.SearchSortedInto(picks, sorted.View(":-4"), column, nd.Left) },
		"IsIn":          func() { nd.IsInInto(mask, a, sorted) },
		"MatMul":        func() { nd.MatMulInto(square, a, bT) },
		"MatMul vector": func() { nd.MatMulInto(column, a, sorted) },
		"MatMul deep":   func() { nd.MatMulInto(covariance, table.T(), table) },
		"Take columns":  func() { nd.TakeInto(some, table, columns, 1) },
		"fuse":          func() { formula.EvalInto(dst) },
		"fuse Sum":      func() { formula.SumInto(row, 0) },
		"Normal":        func() { random.NormalInto(dst, r, 0, 1) },
	}, []nd.Array[float32]{dst, row, column, square, total, padded, covariance, some}
}

func TestIntoAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes pools drop what they hold")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection empties the pools
	for _, n := range []int{4, 40, 400} {
		calls, _ := intoCalls(n)
		for name, call := range calls {
			if allocs := testing.AllocsPerRun(20, call); allocs > 0 {
				t.Errorf("%s of %d rows allocates %v times", name, n, allocs)
			}
		}
	}
}

func resultsOfAll(n int) map[string][]float32 { return resultsOf(n, func(call func()) { call() }) }

// resultsOf returns the bits that each call leaves, when run makes it.
func resultsOf(n int, run func(call func())) map[string][]float32 {
	calls, results := intoCalls(n)
	left := map[string][]float32{}
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		run(calls[name])
		for _, a := range results {
			left[name] = append(left[name], a.ToSlice()...)
		}
	}
	return left
}

func wantSameBits(t *testing.T, got, want map[string][]float32) {
	t.Helper()
	for name := range want {
		if !bytes.Equal(mem.Bytes(got[name]), mem.Bytes(want[name])) {
			t.Errorf("the results differ after %s", name)
		}
	}
}

func TestThreadsDoNotChangeResults(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := resultsOfAll(333)
	for _, threads := range []int{2, 3, 8} {
		runtime.GOMAXPROCS(threads)
		wantSameBits(t, resultsOfAll(333), want)
	}
}

//go:noinline
func atDepth(frames int, f func()) {
	if frames > 0 {
		atDepth(frames-1, f)
		return
	}
	f()
}

// Small calls keep their scratch on the stack, which moves when it grows. Every
// depth makes that happen at another point of a call.
func TestAMovingStackDoesNotChangeResults(t *testing.T) {
	run := func(frames int) map[string][]float32 {
		return resultsOf(5, func(call func()) {
			var group sync.WaitGroup
			group.Go(func() { atDepth(frames, call) })
			group.Wait()
		})
	}
	want := resultsOfAll(5)
	for frames := 0; frames < 1100 && !t.Failed(); frames += 2 {
		wantSameBits(t, run(frames), want)
	}
}

func TestConcurrentCallers(t *testing.T) {
	want := resultsOfAll(200)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { wantSameBits(t, resultsOfAll(200), want) })
	}
	group.Wait()
}

// A bubble ends only once its goroutines have, so this also shows that none leaks.
func TestInsideSynctest(t *testing.T) {
	want := resultsOfAll(300)
	synctest.Test(t, func(t *testing.T) { wantSameBits(t, resultsOfAll(300), want) })
	wantSameBits(t, resultsOfAll(300), want)
}

func TestAPanicInACallbackLeavesTheLibraryUsable(t *testing.T) {
	a := nd.Arange(0, 6, 1).Reshape(2, 3).T()
	func() {
		defer func() {
			if p := recover(); p != "mine" {
				t.Errorf("recovered %v", p)
			}
		}()
		nd.Map(a, func(int) int { panic("mine") })
	}()
	wantElements(t, nd.Map(a, func(x int) int { return -x }), 0, -3, -1, -4, -2, -5)
}

func TestElementwiseResultsDoNotDependOnLayout(t *testing.T) {
	a := random.Uniform[float32](random.New(1), 0.1, 30, 67, 131)
	for _, f := range []func(nd.Array[float32]) nd.Array[float32]{nd.Exp[float32], nd.Log[float32], nd.Tan[float32], nd.Asinh[float32]} {
		wantElements(t, f(a.T()).T(), f(a).ToSlice()...)
		wantElements(t, f(a.View("::-3, 1::2")), f(a).View("::-3, 1::2").ToSlice()...)
	}
}

func TestOperationsRefuseBadArguments(t *testing.T) {
	a, i, huge := nd.Zeros[float64](2, 3), nd.Of(0, 7), nd.Zeros[float64](1).BroadcastTo(math.MaxInt/2+1)
	for text, c := range map[string]struct {
		kind error
		call func()
	}{
		"nd.Add: cannot broadcast (2, 3) with (4,): axis -1 is 3 and 4":  {nd.ErrShape, func() { nd.Add(a, nd.Zeros[float64](4)) }},
		"nd.SumInto: dst has shape (2, 3) but the result has shape (3,)": {nd.ErrShape, func() { nd.SumInto(a, a, 0) }},
		"nd.Take: index 7 is out of range for axis 1, of length 3":       {nd.ErrIndex, func() { nd.Take(a, i, -1) }},
		"nd.Gather: index 7 is out of range for axis 1":                  {nd.ErrIndex, func() { nd.Gather(a, nd.Of(0), i) }},
		"nd.Gather: 3 arrays":                         {nd.ErrIndex, func() { nd.Gather(a, i, i, i) }},
		"nd.TakeAlongAxis: indices of shape (2,)":     {nd.ErrShape, func() { nd.TakeAlongAxis(a, i, 0) }},
		"nd.Mask: a mask of shape (3,)":               {nd.ErrShape, func() { nd.Mask(a, nd.Zeros[bool](3)) }},
		"nd.SetMask: cannot broadcast (2,) to (1, 3)": {nd.ErrShape, func() { nd.SetMask(a, nd.Of(true, false), nd.Of(1.0, 2)) }},
		"nd.Nonzero": {nd.ErrShape, func() { nd.Nonzero(nd.Scalar(1)) }},
		"nd.Concat: cannot join (2, 3) and (3, 2)": {nd.ErrShape, func() { nd.Concat(0, a, a.T()) }},
		"nd.Concat: the length":                    {nd.ErrTooLarge, func() { nd.Concat(0, huge, huge) }},
		"nd.Stack: there are no arrays":            {nd.ErrShape, func() { nd.Stack[int](0) }},
		"nd.Split: cannot cut":                     {nd.ErrShape, func() { nd.Split(a, 2, 1) }},
		"nd.Unstack":                               {nd.ErrTooLarge, func() { nd.Unstack(huge, 0) }},
		"nd.Tile: the length":                      {nd.ErrTooLarge, func() { nd.Tile(huge, 2) }},
		"nd.Repeat":                                {nd.ErrShape, func() { nd.Repeat(a, -1, 0) }},
		"nd.RepeatEach: the count -1":              {nd.ErrShape, func() { nd.RepeatEach(a, nd.Of(1, -1), 0) }},
		"nd.Pad: the width (-1, 0)":                {nd.ErrShape, func() { nd.Pad(a, nd.PadEdge, [2]int{-1, 0}) }},
		"nd.Tril: shape (2,)":                      {nd.ErrShape, func() { nd.Tril(i, 0) }},
		"nd.Sort: axis 2":                          {nd.ErrAxis, func() { nd.Sort(a, 2) }},
		"nd.TopK: cannot take 4":                   {nd.ErrShape, func() { nd.TopK(a, 4, 1) }},
		"nd.Quantile: the fraction 50":             {nd.ErrIndex, func() { nd.Quantile(a, 50) }},
		"nd.Median":                                {nd.ErrTooLarge, func() { nd.Median(huge) }},
		"nd.Nonzero: counting a mask": {nd.ErrTooLarge, func() {
			defer nd.SetMaxAlloc(nd.SetMaxAlloc(1 << 20))
			nd.Nonzero(nd.Scalar(true).BroadcastTo(huge.Size()))
		}},
		"nd.BinCount":             {nd.ErrTooLarge, func() { nd.BinCount(nd.Of(math.MaxInt/2), 0) }},
		"nd.Histogram: the edges": {nd.ErrShape, func() { nd.Histogram(a, nd.Of(1.0, 0)) }},
		"nd.MatMul: cannot multiply (2, 3) by (2, 3)": {nd.ErrShape, func() { nd.MatMul(a, a) }},
		"nd.TensorDot: axis 0 of (2, 3) and axis 1":   {nd.ErrShape, func() { nd.TensorDot(a, a, []int{0}, []int{1}) }},
		"j has the lengths 3 and 2":                   {nd.ErrShape, func() { nd.Einsum("ij,jk", a, a) }},
		"the output's k is in no input":               {nd.ErrShape, func() { nd.Einsum("ij->k", a) }},
		"'1' is no letter":                            {nd.ErrShape, func() { nd.Einsum("i1", a) }},
	} {
		wantRefusal(t, c.kind, text, c.call)
	}
}
