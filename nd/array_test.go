package nd_test

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/view"
)

func counting(shape ...int) nd.Array[int] {
	next := -1
	return nd.FromFunc(func([]int) int { next++; return next }, shape...)
}

func wantArray[T comparable](t *testing.T, a nd.Array[T], shape view.Shape, elements ...T) {
	t.Helper()
	if !slices.Equal(a.Shape(), shape) || !slices.Equal(a.ToSlice(), elements) {
		t.Errorf("got %v of shape %v, want %v of shape %v", a.ToSlice(), a.Shape(), elements, shape)
	}
}

func wantPanic(t *testing.T, kind error, text string, f func()) {
	t.Helper()
	if err := nd.Try(f); !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %q, want %q mentioning %q", err, kind, text)
	}
}

func TestZeroArrayIsEmpty(t *testing.T) {
	var a nd.Array[string]
	wantArray(t, a.T().Reshape(0, 3).Clone(), view.Shape{0, 3})
	a.Fill("x")
	if data, ok := a.Data(); !ok || len(data) != 0 || a.Rank() != 1 || a.ReadOnly() || a.String() != "[]" {
		t.Errorf("the zero array is %+v", a)
	}
}

func TestConstructors(t *testing.T) {
	wantArray(t, nd.Scalar("x"), nil, "x")
	wantArray(t, nd.Zeros[string](), nil, "")
	wantArray(t, nd.ZerosLike(counting(2, 1).T()), view.Shape{1, 2}, 0, 0)
	wantArray(t, nd.OnesLike(nd.Zeros[dtype.Float16](1)), view.Shape{1}, dtype.F16(1))
	wantArray(t, nd.FullLike(nd.Scalar(0).BroadcastTo(2), 7), view.Shape{2}, 7, 7)
	wantArray(t, nd.Eye[complex64](2), view.Shape{2, 2}, 1, 0, 0, 1)
	wantArray(t, nd.Eye[int](0), view.Shape{0, 0})
	wantArray(t, nd.Must(nd.FromRows([][]int{{}, {}})), view.Shape{2, 0})
	wantArray(t, nd.Must(nd.FromRows[int](nil)), view.Shape{0, 0})

	rows := counting(2, 2).ToRows()
	if _ = append(rows[0], 9); rows[1][0] != 2 {
		t.Error("appending to a row changed the next")
	}
}

func TestArange(t *testing.T) {
	type level int8
	wantArray(t, nd.Arange[level](-128, 127, 100), view.Shape{3}, -128, -28, 72)
	wantArray(t, nd.Arange[int16](3, -32768, -32768), view.Shape{2}, 3, -32765)
	wantArray(t, nd.Arange[uint32](5, 2, 1), view.Shape{0})
	wantArray(t, nd.Arange[int64](math.MinInt64, math.MaxInt64, math.MaxInt64), view.Shape{3}, math.MinInt64, -1, math.MaxInt64-1)
	wantArray(t, nd.Arange[uint64](math.MaxUint64-2, math.MaxUint64, 1), view.Shape{2}, math.MaxUint64-2, math.MaxUint64-1)
	wantArray(t, nd.Arange(1, 1.3, 0.1), view.Shape{4}, 1, 1.1, 1.2000000000000002, 1.3000000000000003) // as NumPy's
	wantArray(t, nd.Arange[float32](0, 0.3, 0.1), view.Shape{3}, 0, 0.1, 0.2)
	wantArray(t, nd.Arange(0, 1, math.Inf(1)), view.Shape{1}, 0)
	wantArray(t, nd.Arange(0, 1, -0.5), view.Shape{0})
	wantArray(t, nd.Arange(dtype.BF16(1), dtype.BF16(0), dtype.BF16(-0.5)), view.Shape{2}, dtype.BF16(1), dtype.BF16(0.5))
}

func TestLinspace(t *testing.T) {
	wantArray(t, nd.Linspace(2.0, 3, 0), view.Shape{0})
	wantArray(t, nd.Linspace(2.0, 3, 1), view.Shape{1}, 2)
	wantArray(t, nd.Linspace[float32](1, -1, 5), view.Shape{5}, 1, 0.5, 0, -0.5, -1)
	if last := nd.Linspace(0.0, 1, 50).At(-1); last != 1 { // 49 * (1/49) is not
		t.Errorf("the last value is %v", last)
	}
}

