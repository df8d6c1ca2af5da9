package order

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// againstPivots returns n keys of which every pivot is among the least of its
// span. It follows a sort, and gives a key the least value left only once that
// matters. Until then a key is n plus its first position.
func againstPivots(q *quicksort[int32], n int32) []int32 {
	input := make([]int32, n)
	for i := range input {
		input[i] = n + int32(i)
	}
	keys, settled := slices.Clone(input), int32(0)
	settle := func(key *int32) {
		if *key >= n {
			input[*key-n], *key = settled, settled
			settled++
		}
	}
	for high := (span{0, len(keys)}); high.size() > 2*q.leaf; {
		part := keys[high.from:high.to]
		for pivot := q.choosePivot(part); pivot >= n; pivot = q.choosePivot(part) {
			settle(&part[slices.Index(part, pivot)])
		}
		var low span
		low, high = q.split(keys, high)
		for i := range min(q.leaf, high.size()) { // a network may take these in
			settle(&keys[high.from+i])
		}
		q.sortSpan(keys, low, low, int(n))
	}
	return input
}

func TestInputAgainstThePivotsTakesNLogN(t *testing.T) {
	const n = 40_000
	q := new(team[int32]).one()
	input := againstPivots(q, n)
	dealt, partition := 0, q.partition
	q.partition = func(b *raw.Block) {
		dealt += b.Rows * q.step
		partition(b)
	}
	all, limit := span{0, n}, 2*n*bits.Len(n)
	if q.sortSpan(slices.Clone(input), all, all, n); dealt < 2*limit {
		t.Fatalf("the input is harmless: with no limit on depth it deals only %d keys", dealt)
	}
	dealt = 0
	want := slices.Sorted(slices.Values(input))
	if q.sort(input, all); !slices.Equal(input, want) || dealt > limit {
		t.Errorf("sorted: %v, after dealing %d keys of at most %d", slices.Equal(input, want), dealt, limit)
	}
}
