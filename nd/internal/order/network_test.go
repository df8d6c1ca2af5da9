package order

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Each length up to a leaf's reaches every network, full and padded.
func checkNetworks[K key](t *testing.T) {
	var q quicksort[K]
	q.setUp()
	random := rand.New(rand.NewPCG(1, 2))
	for n := range q.leaf + 1 {
		keys := make([]K, n)
		for i := range keys {
			keys[i] = K(random.Uint64()) >> random.IntN(64)
		}
		want := slices.Sorted(slices.Values(keys))
		if q.sortLeaf(keys, 0, n); !slices.Equal(keys, want) {
			t.Fatalf("%d keys come out as %v, want %v", n, keys, want)
		}
	}
}

func TestNetworks(t *testing.T) {
	t.Run("int32", checkNetworks[int32])
	t.Run("int64", checkNetworks[int64])
}