func TestBadArgumentsNameTheOperationAndTheValues(t *testing.T) {
	a := counting(2, 3)
	add := func(x, y int) int { return x + y }
	outside := nd.Must(view.NewLayout([]int{3}, []int{-1}, 1))
	for _, c := range []struct {
		kind error
		text string
		f    func()
	}{
		{nd.ErrShape, "nd.Zeros: shape (2, -1)", func() { nd.Zeros[int](2, -1) }},
		{nd.ErrTooLarge, "nd.Full", func() { nd.Full(1, math.MaxInt, 2) }},
		{nd.ErrTooLarge, "SetMaxAlloc", func() { nd.Zeros[int](math.MaxInt / 2) }},
		{nd.ErrTooLarge, "nd.Array.Clone", func() { nd.Scalar(1).BroadcastTo(math.MaxInt).Clone() }},
		{nd.ErrTooLarge, "nd.Array.ToRows", func() { nd.Zeros[int](math.MaxInt, 0).ToRows() }},
		{nd.ErrShape, "nd.FromSlice", func() { nd.Must(nd.FromSlice([]int{1, 2})) }},
		{nd.ErrShape, "positions -1 to 1", func() { nd.Must(nd.FromLayout(make([]int, 3), outside)) }},
		{nd.ErrShape, "has 5 elements", func() { nd.Must(nd.FromLayout(make([]int, 5), a.Layout())) }},
		{nd.ErrShape, "row 1 has 2", func() { nd.Must(nd.FromRows([][]int{{1}, {2, 3}})) }},
		{nd.ErrShape, "(6,)", func() { a.Reshape(6).ToRows() }},
		{nd.ErrDivideByZero, "nd.Arange", func() { nd.Arange(0, 1, 0) }},
		{nd.ErrShape, "NaN", func() { nd.Arange(0, math.NaN(), 1) }},
		{nd.ErrTooLarge, "+Inf", func() { nd.Arange(0, math.Inf(1), 1) }},
		{nd.ErrTooLarge, "nd.Arange", func() { nd.Arange[uint64](0, math.MaxUint64, 1) }},
		{nd.ErrShape, "nd.Linspace", func() { nd.Linspace(0.0, 1, -1) }},
		{nd.ErrIndex, "(0, 3)", func() { a.At(0, 3) }},
		{nd.ErrIndex, "(0, -4)", func() { a.Set(1, 0, -4) }},
		{nd.ErrIndex, "(1,)", func() { a.At(1) }},
		{nd.ErrShape, "6 elements", func() { a.Item() }},
		{nd.ErrAxis, "nd.Array.Dim", func() { a.Dim(2) }},
		{nd.ErrAxis, "nd.Array.Along", func() { a.Along(-3) }},
		{nd.ErrAxis, "nd.Array.Lanes", func() { nd.Scalar(1).Lanes(0) }},
		{nd.ErrAxis, "nd.Array.Permute", func() { a.Permute(0, 0) }},
		{nd.ErrIndex, "Backward", func() { a.Slice(view.All().Step(-1)) }},
		{nd.ErrIndex, "nd.Array.View", func() { a.View("x") }},
		{nd.ErrShape, "nd.Array.Reshape", func() { a.T().Reshape(4) }},
		{nd.ErrShape, "nd.Zip: cannot broadcast (2, 3) with (4,)", func() { nd.Zip(a, counting(4)) }},
		{nd.ErrShape, "nd.ZipN", func() { nd.ZipN(a, a, a.T()) }},
		{nd.ErrShape, "nd.Map2", func() { nd.Map2(a, a.T(), add) }},
		{nd.ErrShape, "dst has shape (2, 3)", func() { nd.Map2Into(a, counting(3), counting(3), add) }},
	} {
		wantPanic(t, c.kind, c.text, c.f)
	}
	wantArray(t, a, view.Shape{2, 3}, 0, 1, 2, 3, 4, 5)
}

func TestTryRecoversOnlyOurPanics(t *testing.T) {
	wantPanic(t, io.EOF, "EOF", func() { nd.Must(0, io.EOF) })
	defer func() {
		if v := recover(); v != any(io.EOF) {
			t.Errorf("the panic became %v", v)
		}
	}()
	t.Errorf("Try returned %v", nd.Try(func() { panic(io.EOF) }))
}

func TestSetMaxAlloc(t *testing.T) {
	machine := nd.SetMaxAlloc(80)
	defer nd.SetMaxAlloc(machine)
	nd.Zeros[float64](10).BroadcastTo(1000, 10) // at the limit, and a view
	wantPanic(t, nd.ErrTooLarge, "(11,)", func() { nd.Zeros[float64](11) })
	if previous := nd.SetMaxAlloc(0); previous != 80 || nd.SetMaxAlloc(0) != machine {
		t.Errorf("the limit was %d, or 0 did not restore %d", previous, machine)
	}
}

