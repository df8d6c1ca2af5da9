package view_test

import (
	"errors"
	"fmt"

	"github.com/ndarray/ndarray/nd/view"
)

func ExampleLayout_Slice() {
	image, _ := view.RowMajor(480, 640, 3)
	mirroredGreen, _ := image.Slice(view.All(), view.All().Backward(1), view.Index(1))
	fmt.Println(mirroredGreen)
	// Output: shape (480, 640) strides (1920, -3) offset 1918
}

func ExampleLayout_Reshape() {
	matrix, _ := view.RowMajor(4, 6)
	left, _ := matrix.View(":, :4")
	fmt.Println(left.Reshape(4, 2, -1))

	_, err := left.Reshape(16)
	fmt.Println(errors.Is(err, view.ErrNeedsCopy))
	// Output:
	// shape (4, 2, 2) strides (6, 2, 1) offset 0 <nil>
	// true
}

func ExampleLayout_Windows() {
	signal, _ := view.RowMajor(10)
	windows, _ := signal.Windows(3, 0)
	apart, _ := windows.View("::3")
	fmt.Println(windows.Shape(), windows.MayOverlap())
	fmt.Println(apart.Shape(), apart.MayOverlap())
	// Output:
	// (8, 3) true
	// (3, 3) false
}

func ExampleParse() {
	specs, _ := view.Parse("1:-1, ::-2, None, ..., 3")
	fmt.Println(view.Shape{10, 5, 7, 4}.Slice(specs...))
	// Output: (8, 3, 1, 7) <nil>
}

func ExampleBroadcastShapes() {
	fmt.Println(view.BroadcastShapes(view.Shape{5, 1, 3}, view.Shape{4, 1}))
	// Output: (5, 4, 3) <nil>
}
