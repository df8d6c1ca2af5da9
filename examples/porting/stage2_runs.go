package porting

import (
	"iter"

	"github.com/ndarray/ndarray/proptest/naive"
)

// merge returns fewer, longer axes that visit the same positions in the same order.
func merge(arrays []array) (shape []int, strides [][]int) {
	shape, strides = []int{1}, make([][]int, len(arrays))
	for i := range strides {
		strides[i] = []int{0}
	}
	for axis, length := range arrays[0].Shape {
		if length == 1 {
			continue // its strides mean nothing
		}
		last, joins := len(shape)-1, true
		for i, a := range arrays {
			joins = joins && strides[i][last] == length*a.Strides[axis]
		}
		if !joins && shape[last] != 1 {
			shape, last = append(shape, 1), last+1
		}
		shape[last] *= length
		for i, a := range arrays {
			strides[i] = append(strides[i][:last], a.Strides[axis])
		}
	}
	return shape, strides
}

// run is one array's part in a stretch of the walk.
type run struct {
	data          []float32
	start, stride int
}

func (r run) at(k int) *float32 { return &r.data[r.start+k*r.stride] }

// runs yields the length of each stretch, and every array's part in it.
func runs(arrays ...array) iter.Seq2[int, []run] {
	return func(yield func(int, []run) bool) {
		shape, strides := merge(arrays)
		inner, parts := len(shape)-1, make([]run, len(arrays))
		for _, index := range naive.Indices(shape[:inner]) {
			for i, a := range arrays {
				parts[i] = run{a.Data, naive.Position(index, strides[i], a.Offset), strides[i][inner]}
			}
			if shape[inner] == 0 || !yield(shape[inner], parts) {
				return
			}
		}
	}
}

func addReLURuns(dst array, in ...array) {
	for n, r := range runs(dst, in[0], in[1]) {
		for k := range n {
			*r[0].at(k) = addReLU(*r[1].at(k), *r[2].at(k))
		}
	}
}

func sumRuns(dst, src array, axes []int) {
	zero(dst)
	for n, r := range runs(spread(dst, src, axes), src) {
		for k := range n {
			*r[0].at(k) += *r[1].at(k)
		}
	}
}
