package order

import (
	"slices"
	"testing"
)

// TestOutwittedPivotsStillSort starts with so little depth that the sort must
// fall back, as input built against its pivots would make it.
func TestOutwittedPivotsStillSort(t *testing.T) {
	var sorter team[int32]
	for depth := range 4 {
		keys := make([]int32, 20_000)
		for i := range keys {
			keys[i] = int32(uint32(i) * 2654435761)
		}
		want, all := slices.Sorted(slices.Values(keys)), span{0, len(keys)}
		if sorter.one().sortSpan(keys, all, all, depth); !slices.Equal(keys, want) {
			t.Errorf("wrong order at depth %d", depth)
		}
	}
}
