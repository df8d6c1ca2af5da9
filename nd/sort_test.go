package nd_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/random"
)

// patterns are the inputs on which quicksorts go wrong, by position and length.
var patterns = map[string]func(i, n int) int{
	"sorted":     func(i, _ int) int { return i },
	"reversed":   func(i, _ int) int { return -i },
	"constant":   func(_, _ int) int { return 7 },
	"greatest":   func(i, _ int) int { return math.MaxInt32 - i%2 },
	"organ pipe": func(i, n int) int { return min(i, n-i) },
	"sawtooth":   func(i, _ int) int { return i % 61 },
	"scrambled":  func(i, _ int) int { return int(int32(uint32(i) * 2654435761)) },
	"outlier":    func(i, _ int) int { return map[bool]int{true: math.MinInt, false: -i % 1000}[i == 5] },
}

func checkLongSorts[T int32 | int64 | float32 | uint16](t *testing.T) {
	for name, at := range patterns {
		for _, n := range []int{1023, 1025, 40_001} {
			a := nd.FromFunc(func(i []int) T { return T(at(i[0], n)) }, n)
			values, order := a.ToSlice(), nd.Arange(0, n, 1).ToSlice()
			slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
			slices.Sort(values)
			if !slices.Equal(nd.Sort(a, 0).ToSlice(), values) || !slices.Equal(nd.ArgSort(a, 0).ToSlice(), order) {
				t.Errorf("%d %s elements come out in the wrong order", n, name)
			}
			top, where := nd.TopK(a, 100, 0)
			_, whereFew := nd.TopK(a, 5, 0)
			if !slices.Equal(top.Flip().ToSlice(), values[n-100:]) || !slices.Equal(whereFew.ToSlice(), where.ToSlice()[:5]) {
				t.Errorf("of %d %s elements, the wrong ones come out on top", n, name)
			}
		}
	}
}

func TestLongSorts(t *testing.T) {
	t.Run("int32", checkLongSorts[int32])
	t.Run("int64", checkLongSorts[int64])
	t.Run("float32", checkLongSorts[float32])
	t.Run("uint16", checkLongSorts[uint16])
}

// checkLabels searches a narrow range, which has its answers worked out in advance.
func checkLabels[T dtype.Integer](t *testing.T, sorted []T, beyond ...T) {
	values := slices.Repeat(append(beyond, sorted...), 100)
	for v := sorted[0]; v < sorted[len(sorted)-1]; v++ {
		values = append(values, v)
	}
	table, a := nd.Of(sorted...), nd.Of(values...)
	left, right, member := nd.SearchSorted(table, a, nd.Left), nd.SearchSorted(table, a, nd.Right), nd.IsIn(a, table)
	for i, v := range values {
		below, found := slices.BinarySearch(sorted, v)
		atMost := sort.Search(len(sorted), func(k int) bool { return sorted[k] > v })
		if left.At(i) != below || right.At(i) != atMost || member.At(i) != found {
			t.Fatalf("%d in %v gives %d, %d and %v", v, sorted, left.At(i), right.At(i), member.At(i))
		}
	}
}

func TestSearchesAmongLabels(t *testing.T) {
	checkLabels(t, []int8{-128, -3, -3, 0, 127})
	checkLabels(t, []uint8{7}, 0, 6, 8, 255)
	checkLabels(t, []int64{math.MinInt64, math.MinInt64 + 9}, 0, math.MaxInt64)
	checkLabels(t, []uint64{math.MaxUint64 - 9, math.MaxUint64 - 1, math.MaxUint64 - 1}, 0, math.MaxUint64)
}

func TestTheMedianOfTwoIsTheirMean(t *testing.T) {
	for want, pair := range map[float64][]float64{0x1p-53: {-1, 1 + 0x1p-52}, math.MaxFloat64: {math.MaxFloat64, math.MaxFloat64}} {
		if got := nd.Median(nd.Of(pair...)).Item(); got != want {
			t.Errorf("that of %v is %v, want %v", pair, got, want)
		}
	}
}

func TestQuantilesNeverFall(t *testing.T) {
	for _, a := range []nd.Array[float64]{nd.Of(1e15+1, 1e15+2), nd.Of(-math.MaxFloat64, math.MaxFloat64), nd.Of(0.1, 0.3, 0.7)} {
		quantiles := nd.Map(nd.Linspace(0.0, 1, 1001), func(q float64) float64 { return nd.Quantile(a, q).Item() })
		if !slices.IsSorted(quantiles.ToSlice()) {
			t.Errorf("those of %v fall", a)
		}
	}
}

