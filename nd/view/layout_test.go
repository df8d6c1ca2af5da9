package view_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest/naive"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[V any](_ V, err error) error { return err }

// positions returns where each element of l lies.
func positions(l view.Layout) naive.Array[int] {
	strides := l.Strides()
	return naive.Build(l.Shape(), func(index []int) int { return naive.Position(index, strides, l.Offset()) })
}

func TestKnownViews(t *testing.T) {
	ten, matrix := must(view.RowMajor(10)), must(view.RowMajor(2, 3))
	for name, c := range map[string]struct {
		layout view.Layout
		shape  shape
		want   []int
	}{
		"zero value":       {view.Layout{}, shape{0}, nil},
		"rank 0":           {must(view.RowMajor()), shape{}, []int{0}},
		"backward":         {must(ten.Slice(view.Range(2, 8).Backward(2))), shape{3}, []int{7, 5, 3}},
		"NumPy's backward": {must(ten.View(" 7 : 1 : -2, ")), shape{3}, []int{7, 5, 3}},
		"None as a bound":  {must(ten.View("np.newaxis, None:+2")), shape{1, 2}, []int{0, 1}},
		"huge bounds":      {must(ten.View("99999999999999999999::-99999999999999999999")), shape{1}, []int{9}},
		"axes reversed":    {must(must(view.RowMajor(2, 2, 2)).T()), shape{2, 2, 2}, []int{0, 4, 2, 6, 1, 5, 3, 7}},
		"swapped":          {must(matrix.SwapAxes(-1, 0)), shape{3, 2}, []int{0, 3, 1, 4, 2, 5}},
		"flip all":         {must(matrix.Flip()), shape{2, 3}, []int{5, 4, 3, 2, 1, 0}},
		"reversed windows": {must(must(ten.View("2::-1")).Windows(2, 0)), shape{2, 2}, []int{2, 1, 1, 0}},
		"empty windows":    {must(ten.Windows(0, 0)), shape{11, 0}, nil},
		"far diagonal":     {must(matrix.Diagonal(math.MinInt, 0, 1)), shape{0}, nil},
		"inferred":         {must(matrix.Reshape(-1, 2)), shape{3, 2}, []int{0, 1, 2, 3, 4, 5}},
		"inferred empty":   {must(view.Layout{}.Reshape(3, -1)), shape{3, 0}, nil},
		"high rank":        {must(must(ten.View(":4:2")).Reshape(2, 1, 1, 1, 1, 1, 1)), shape{2, 1, 1, 1, 1, 1, 1}, []int{0, 2}},
		"there and back":   {must(must(matrix.Unsqueeze(0, -1)).Squeeze()), shape{2, 3}, []int{0, 1, 2, 3, 4, 5}},
	} {
		if got := positions(c.layout); !slices.Equal(got.Shape, c.shape) || !slices.Equal(got.Data, c.want) || c.layout.Size() != len(c.want) {
			t.Errorf("%s: got %v, want %v in shape %v", name, got, c.want, c.shape)
		}
	}
}

