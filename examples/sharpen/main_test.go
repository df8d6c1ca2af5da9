package main

import (
	"testing"

	"github.com/ndarray/ndarray/nd"
)

func TestAnEdgeOvershootsAndFlatPartsStay(t *testing.T) {
	edge := nd.Repeat(nd.Of[uint8](100, 150), 10, 0).Reshape(1, -1, 1).BroadcastTo(5, 20, 3)
	row := sharpen(edge).View("2, :, 0").ToSlice()
	if row[0] != 100 || row[9] >= 90 || row[10] <= 160 || row[19] != 150 {
		t.Errorf("got %v", row)
	}
}
