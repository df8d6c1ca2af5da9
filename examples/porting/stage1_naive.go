package porting

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/naive"
)

func addReLU(x, y float32) float32 { return max(x+y, 0) }

func addReLUNaive(dst array, in ...array) {
	x, y := in[0], in[1]
	for _, index := range naive.Indices(dst.Shape) {
		dst.Data[dst.Position(index...)] = addReLU(x.Data[x.Position(index...)], y.Data[y.Position(index...)])
	}
}

// spread gives dst the shape of src, with stride 0 along the reduced axes.
func spread(dst, src array, axes []int) array {
	strides, kept := make([]int, len(src.Shape)), dst.Strides
	for axis := range strides {
		if !slices.Contains(axes, axis) {
			strides[axis], kept = kept[0], kept[1:]
		}
	}
	return array{Data: dst.Data, Shape: src.Shape, Strides: strides, Offset: dst.Offset}
}

func zero(dst array) {
	for _, index := range naive.Indices(dst.Shape) {
		dst.Data[dst.Position(index...)] = 0
	}
}

func sumNaive(dst, src array, axes []int) {
	zero(dst)
	totals := spread(dst, src, axes)
	for _, index := range naive.Indices(src.Shape) {
		totals.Data[totals.Position(index...)] += src.Data[src.Position(index...)]
	}
}
