package loops

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// laneLeaf is the most elements that a plain fold combines in order. Longer
// lanes are halved, which makes sums pairwise.
const laneLeaf = 8

// A lane is the elements that a plain fold makes one result from: a row or a
// column of each input, and one place in each plane of parameters.
type lane struct {
	start [raw.MaxOperands - 1]raw.Pointer
	step  [raw.MaxOperands - 1]int
	first int // the position of the first element
}

func laneAt[T any](l *lane, operand, i int) T {
	return *raw.As[T](l.start[operand].Add(i * l.step[operand]))
}

func across[T, S any](b *raw.Block, inputs int, fold func(l *lane, from, to int) S) {
	size := mem.SizeOf[T]()
	foldLanes(b, inputs, size, b.Rows, b.Cols, [...]int{b.Step[1], b.Step[2]}, [...]int{size, size}, fold)
}

func down[T, S any](b *raw.Block, inputs int, fold func(l *lane, from, to int) S) {
	size := mem.SizeOf[T]()
	foldLanes(b, inputs, size, b.Cols, b.Rows, [...]int{size, size}, [...]int{b.Step[1], b.Step[2]}, fold)
}

func foldLanes[S any](b *raw.Block, inputs, size, lanes, length int, between, along [2]int, fold func(l *lane, from, to int) S) {
	l := lane{first: b.Aux[1]}
	copy(l.step[:], along[:inputs])
	results := raw.Slice[S](b.Ptr[0], lanes)
	for n := range results {
		for k, start := range b.Ptr[1:] {
			if k < inputs {
				l.start[k] = start.Add(n * between[k])
			} else if start != (raw.Pointer{}) {
				l.start[k] = start.Add(n * size)
			}
		}
		results[n] = fold(raw.Borrow(&l), 0, length)
	}
}

// momentsLane makes the three results of Moments in gen/algo, in two passes.
func momentsLane[T, S float](l *lane, from, to int) S {
	shift, sum, count := raw.As[S](l.start[1]), raw.As[S](l.start[2]), S(to-from)
	*shift = S(laneAt[T](l, 0, from))
	distances, _ := powersLane[T](l, *shift, from, to)
	*shift += distances / count
	var squares S
	if *sum, squares = powersLane[T](l, *shift, from, to); squares*0 != 0 {
		overflow := S(math.Inf(1))
		for i := from; i < to; i++ {
			overflow += S(laneAt[T](l, 0, i)) * 0 // NaN if any element is not finite
		}
		return overflow
	}
	return max(squares-*sum*(*sum/count), 0)
}

// powersLane adds the distances from shift, and their squares.
func powersLane[T, S float](l *lane, shift S, from, to int) (sum, squares S) {
	if to-from > laneLeaf {
		sum, squares = powersLane[T](l, shift, from, (from+to)/2)
		laterSum, laterSquares := powersLane[T](l, shift, (from+to)/2, to)
		return sum + laterSum, squares + laterSquares
	}
	for i := from; i < to; i++ {
		d := S(laneAt[T](l, 0, i)) - shift
		sum, squares = sum+d, squares+d*d
	}
	return sum, squares
}
