package nd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

func copyRows[T any]() []property {
	return []property{
		row[T](naive.Named("copy"), nil, copyTrial[T]),
		row[T](naive.Named("fill"), nil, func(t *proptest.Trial) { trialOutput[T](t).Fill(trialInput[T](t, 1).Item()) }),
	}
}

func copyTrial[T any](t *proptest.Trial) { nd.Copy(trialOutput[T](t), trialInput[T](t, 1)) }

// TestCopyOfEverySize draws many more copies, since every other operation packs
// its operands with the same transposes and shuffles. They depend only on the
// element's size.
func TestCopyOfEverySize(t *testing.T) {
	for _, p := range []property{copyRows[uint8]()[0], copyRows[uint16]()[0], copyRows[float32]()[0], copyRows[int64]()[0], copyRows[complex128]()[0]} {
		t.Run(p.types(), p.with(proptest.Cases(1000), proptest.MaxSize(24<<10), proptest.Seed(2)).check)
	}
}

// streamedViews are views of a 3300 x 2700 matrix. In float32 each is past the
// size from which results are written around the cache.
var streamedViews = [][]naive.Step{
	{},
	{{View: naive.Permute, Args: []int{1, 0}}},
	{{View: naive.Flip, Args: []int{1}}},
	{{View: naive.Slice, Args: []int{1, 1, 2698, 1}}},
	{{View: naive.Reshape, Args: []int{3300 * 900, 3}}, {View: naive.Permute, Args: []int{1, 0}}},
	{{View: naive.Reshape, Args: []int{66, 1000, 135}}, {View: naive.Permute, Args: []int{1, 0, 2}}},
}

// checkStreamed has write fill a misaligned destination from each of
// streamedViews, and expects f of each element there and guards around them.
func checkStreamed(t *testing.T, f func(float32) float32, write func(dst, src nd.Array[float32])) {
	t.Helper()
	if testing.Short() {
		t.Skip("large")
	}
	const rows, columns, margin, guard = 3300, 2700, 19, -1
	base := naive.Build([]int{rows, columns}, func(i []int) float32 { return float32(i[0]*columns + i[1]) })
	for _, steps := range streamedViews {
		want := base.Apply(steps...)
		buffer := slices.Repeat([]float32{guard}, len(want.Data)+2*margin)
		dst := nd.Must(nd.FromSlice(buffer[margin:margin+len(want.Data)], want.Shape...))
		write(dst, applyViews(nd.Must(nd.FromSlice(base.Data, rows, columns)), steps))
		for i, got := range buffer {
			right := float32(guard)
			if nth := i - margin; nth >= 0 && nth < len(want.Data) {
				right = f(want.Data[nth])
			}
			if got != right {
				t.Fatalf("views %v: element %d is %v, want %v", steps, i-margin, got, right)
			}
		}
	}
}

func TestStreamedCopy(t *testing.T) {
	checkStreamed(t, func(x float32) float32 { return x }, nd.Copy)
}

func TestStreamedArithmetic(t *testing.T) {
	checkStreamed(t, func(x float32) float32 { return x + x }, func(dst, src nd.Array[float32]) { nd.Copy(dst, nd.Add(src, src)) })
	checkStreamed(t, func(x float32) float32 { return float32(math.Sqrt(float64(x))) }, func(dst, src nd.Array[float32]) { nd.Copy(dst, nd.Sqrt(src)) })
	checkStreamed(t, func(x float32) float32 { return x - 7 }, func(dst, src nd.Array[float32]) { nd.SubScalarInto(dst, src, 7) })
}

// Rows that lie a power of two apart are transposed in bands, the last of which takes what is left over.
func checkBands[T uint8 | uint16 | float32 | float64](t *testing.T) {
	for _, rows := range []int{2, 7, 9, 16, 17, 35, 64, 65, 79, 81, 150} {
		src := nd.FromFunc(func(i []int) T { return T(i[0]*31 + i[1]) }, 70, rows).T()
		whole := nd.Zeros[T](rows, 1024)
		nd.Copy(whole.View(":, 1:71"), src)
		for index, got := range whole.All() {
			var want T
			if row, col := index[0], index[1]-1; col >= 0 && col < 70 {
				want = src.At(row, col)
			}
			if got != want {
				t.Fatalf("with %d rows, %v is %v, want %v", rows, index, got, want)
			}
		}
	}
}

// TestInterleaving has more planes than one shuffle reads, and fewer than a transpose takes.
func TestInterleaving(t *testing.T) {
	for planes := 2; planes < 18; planes++ {
		src := nd.FromFunc(func(i []int) uint8 { return uint8(1 + (i[0]*37+i[1]*11+i[2])%250) }, planes, 3, 101)
		for _, view := range []string{"...", "::-1", "..., ::-1", ":, 1:, 3:"} {
			pixels := src.View(view).Permute(1, 2, 0)
			for _, margin := range []int{0, 1} {
				got := nd.Zeros[uint8](pixels.Dim(0), pixels.Dim(1), planes+margin)
				nd.Copy(got.View(fmt.Sprint("..., :", planes)), pixels)
				for i, v := range got.All() {
					if i[2] < planes && v != pixels.At(i...) || i[2] == planes && v != 0 {
						t.Fatalf("%d planes as %q: %v is %d", planes, view, i, v)
					}
				}
			}
		}
	}
}

func TestTransposesInBands(t *testing.T) {
	t.Run("uint8", checkBands[uint8])
	t.Run("uint16", checkBands[uint16])
	t.Run("float32", checkBands[float32])
	t.Run("float64", checkBands[float64])
}
