package nd_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/view"
)

func ExampleFromSlice() {
	a, err := nd.FromSlice([]float32{1, 2.5, 3, 4, 5, 6}, 2, -1)
	fmt.Println(a, err)
	_, err = nd.FromSlice([]float32{1, 2, 3}, 2, 2)
	fmt.Println(err)
	// Output:
	// [[1.  2.5 3. ]
	//  [4.  5.  6. ]] <nil>
	// nd.FromSlice: cannot arrange 3 elements in shape (2, 2)
}

func ExampleFromLayout() {
	columnMajor := nd.Must(view.NewLayout([]int{2, 2}, []int{1, 2}, 0))
	fmt.Println(nd.Must(nd.FromLayout([]int{1, 2, 3, 4}, columnMajor)).ToRows())
	// Output: [[1 3] [2 4]]
}

func ExampleFromRows() {
	fmt.Printf("%+v\n", nd.Must(nd.FromRows([][]string{{"a", "b"}, {"c", "d"}})))
	// Output:
	// [["a" "b"]
	//  ["c" "d"]] shape=(2, 2) type=string
}

func ExampleFromFunc() {
	fmt.Println(nd.FromFunc(func(i []int) int { return 10*i[0] + i[1] }, 2, 3))
	// Output:
	// [[ 0  1  2]
	//  [10 11 12]]
}

func ExampleZeros() {
	fmt.Println(nd.Zeros[int](3), nd.Ones[float64](2), nd.Full(true, 2), nd.Eye[int](2).ToRows())
	// Output: [0 0 0] [1. 1.] [true true] [[1 0] [0 1]]
}

func ExampleArange() {
	fmt.Println(nd.Arange(5, 0, -2), nd.Arange(0, 1, 0.25))
	// Output: [5 3 1] [0.   0.25 0.5  0.75]
}

func ExampleLinspace() {
	fmt.Println(nd.Linspace(0.0, 1, 3))
	// Output: [0.  0.5 1. ]
}

func ExampleTry() {
	err := nd.Try(func() { nd.Zeros[int](2, 3).At(2, 0) })
	fmt.Println(errors.Is(err, nd.ErrIndex), err)
	// Output: true nd.Array.At: index (2, 0) is out of range for shape (2, 3)
}

func ExampleArray_Slice() {
	a := nd.Arange(0, 12, 1).Reshape(3, 4)
	fmt.Println(a.Slice(view.Index(-1), view.All().Backward(2)))
	// Output: [11  9]
}

func ExampleArray_View() {
	a := nd.Zeros[int](2, 4)
	a.View("1, ::2").Fill(7)
	fmt.Println(a)
	// Output:
	// [[0 0 0 0]
	//  [7 0 7 0]]
}

func ExampleArray_Permute() {
	image := nd.Zeros[uint8](480, 640, 3)
	fmt.Println(image.Permute(2, 0, 1).Shape())
	// Output: (3, 480, 640)
}

func ExampleArray_Reshape() {
	a := nd.Arange(0, 6, 1).Reshape(2, -1)
	flat := a.T().Reshape(-1) // no strides give this order, so it is a copy
	fmt.Println(flat, flat.ReadOnly(), a.Reshape(-1).ReadOnly())
	// Output: [0 3 1 4 2 5] true false
}

func ExampleArray_Windows() {
	fmt.Println(nd.Of(1, 2, 3, 4).Windows(3, 0))
	// Output:
	// [[1 2 3]
	//  [2 3 4]]
}

func ExampleArray_All() {
	for index, v := range nd.Of(7, 8).Unsqueeze(0).All() {
		fmt.Println(index, v)
	}
	// Output:
	// [0 0] 7
	// [0 1] 8
}

func ExampleArray_Pointers() {
	a := nd.Of(1, 2, 3, 4)
	for p := range a.View("::2").Pointers() {
		*p *= 10
	}
	fmt.Println(a)
	// Output: [10  2 30  4]
}

func ExampleArray_Lanes() {
	for column := range nd.Arange(0, 6, 1).Reshape(3, 2).Lanes(0) {
		fmt.Println(column)
	}
	// Output:
	// [0 2 4]
	// [1 3 5]
}

func ExampleArray_Format() {
	fmt.Printf("%.2f %02x\n", nd.Of(1.0/3, 10), nd.Of[uint8](10, 255))
	fmt.Println(nd.Arange(0, 2000, 1))
	// Output:
	// [ 0.33 10.00] [0a ff]
	// [   0    1    2 ... 1997 1998 1999]
}

func ExampleZip() {
	for n, unit := range nd.Zip(nd.Of(1, 2), nd.Scalar("kg")) {
		fmt.Println(n, unit)
	}
	// Output:
	// 1 kg
	// 2 kg
}

func ExampleMap2() {
	fmt.Println(nd.Map2(nd.Scalar("ab"), nd.Of(1, 2), strings.Repeat))
	// Output: [  "ab" "abab"]
}
