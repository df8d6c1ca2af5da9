package nd

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// BroadcastArrays returns views of arrays, all of the shape that they broadcast to.
func BroadcastArrays[T any](arrays ...Array[T]) []Array[T] {
	return broadcastArrays("nd.BroadcastArrays", slices.Clone(arrays))
}

func broadcastArrays[T any](op string, arrays []Array[T]) []Array[T] {
	var shape strided.Layout
	setBroadcastOf(op, &shape, arrays)
	for i, a := range arrays {
		arrays[i] = a.BroadcastTo(shape.Dims()...)
	}
	return arrays
}

// setBroadcast makes out the dense layout of the shape that operands broadcast to.
func setBroadcast(op string, out *strided.Layout, operands ...*strided.Layout) {
	var shapes [raw.MaxOperands][]int
	for i, l := range operands {
		shapes[i] = l.Dims()
	}
	check(op, out.SetBroadcast(shapes[:len(operands)]...))
}

// setBroadcastOf is setBroadcast for any number of arrays.
func setBroadcastOf[T any](op string, out *strided.Layout, arrays []Array[T]) {
	out.SetDense(nil)
	for i := range arrays {
		sofar := *out
		setBroadcast(op, out, &sofar, &arrays[i].layout)
	}
}
