package nd_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/view"
)

func TestMapIntoOverlap(t *testing.T) {
	a := counting(2, 2)
	nd.Map2Into(a, a, a.T(), func(x, y int) int { return x + y })
	wantArray(t, a, view.Shape{2, 2}, 0, 3, 3, 6)

	b := nd.Of(3, 1, 0)
	nd.Map2Into(b.View("1:"), b.View("1:"), b.View(":-1"), func(x, y int) int { return max(x, y) })
	wantArray(t, b, view.Shape{3}, 3, 3, 1)
}

func TestMapIntoIsAsIfTheInputsWereCopied(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		storage := counting(4, 4)
		corner := func() nd.Array[int] {
			span := rapid.SampledFrom([]string{":3", "1:", "2::-1", ":0:-1"})
			v := storage.View(span.Draw(t, "rows") + "," + span.Draw(t, "columns"))
			return v.SwapAxes(0, rapid.IntRange(0, 1).Draw(t, "axis"))
		}
		input := func() nd.Array[int] {
			return corner().View(rapid.SampledFrom([]string{"", "1", ":, :1"}).Draw(t, "part"))
		}
		dst, in := corner(), []nd.Array[int]{corner(), input(), input()}
		before := slices.Clone(in)
		mix := func(x, y, z int) int { return 100 + x + 20*y + 400*z }
		want := nd.Map3(in[0], in[1], in[2], mix)
		switch rapid.IntRange(1, 4).Draw(t, "form") {
		case 1:
			want = nd.Map(in[0], func(x int) int { return -x })
			nd.MapInto(dst, in[0], func(x int) int { return -x })
		case 2:
			want = nd.Map2(in[0], in[1], func(x, y int) int { return mix(x, y, 0) })
			nd.Map2Into(dst, in[0], in[1], func(x, y int) int { return mix(x, y, 0) })
		case 3:
			nd.Map3Into(dst, in[0], in[1], in[2], mix)
		default:
			nd.MapNInto(dst, in, func(v []int) int { return mix(v[0], v[1], v[2]) })
		}
		if !slices.Equal(dst.ToSlice(), want.ToSlice()) {
			t.Fatalf("got\n%v\nwant\n%v", dst, want)
		}
		for k := range in {
			if in[k].Layout() != before[k].Layout() {
				t.Fatalf("the caller's array %d was replaced", k)
			}
		}
	})
}

func TestMapInPlaceCopiesNothing(t *testing.T) {
	a := counting(30, 30).T().Flip(0)
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(1))
	nd.MapInto(a, a, func(v int) int { return v + 1 })
	nd.Map2Into(a.Unsqueeze(0), a, a.Unsqueeze(0), func(x, y int) int { return x + y })
	if got := a.At(0, 0); got != 60 {
		t.Errorf("got %d, want 60", got)
	}
}

func TestWalksOfNoArrays(t *testing.T) {
	wantArray(t, nd.MapN(nil, func(v []int) int { return len(v) + 5 }), nil, 5)
	for range nd.ZipN[int]() {
		t.Error("ZipN of nothing has a step")
	}
}

// firstTwice returns the first value of seq, from each of two loops that break.
func firstTwice[T any](seq iter.Seq[T]) (firsts [2]T) {
	for i := range firsts {
		for v := range seq {
			firsts[i] = v
			break
		}
	}
	return firsts
}

func TestRangingIsLazyAndCanStopAndRestart(t *testing.T) {
	huge := nd.Of(7, 8).BroadcastTo(math.MaxInt/2, 2)
	zip := func(yield func(int) bool) { nd.Zip(huge, huge)(func(x, _ int) bool { return yield(x) }) }
	all := func(yield func(int) bool) { huge.All()(func(_ []int, x int) bool { return yield(x) }) }
	got := []int{
		firstTwice(huge.Values())[1], firstTwice(zip)[1], firstTwice(all)[1], firstTwice(nd.ZipN(huge, huge))[1][1],
		firstTwice(huge.Along(0))[1].At(0), firstTwice(huge.Lanes(1))[1].At(0), *firstTwice(nd.Of(7, 8).Pointers())[1],
	}
	if !slices.Equal(got, slices.Repeat([]int{7}, len(got))) {
		t.Errorf("got %v", got)
	}
}

func TestAlongAndLanesOfEmptyArrays(t *testing.T) {
	a := nd.Zeros[int](3, 0)
	rows, lanes := slices.Collect(a.Along(0)), slices.Collect(a.Lanes(1))
	if len(rows) != 3 || len(lanes) != 3 || len(slices.Collect(a.Along(1)))+len(slices.Collect(a.Lanes(0))) != 0 {
		t.Fatalf("%d rows and %d lanes, or some along the empty axis", len(rows), len(lanes))
	}
	wantArray(t, rows[2], view.Shape{0})
	wantArray(t, lanes[2], view.Shape{0})
}
