package nd_test

import (
	"errors"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/view"
)

func FuzzView(f *testing.F) {
	for _, seed := range []string{"1:-1, ::-2, None, ...", "-1,,", "9223372036854775807::-9223372036854775808", "..., 0, ..."} {
		f.Add(seed)
	}
	a := nd.Arange(0, 60, 1).Reshape(3, 4, 5)
	f.Fuzz(func(t *testing.T, notation string) {
		var v nd.Array[int]
		var err error
		filetest.Frugal(t, len(notation), func() { err = nd.Try(func() { v = a.View(notation) }) })
		if err != nil && !errors.Is(err, nd.ErrIndex) && !errors.Is(err, nd.ErrShape) {
			t.Fatal(err)
		}
		if err == nil && nd.Unique(v).Size() != v.Size() {
			t.Fatalf("the view repeats elements: %v", v)
		}
	})
}

// FuzzFromLayout expects the engine to agree with ranging, which checks its bounds.
func FuzzFromLayout(f *testing.F) {
	f.Add(2, 3, 4, 12, 4, 1, 0)
	f.Add(5, 1, 7, -7, math.MinInt, 1, 40)
	f.Add(0, math.MaxInt, 1, math.MaxInt, 1, 0, -9)
	data := nd.Arange[int32](0, 300, 1).ToSlice()
	f.Fuzz(func(t *testing.T, d0, d1, d2, s0, s1, s2, offset int) {
		l, err := view.NewLayout([]int{d0, d1, d2}, []int{s0, s1, s2}, offset)
		if err != nil {
			return
		}
		a, err := nd.FromLayout(data, l)
		if err != nil || a.Size() > 1<<14 {
			return
		}
		want := slices.Collect(a.Values())
		sum := 0
		for _, v := range want {
			sum += int(v)
		}
		if !slices.Equal(a.ToSlice(), want) || !slices.Equal(nd.Maximum(a, a).ToSlice(), want) || nd.SumAs[int](a).Item() != sum {
			t.Fatalf("the engine and ranging disagree on %v", l)
		}
	})
}

func FuzzEinsum(f *testing.F) {
	for _, seed := range []string{"ij,jk->ik", "...i,i...", "ii,...->...", " a b , b a -> ", "i..j,->->"} {
		f.Add(seed, uint8(2), uint8(2))
	}
	f.Fuzz(func(t *testing.T, formula string, rankA, rankB uint8) {
		ones := func(rank uint8) nd.Array[int] { return nd.Ones[int](slices.Repeat([]int{2}, int(rank%5))...) }
		var result nd.Array[int]
		var err error
		filetest.Frugal(t, len(formula), func() { err = nd.Try(func() { result = nd.Einsum(formula, ones(rankA), ones(rankB)) }) })
		if err != nil {
			if !errors.Is(err, nd.ErrShape) {
				t.Fatal(err)
			}
		} else if least := nd.Min(result).Item(); least != nd.Max(result).Item() || bits.OnesCount(uint(least)) != 1 {
			t.Fatalf("sums of ones over axes of 2 gave %v", result)
		}
	})
}
