package iter_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd/iter"
	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

func init() { proptest.SeedRapid() }

type (
	ints  = []int
	table = [][]int
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRuns(t *testing.T) {
	for name, c := range map[string]struct {
		shape   ints
		strides table
		offset  int
		size    int
		inner   ints
		runs    table
	}{
		"rank 0":         {ints{}, table{{}, {}}, 0, 1, ints{0, 0}, table{{0, 0}}},
		"dense":          {ints{2, 3, 4}, table{{12, 4, 1}}, 0, 24, ints{1}, table{{0}}},
		"gap":            {ints{2, 3, 4}, table{{24, 4, 1}}, 0, 12, ints{1}, table{{0}, {24}}},
		"transposed":     {ints{3, 4}, table{{1, 3}}, 0, 4, ints{3}, table{{0}, {1}, {2}}},
		"broadcast":      {ints{3, 4}, table{{4, 1}, {0, 0}}, 0, 12, ints{1, 0}, table{{0, 0}}},
		"merges in one":  {ints{2, 3}, table{{3, 1}, {1, 2}}, 0, 3, ints{1, 2}, table{{0, 0}, {3, 1}}},
		"offset":         {ints{2, 3}, table{{4, 1}}, 10, 3, ints{1}, table{{10}, {14}}},
		"length-1 axes":  {ints{2, 1, 3, 1}, table{{3, 77, 1, -5}}, 0, 6, ints{1}, table{{0}}},
		"reversed":       {ints{2, 3}, table{{-3, -1}}, 5, 6, ints{-1}, table{{5}}},
		"empty":          {ints{2, 0, 3}, table{{9, 3, 1}}, 0, 0, ints{0}, nil},
		"the most ranks": {slices.Repeat(ints{1}, 64), table{make(ints, 64)}, 7, 1, ints{0}, table{{7}}},
	} {
		var layouts []view.Layout
		for _, strides := range c.strides {
			layouts = append(layouts, must(view.NewLayout(c.shape, strides, c.offset)))
		}
		it := must(iter.New(layouts...))
		if it.InnerSize() != c.size || !slices.Equal(it.InnerStrides(), c.inner) || it.Len() != len(c.runs) {
			t.Errorf("%s: %d runs of %d with strides %v", name, it.Len(), it.InnerSize(), it.InnerStrides())
		}
		var runs table
		for it.Next() {
			runs = append(runs, slices.Clone(it.Offsets()))
		}
		if diff := cmp.Diff(c.runs, runs); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestRefusesUnequalShapes(t *testing.T) {
	for _, layouts := range [][]view.Layout{
		nil,
		{must(view.RowMajor(2, 3)), must(view.RowMajor(3, 2))},
		{must(view.RowMajor(3)), must(view.RowMajor(1, 3))},
	} {
		_, ordered := iter.New(layouts...)
		_, unordered := iter.NewUnordered(layouts...)
		if !errors.Is(ordered, view.ErrShape) || !errors.Is(unordered, view.ErrShape) {
			t.Errorf("%v: got %v and %v, want ErrShape", layouts, ordered, unordered)
		}
	}
}

// drawLayouts draws layouts of one shape, whose axes often merge and often do not.
func drawLayouts(t *rapid.T) []view.Layout {
	shape := rapid.SliceOfN(rapid.SampledFrom(ints{2, 3, 1, 2, 3, 1, 4, 0}), 0, 7).Draw(t, "shape")
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) view.Layout {
		strides, stride := make(ints, len(shape)), 1
		for axis, length := range slices.Backward(shape) {
			if rapid.IntRange(0, 3).Draw(t, "break") == 3 {
				stride = rapid.IntRange(-50, 50).Draw(t, "stride")
			}
			strides[axis], stride = stride, stride*length
		}
		return must(view.NewLayout(shape, strides, rapid.IntRange(0, 99).Draw(t, "offset")))
	}), 1, 8).Draw(t, "layouts")
}

// expected returns, for each index in row-major order, its position in each layout.
func expected(layouts []view.Layout) (steps table) {
	for _, index := range naive.Indices(layouts[0].Shape()) {
		var step ints
		for _, l := range layouts {
			step = append(step, naive.Position(index, l.Strides(), l.Offset()))
		}
		steps = append(steps, step)
	}
	return steps
}

