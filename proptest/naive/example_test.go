package naive_test

import (
	"fmt"

	"github.com/ndarray/ndarray/proptest/naive"
)

func ExampleArray() {
	a := naive.Build([]int{2, 3}, func(index []int) int { return 10*index[0] + index[1] })
	fmt.Println(a.Permute(1, 0).Subscript("::-2"))
	// Output: {[2 2] [2 12 0 10]}
}
