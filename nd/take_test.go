package nd_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/random"
)

// TestTakeColumns has the many short rows that shuffles serve, and some just too long for them.
func TestTakeColumns(t *testing.T) {
	checkTakeColumns(t, func(i int) uint8 { return uint8(i % 251) })
	checkTakeColumns(t, func(i int) float32 { return float32(i) })
	checkTakeColumns(t, func(i int) [3]int16 { return [3]int16{1: int16(i)} })
	checkTakeColumns(t, func(i int) [8]int { return [8]int{0: i, 7: -i} })
}

func checkTakeColumns[T comparable](t *testing.T, element func(i int) T) {
	const rows = 37
	r := random.New(1)
	for _, cols := range []int{1, 3, 16, 17, 40, 64, 65, 200, 256, 257} {
		a := nd.Map(nd.Arange(0, rows*cols, 1), element).Reshape(rows, cols)
		for _, count := range []int{1, 2, 3, 15, 64, 128, 129} {
			indices := random.Integers[int](r, int64(-cols), int64(cols), count)
			want := nd.Map2(nd.Arange(0, rows, 1).Unsqueeze(1), indices, func(row, col int) T { return a.At(row, (col+cols)%cols) })
			if got := nd.Take(a, indices, 1); !slices.Equal(got.ToSlice(), want.ToSlice()) {
				t.Fatalf("columns %v of %v: got %v", indices, a, got)
			}
		}
	}
}

func TestTakeShortRows(t *testing.T) {
	const rows = 9
	r := random.New(1)
	for cols := 1; cols < 40; cols++ {
		a, indices := random.Integers[uint8](r, 0, 256, rows, cols), random.Integers[int](r, -rows, rows, 50)
		want := nd.FromFunc(func(i []int) uint8 { return a.At((indices.At(i[0])+rows)%rows, i[1]) }, 50, cols)
		if got := nd.Take(a, indices, 0); !slices.Equal(got.ToSlice(), want.ToSlice()) {
			t.Fatalf("rows %v of %v: got %v", indices, a, got)
		}
		indices.Set(rows, 49)
		if err := nd.Try(func() { nd.Take(a, indices, 0) }); !errors.Is(err, nd.ErrIndex) {
			t.Errorf("rows %v of %v give the error %v", indices, a, err)
		}
	}
}

// TestTakeMeetsALateIndex has the long runs of positive indices that are taken several at a time.
func TestTakeMeetsALateIndex(t *testing.T) {
	const n = 23
	a := nd.Arange(0, n, 1)
	for late := range n {
		indices := random.Permutation(random.New(1), n)
		indices.Set(n-2, late)
		want := indices.ToSlice()
		indices.Set(-2, late)
		if got := nd.Take(a, indices, 0).ToSlice(); !slices.Equal(got, want) {
			t.Errorf("Take(%v) = %v", indices, got)
		}
		indices.Set(n, late)
		if err := nd.Try(func() { nd.Take(a, indices, 0) }); !errors.Is(err, nd.ErrIndex) {
			t.Errorf("Take(%v) gives the error %v", indices, err)
		}
	}
}