func TestRefusals(t *testing.T) {
	const most = math.MaxInt
	ones := slices.Repeat([]int{1}, 65)
	l, deep, long := must(view.RowMajor(2, 3)), must(view.RowMajor(ones[:64]...)), must(view.RowMajor(most))
	for kind, failures := range map[error][]error{
		view.ErrShape: {
			failure(view.RowMajor(2, -1)), failure(view.RowMajor(ones...)), failure(view.NewLayout([]int{2}, nil, 0)),
			failure(deep.Unsqueeze(0)), failure(deep.Windows(1, 0)), failure(deep.View("None")),
			failure(l.BroadcastTo(3)), failure(l.BroadcastTo(2, 1)), failure(l.BroadcastTo(-1, 2, 3)),
			failure(l.Squeeze(0)), failure(l.Windows(4, 1)), failure(l.Windows(-1, 1)),
			failure(l.Reshape(7)), failure(l.Reshape(4, -1)), failure(l.Reshape(-1, -1)), failure(l.Reshape(-2, -3)),
			failure(view.Layout{}.Reshape(0, -1)), failure(must(l.T()).Reshape(6)),
		},
		view.ErrNeedsCopy: {failure(must(l.T()).Reshape(6)), failure(must(l.View(":, :2")).Reshape(-1))},
		view.ErrAxis: {
			failure(l.Permute(0)), failure(l.Permute(1, -1)), failure(l.Permute(0, 2)), failure(l.SwapAxes(0, -3)),
			failure(l.Flip(0, 0)), failure(l.Squeeze(2)), failure(l.Unsqueeze(3)), failure(l.Unsqueeze(0, -4)),
			failure(l.Diagonal(0, 1, -1)), failure(l.Diagonal(0, 2, 0)), failure(l.Windows(1, math.MinInt)),
		},
		view.ErrIndex: {
			failure(l.View("::0")), failure(l.View("1:2:3:4")), failure(l.View(",")), failure(l.View("0,,0")),
			failure(l.View("-")), failure(l.View("-:")), failure(l.View("Nonesuch")), failure(l.View("0 1")), failure(l.View("...:")),
			failure(l.View("1.5")), failure(l.View("[0]")), failure(l.View("99999999999999999999")),
			failure(l.View(":99999999999999999999x")), failure(view.Parse(strings.Repeat(":,", 1000))),
		},
		view.ErrTooLarge: {
			failure(view.RowMajor(most, 2)), failure(view.RowMajor(0, most, 2)), failure(l.BroadcastTo(most, 2, 3)),
			failure(l.Reshape(most, most, -1)), failure(long.Windows(most/2, 0)), failure(long.Windows(0, 0)),
			failure(view.NewLayout([]int{3}, []int{most}, 0)), failure(view.NewLayout([]int{2}, []int{math.MinInt}, 0)),
			failure(view.NewLayout([]int{2}, []int{1}, most)), failure(view.NewLayout([]int{2}, []int{-1}, math.MinInt)),
			failure(view.NewLayout([]int{2, 2}, []int{most, -most}, 0)),
		},
	} {
		for i, err := range failures {
			if !errors.Is(err, kind) {
				t.Errorf("case %d of %q: got %v", i, kind, err)
			}
		}
	}
}

func TestDimAndStride(t *testing.T) {
	l := must(view.RowMajor(2, 3))
	l.Shape()[0], l.Strides()[0] = 9, 9
	if l.Dim(-2) != 2 || l.Stride(0) != 3 {
		t.Errorf("writing to returned slices changed the layout to %v", l)
	}
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, view.ErrAxis) {
			t.Errorf("Dim(2) panicked with %v, want ErrAxis", err)
		}
	}()
	l.Dim(2)
}

var (
	five       = must(view.RowMajor(2, 3, 4, 5, 6))
	transposed = must(five.T())
	everyView  = map[string]func() (view.Layout, error){
		"RowMajor":    func() (view.Layout, error) { return view.RowMajor(1, 2, 3, 4, 5, 6) },
		"NewLayout":   func() (view.Layout, error) { return view.NewLayout([]int{2, 3}, []int{1, 2}, 0) },
		"Slice":       func() (view.Layout, error) { return five.Slice(view.NewAxis(), view.From(1).Step(2)) },
		"View":        func() (view.Layout, error) { return five.View("1:-1, ::-2, None, ..., 3") },
		"Permute":     func() (view.Layout, error) { return five.Permute(4, 2, 0, 1, 3) },
		"T":           five.T,
		"SwapAxes":    func() (view.Layout, error) { return five.SwapAxes(0, 1) },
		"Flip":        func() (view.Layout, error) { return five.Flip(0, 1) },
		"BroadcastTo": func() (view.Layout, error) { return five.BroadcastTo(7, 2, 3, 4, 5, 6) },
		"Squeeze":     func() (view.Layout, error) { return five.Squeeze() },
		"Unsqueeze":   func() (view.Layout, error) { return five.Unsqueeze(1) },
		"Diagonal":    func() (view.Layout, error) { return five.Diagonal(1, 2, 3) },
		"Windows":     func() (view.Layout, error) { return five.Windows(2, 3) },
		"Reshape":     func() (view.Layout, error) { return transposed.Reshape(2, -1, 5, 4, 3, 2) },
		"NeedsCopy":   func() (view.Layout, error) { return transposed.Reshape(-1) },
	}
)

func TestViewsAllocateNothing(t *testing.T) {
	for name, take := range everyView {
		var err error
		if n := testing.AllocsPerRun(10, func() { _, err = take() }); n != 0 {
			t.Errorf("%s allocates %v times (error: %v)", name, n, err)
		}
	}
}

func BenchmarkViews(b *testing.B) {
	for name, take := range everyView {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = take()
			}
		})
	}
}