func TestViewsOfViews(t *testing.T) {
	wantArray(t, counting(2, 2, 2).T().Reshape(-1), view.Shape{8}, 0, 4, 2, 6, 1, 5, 3, 7)
	wantArray(t, nd.Map(counting(2, 3).T(), func(v int) int { return -v }).Reshape(6), view.Shape{6}, 0, -3, -1, -4, -2, -5)
	wantArray(t, counting(20).View("1:9:3"), view.Shape{3}, 1, 4, 7)
	wantArray(t, nd.Of(1, 2, 3).Flip().Windows(2, 0), view.Shape{2, 2}, 3, 2, 2, 1)
	wantArray(t, counting(2, 1, 3).Slice(view.Index(1)), view.Shape{1, 3}, 3, 4, 5)
}

func TestSharing(t *testing.T) {
	data := []int{0, 1, 2, 3}
	a := nd.Must(nd.FromSlice(data, 2, 2))
	a.Contiguous().T().Set(9, 0, -1)
	a.Clone().Fill(-1)
	a.ToSlice()[0], a.Shape()[0], a.Strides()[0] = -1, -1, -1
	row, _ := a.View("0").Data()
	row[1] = 8
	_ = append(row, -1)
	wantArray(t, nd.Must(nd.FromLayout(a.T().Parts())), view.Shape{2, 2}, 0, 9, 8, 3)
	if _, ok := a.T().Data(); ok || !slices.Equal(data, []int{0, 8, 9, 3}) {
		t.Errorf("the data is %v, and that of the transpose is available: %t", data, ok)
	}
}

func TestReadOnlyArraysRefuseEveryWriteAndSayWhy(t *testing.T) {
	a := counting(2, 3)
	repeating := nd.Must(view.NewLayout([]int{2, 2}, []int{1, 1}, 0))
	for why, locked := range map[string]nd.Array[int]{
		"broadcast":   a.BroadcastTo(2, 2, 3),
		"windows":     a.Windows(2, 1),
		"two indices": nd.Must(nd.FromLayout(make([]int, 3), repeating)),
		"Reshape":     a.T().Reshape(6),
		"AsReadOnly":  a.AsReadOnly(),
	} {
		views := []nd.Array[int]{locked, locked.View("0"), locked.View(":0"), locked.Flip().T().Unsqueeze(0).Squeeze()}
		for _, v := range slices.AppendSeq(views, locked.Lanes(0)) {
			wantPanic(t, nd.ErrReadOnly, why, func() { v.Set(1, make([]int, v.Rank())...) })
			wantPanic(t, nd.ErrReadOnly, why, func() { v.Fill(1) })
			wantPanic(t, nd.ErrReadOnly, why, func() { v.Pointers() })
			wantPanic(t, nd.ErrReadOnly, why, func() { nd.Copy(v, v) })
			wantPanic(t, nd.ErrReadOnly, why, func() { nd.MapInto(v, v, func(x int) int { return x }) })
			if !v.ReadOnly() || v.Clone().ReadOnly() {
				t.Errorf("%s: ReadOnly is wrong for %+v or its clone", why, v)
			}
		}
	}
}

func TestViewsThatRepeatNothingAreWritable(t *testing.T) {
	a := counting(4, 4)
	for i, v := range []nd.Array[int]{
		a.View("::-2, None, 1::2"), a.View("2:2").T(), a.Flip().SwapAxes(0, 1), a.Diagonal(1, 0, 1), a.BroadcastTo(1, 4, 4),
		a.BroadcastTo(0, 4, 4), a.Windows(1, 0), a.Windows(4, 1), a.T().Reshape(2, 2, 4), nd.Must(nd.FromLayout(a.Flip().T().Parts())),
	} {
		if v.ReadOnly() {
			t.Errorf("view %d is read-only", i)
		}
	}
}

var arraySink nd.Array[int]

func TestViewsAllocateNothing(t *testing.T) {
	a := counting(2, 3, 2, 3, 2)
	allocations := testing.AllocsPerRun(10, func() {
		v := a.Slice(view.NewAxis(), view.From(1)).View("..., ::-1").Permute(5, 4, 3, 2, 1, 0).T().SwapAxes(1, 2).Flip(0, -1)
		arraySink = v.Squeeze().Unsqueeze(0).Diagonal(0, 1, 3).Windows(2, -1).BroadcastTo(2, 1, 2, 2, 2, 2)
		a.Set(a.Reshape(-1, 6).At(1, 2), 0, 0, 0, 0, 0)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
