package loops

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// laneLeaf is the most elements that a plain fold combines in order. Longer
// lanes are halved, which makes sums pairwise.
const laneLeaf = 8

// A lane is the elements that a plain fold makes one result from: a row or a
// column of each input, and the parameters, which stand still.
type lane struct {
	start  [raw.MaxOperands - 1]raw.Pointer
	step   [raw.MaxOperands - 1]int
	first  int // the position of the first element
	length int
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
	l := lane{first: b.Aux[1], length: length}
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

// FirstAcross is the fold that takes the first element of each row.
func FirstAcross[T any](b *raw.Block) {
	results := raw.Slice[T](b.Ptr[0], b.Rows)
	for r := range results {
		results[r] = *raw.As[T](b.Ptr[1].Add(r * b.Step[1]))
	}
}

// FirstDown is the fold that takes the first element of each column.
func FirstDown[T any](b *raw.Block) { copy(raw.Row[T](b, 0, 0), raw.Row[T](b, 1, 0)) }
