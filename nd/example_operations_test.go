package nd_test

import (
	"errors"
	"fmt"
	"math"

	"github.com/ndarray/ndarray/nd"
)

func ExampleAdd() {
	column, row := nd.Of(10, 20).Unsqueeze(1), nd.Of(1, 2, 3)
	fmt.Println(nd.Add(column, row))
	// Output:
	// [[11 12 13]
	//  [21 22 23]]
}

func ExampleAddInto() {
	a := nd.Arange(0, 4, 1)
	nd.AddInto(a, a, a.Flip()) // as if the inputs had been copied first
	fmt.Println(a)
	// Output: [3 3 3 3]
}

func ExampleSum() {
	a := nd.Arange(0, 6, 1).Reshape(2, 3)
	fmt.Println(nd.Sum(a), nd.Sum(a, 0), nd.Sum(a, -1))
	// Output: 15 [3 5 7] [ 3 12]
}

func ExampleSumAs() {
	fmt.Println(nd.SumAs[int](nd.Of[uint8](200, 200)), nd.SumAs[int](nd.Of(true, false, true)))
	// Output: 400 2
}

func ExampleReduce() {
	words := nd.Must(nd.FromSlice([]string{"a", "b", "c", "d"}, 2, 2))
	fmt.Println(nd.Reduce(words, "", func(text, word string) string { return text + word }, 0).ToSlice())
	// Output: [ac bd]
}

func ExampleCast() {
	fmt.Println(nd.Cast[uint8](nd.Of(-1.5, 7.9, 300, math.NaN())))
	// Output: [  0   7 255   0]
}

func ExampleConvert() {
	var loaded nd.AnyArray = nd.Of[int16](1, 2)
	fmt.Println(nd.Convert[float32](loaded))
	_, err := nd.Convert[float32](nd.Of(1i))
	fmt.Println(errors.Is(err, nd.ErrDType))
	// Output:
	// [1. 2.] <nil>
	// true
}

func ExampleAllClose() {
	a := nd.Of(1, 1e6)
	fmt.Println(nd.AllClose(a, nd.Of(1, 1e6+1), 1e-5, 1e-8), nd.AllClose(a, nd.Of(2, 1e6), 1e-5, 1e-8))
	// Output: true false
}

func ExampleComplex() {
	z := nd.Complex[complex128](nd.Of(3.0, 0), nd.Of(4.0, 2))
	fmt.Println(z.ToSlice(), nd.Magnitude[float64](z))
	// Output: [(3+4i) (0+2i)] [5. 2.]
}

func ExampleWhere() {
	a := nd.Of(-2, 5, -1)
	fmt.Println(nd.Where(nd.LessScalar(a, 0), nd.Scalar(0), a))
	// Output: [0 5 0]
}

func ExampleTake() {
	fmt.Println(nd.Take(nd.Arange(0, 6, 1).Reshape(2, 3), nd.Of(-1, 0), 1))
	// Output:
	// [[2 0]
	//  [5 3]]
}

func ExampleGather() {
	rows, cols := nd.Of(0, 1), nd.Of(2, 0)
	fmt.Println(nd.Gather(nd.Arange(0, 6, 1).Reshape(2, 3), rows, cols))
	// Output: [2 3]
}

func ExampleScatter() {
	a, rows, cols := nd.Zeros[int](2, 3), nd.Of(0, 1), nd.Of(2, 0)
	nd.Scatter(a, nd.Of(7, 8), rows, cols)
	fmt.Println(a.ToRows())
	// Output: [[0 0 7] [8 0 0]]
}

func ExampleScatterAdd() {
	totals := nd.Zeros[int](3)
	nd.ScatterAdd(totals, nd.Of(2, 0, 2), nd.Of(1, 5, 3), 0)
	fmt.Println(totals)
	// Output: [5 0 4]
}

func ExampleSetMask() {
	a := nd.Arange(0, 6, 1)
	odd := nd.EqualScalar(nd.ModScalar(a, 2), 1)
	nd.SetMask(a, odd, nd.Negative(nd.Mask(a, odd)))
	fmt.Println(a)
	// Output: [ 0 -1  2 -3  4 -5]
}

func ExampleConcat() {
	a := nd.Of(1, 2)
	fmt.Println(nd.Concat(0, a, a.Flip()), nd.Stack(0, a, a, a).Shape())
	// Output: [1 2 2 1] (3, 2)
}

