package iter_test

import (
	"fmt"
	"sync"

	"github.com/ndarray/ndarray/nd/iter"
	"github.com/ndarray/ndarray/nd/view"
)

// Copy the transpose of a matrix.
func ExampleNew() {
	src, dst := []string{"a", "b", "c", "d", "e", "f"}, make([]string, 6)
	matrix, _ := view.RowMajor(2, 3)
	from, _ := matrix.T()
	to, _ := view.RowMajor(3, 2)

	it, _ := iter.New(to, from)
	strides := it.InnerStrides()
	for it.Next() {
		at := it.Offsets()
		for i := range it.InnerSize() {
			dst[at[0]+i*strides[0]] = src[at[1]+i*strides[1]]
		}
	}
	fmt.Println(dst)
	// Output: [a d b e c f]
}

func ExampleIter_Split() {
	data := []int{1, 2, 3, 4, 5, 6, 7}
	l, _ := view.RowMajor(len(data))
	it, _ := iter.NewUnordered(l)

	var group sync.WaitGroup
	for _, part := range it.Split(3) {
		group.Go(func() {
			stride := part.InnerStrides()[0]
			for part.Next() {
				for i := range part.InnerSize() {
					data[part.Offsets()[0]+i*stride] *= 10
				}
			}
		})
	}
	group.Wait()
	fmt.Println(data)
	// Output: [10 20 30 40 50 60 70]
}

func ExampleCursor() {
	l, _ := view.NewLayout([]int{2, 2}, []int{10, -1}, 1)
	for c := iter.NewCursor(l); c.Next(); {
		fmt.Println(c.Index(), c.Offset())
	}
	// Output:
	// [0 0] 1
	// [0 1] 0
	// [1 0] 11
	// [1 1] 10
}