// TestSortsOfManyShortLanes has each length that is sorted abreast, since each has its own network.
func TestSortsOfManyShortLanes(t *testing.T) {
	t.Run("int64", checkShortLanes[int64])
	t.Run("uint32", checkShortLanes[uint32])
	t.Run("int8", checkShortLanes[int8])
	t.Run("float32", checkShortLanes[float32])
	t.Run("float16", checkShortLanes[dtype.Float16])
}

func TestRanksOfManyShortLanes(t *testing.T) {
	checkShortRanks(t, int8(-128), 0, 1, 127)
	checkShortRanks(t, int64(-3), 0, 1, 2, 900)
	checkShortRanks(t, uint64(0), 1, 2, math.MaxUint64-1, math.MaxUint64)
	checkShortRanks(t, float32(math.Inf(-1)), 0, float32(math.Copysign(0, -1)), 1, 2)
	checkShortRanks(t, -1e300, 0, math.Copysign(0, -1), 1, math.Nextafter(1, 2), math.Inf(1))
}

func checkShortRanks[T int8 | int64 | uint64 | float32 | float64](t *testing.T, values ...T) {
	r := random.New(1)
	for n := 2; n < 52; n++ {
		a, k := nd.Take(nd.Of(values...), random.Integers[int](r, 0, int64(len(values)), 8+r.IntN(30), n), 0), 1+r.IntN(n)
		_, top := nd.TopK(a, k, 1)
		ranks, tops := nd.ArgSort(a, 1).ToRows(), top.ToRows()
		for i, lane := range a.ToRows() {
			stable := func(direction int) []int {
				positions := nd.Arange(0, n, 1).ToSlice()
				slices.SortStableFunc(positions, func(p, q int) int { return direction * cmp.Compare(lane[p], lane[q]) })
				return positions
			}
			if !slices.Equal(ranks[i], stable(1)) || !slices.Equal(tops[i], stable(-1)[:k]) {
				t.Fatalf("%v is ranked %v, and its top %d are %v", lane, ranks[i], k, tops[i])
			}
		}
	}
}

func TestNaNsKeepTheirOrder(t *testing.T) {
	a := nd.Of(math.Float64frombits(0x7ffc<<48), math.Float64frombits(0xfff8<<48), math.Inf(1), math.Float64frombits(0x7ffe<<48))
	_, top := nd.TopK(a, 3, 0)
	got := [][]int{nd.ArgSort(a, 0).ToSlice(), nd.ArgSort(nd.Cast[float32](a), 0).ToSlice(), top.ToSlice()}
	if want := [][]int{{2, 0, 1, 3}, {2, 0, 1, 3}, {0, 1, 3}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShortLanesKeepSpecialValues(t *testing.T) {
	r, ascending := random.New(1), nd.Of(math.Inf(-1), -1, math.Copysign(0, -1), 0, 5e-324, math.Inf(1), math.NaN())
	for n := 2; n < 50; n++ {
		picks := random.Integers[int](r, 0, int64(ascending.Size()), 2*n, 40)
		lanes := nd.Take(ascending, picks, 0).View("::-2").T()
		got, want := nd.Sort(lanes, 1), nd.Take(ascending, nd.Sort(picks.View("::-2").T(), 1), 0)
		if fmt.Sprint(got.ToSlice()) != fmt.Sprint(want.ToSlice()) {
			t.Fatalf("lanes of %d come out as %v, want %v", n, got, want)
		}
	}
}

func checkShortLanes[T dtype.Real](t *testing.T) {
	r := random.New(1)
	for n := 1; n < 70; n++ {
		a := nd.Cast[T](random.Integers[int](r, -128, 128, 8+r.IntN(70), n))
		want := nd.Cast[float64](a).ToRows()
		medians := nd.Median(nd.Cast[float64](a), 1)
		for i, lane := range want {
			if slices.Sort(lane); medians.At(i) != (lane[(n-1)/2]+lane[n/2])/2 {
				t.Fatalf("the median of %v is not %v", lane, medians.At(i))
			}
		}
		nd.SortInto(a, a, 1)
		if got := nd.Cast[float64](a).ToRows(); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("lanes of %d come out as %v", n, got)
		}
	}
}