func ExampleSplit() {
	a := nd.Arange(0, 6, 1)
	fmt.Println(nd.Split(a, 3, 0), nd.SplitAt(a, []int{1, -1}, 0), nd.Unstack(a.Reshape(2, 3), 1))
	// Output: [[0 1] [2 3] [4 5]] [[0] [1 2 3 4] [5]] [[0 3] [1 4] [2 5]]
}

func ExampleRepeat() {
	a := nd.Of(1, 2)
	fmt.Println(nd.Repeat(a, 2, 0), nd.Tile(a, 2), nd.RepeatEach(a, nd.Of(3, 1), 0))
	// Output: [1 1 2 2] [1 2 1 2] [1 1 1 2]
}

func ExamplePad() {
	a := nd.Of(1, 2, 3)
	fmt.Println(nd.Pad(a, nd.PadReflect, [2]int{2, 1}), nd.PadConstant(a, 9, [2]int{0, 2}))
	// Output: [3 2 1 2 3 2] [1 2 3 9 9]
}

func ExampleMeshgrid() {
	x, y := nd.Of(1, 2, 3), nd.Of(10, 20)
	grids := nd.Meshgrid(x, y)
	fmt.Println(nd.Add(grids[0], grids[1]))
	fmt.Println(nd.MeshgridIJ(x, y)[0].ToRows(), nd.BroadcastArrays(x, y.Unsqueeze(1))[1].ToRows())
	// Output:
	// [[11 12 13]
	//  [21 22 23]]
	// [[1 1] [2 2] [3 3]] [[10 10 10] [20 20 20]]
}

func ExampleArray_MoveAxis() {
	image := nd.Zeros[uint8](480, 640, 3)
	fmt.Println(image.MoveAxis(-1, 0).Shape(), image.MoveAxis(0, 2).Shape())
	// Output: (3, 480, 640) (640, 3, 480)
}

func ExampleSort() {
	a := nd.Of(3, math.NaN(), 1, 2)
	fmt.Println(nd.Sort(a, 0).ToSlice(), nd.ArgSort(a, 0))
	// Output: [1 2 3 NaN] [2 3 0 1]
}

func ExampleTopK() {
	fmt.Println(nd.TopK(nd.Of(4, 9, 1, 9, 7), 3, 0))
	// Output: [9 9 7] [1 3 4]
}

func ExampleMedian() {
	a := nd.Of(9.0, 1, 2, 4)
	fmt.Println(nd.Median(a).Item(), nd.Quantile(a, 0.25).Item())
	// Output: 3 1.75
}

func ExampleUniqueCounts() {
	fmt.Println(nd.UniqueCounts(nd.Of(5, 2, 5, 5)))
	// Output: [2 5] [1 3]
}

func ExampleHistogram() {
	fmt.Println(nd.Histogram(nd.Of(0.1, 0.2, 0.7, 1, 3), nd.Linspace(0.0, 1, 3)))
	// Output: [2 2]
}

func ExampleMatMul() {
	a := nd.Arange(0, 6, 1).Reshape(2, 3)
	fmt.Println(nd.MatMul(a, a.T()))
	fmt.Println(nd.MatMul(a, nd.Of(1, 0, -1)), nd.Trace(a), nd.Outer(nd.Of(1, 2), nd.Of(3, 4)).ToRows())
	// Output:
	// [[ 5 14]
	//  [14 50]]
	// [-2 -2] 4 [[3 4] [6 8]]
}

func ExampleTensorDot() {
	a := nd.Arange(0, 24, 1).Reshape(2, 3, 4)
	fmt.Println(nd.TensorDot(a, a.T(), []int{1, -1}, []int{1, 0}).ToRows())
	// Output: [[506 1298] [1298 3818]]
}

func ExampleEinsum() {
	stack := nd.Arange(0, 8, 1).Reshape(2, 2, 2)
	fmt.Println(nd.Einsum("...ii", stack), nd.Einsum("b...,b->...", stack, nd.Of(1, 10)).ToRows())
	fmt.Println(nd.Einsum("ji,j", stack.View("0"), nd.Of(1)), nd.Einsum("ba", stack.View("0")).ToRows())
	// Output:
	// [ 3 11] [[40 51] [62 73]]
	// [2 4] [[0 2] [1 3]]
}