// drain returns what is left of it in the form of expected, spoiling every slice it is lent.
func drain(t *rapid.T, it *iter.Iter) (steps table) {
	for left := it.Len(); left > 0; left-- {
		if it.Len() != left || !it.Next() {
			t.Fatalf("Len is %d with %d runs to go", it.Len(), left)
		}
		offsets, strides := it.Offsets(), it.InnerStrides()
		for range it.InnerSize() {
			steps = append(steps, slices.Clone(offsets))
			for k, stride := range strides {
				offsets[k] += stride
			}
		}
		strides[0] = 99
	}
	if it.Next() || it.Len() != 0 || it.Next() {
		t.Fatal("the iterator goes on past its length")
	}
	return steps
}

func sorted(steps table) table { return slices.SortedFunc(slices.Values(steps), slices.Compare) }

func requireSteps(t *rapid.T, want, got table) {
	if !slices.EqualFunc(want, got, slices.Equal) {
		t.Fatalf("(-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestOrdersMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layouts := drawLayouts(t)
		want := expected(layouts)
		requireSteps(t, want, drain(t, must(iter.New(layouts...))))
		requireSteps(t, sorted(want), sorted(drain(t, must(iter.NewUnordered(layouts...)))))
	})
}

func TestUnorderedWalksAPermutedLayoutInOneRun(t *testing.T) {
	l := must(must(must(view.RowMajor(2, 3, 4)).Permute(2, 0, 1)).Flip(0, 2))
	it := must(iter.NewUnordered(l))
	if !it.Next() || it.InnerSize() != 24 || it.InnerStrides()[0] != 1 || it.Offsets()[0] != 0 {
		t.Errorf("got a run of %d from %v by %v", it.InnerSize(), it.Offsets(), it.InnerStrides())
	}
}

func TestSplitCoversWhatIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layouts := drawLayouts(t)
		it := must(iter.New(layouts...))
		done := rapid.IntRange(0, it.Len()).Draw(t, "runs done")
		for range done {
			it.Next()
		}
		want := expected(layouts)[done*it.InnerSize():]
		n := rapid.IntRange(-1, 9).Draw(t, "parts")
		parts := it.Split(n)
		if len(parts) > max(n, 1) {
			t.Fatalf("got %d parts", len(parts))
		}
		var got table
		for _, part := range parts {
			for _, piece := range part.Split(2) {
				if piece.Len()*piece.InnerSize() == 0 {
					t.Fatal("a part is empty")
				}
				got = append(got, drain(t, piece)...)
			}
		}
		requireSteps(t, sorted(want), sorted(got))
		requireSteps(t, want, drain(t, it))
	})
}

func TestSplitSharesWorkEvenly(t *testing.T) {
	for _, rows := range []int{1, 3, 4, 100, 5000} {
		l := must(view.NewLayout(ints{rows, 1000}, ints{1024, 1}, 0))
		var sizes ints
		for _, part := range must(iter.New(l)).Split(4) {
			sizes = append(sizes, part.Len()*part.InnerSize())
		}
		if !slices.Equal(sizes, slices.Repeat(ints{rows * 250}, 4)) {
			t.Errorf("%d rows: parts of %v elements", rows, sizes)
		}
	}
}

var scrambled = must(must(view.RowMajor(30, 30, 30, 30)).T())

func TestStepsAllocateNothing(t *testing.T) {
	it, cursor := must(iter.New(scrambled, scrambled)), iter.NewCursor(scrambled)
	var kept [3]ints
	n := testing.AllocsPerRun(1, func() {
		for range 1000 {
			it.Next()
			cursor.Next()
			kept = [3]ints{it.Offsets(), it.InnerStrides(), cursor.Index()}
		}
	})
	if n != 0 {
		t.Errorf("%v allocations on the way to %v", n, kept)
	}
}

func BenchmarkIterNext(b *testing.B) {
	it := new(iter.Iter)
	for b.Loop() {
		if !it.Next() {
			it = must(iter.New(scrambled, scrambled))
		}
	}
}
