package order

import (
	"cmp"
	"math/bits"
	"sort"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A Table is an ascending array of one axis, with NaN last, of any real type
// but the half floats.
type Table struct {
	first        raw.Pointer
	step, length int
	t            dtype.DType
	question     Question
}

// A Question is what a search wants to know of each value.
type Question int

// The questions. The answers are ints, except that of Member.
const (
	Below  Question = iota // how many entries are less
	AtMost                 // how many are less or equal
	Member                 // whether one is equal, as a bool
)

// NewTable returns the table that asks a question of sorted, which is not empty.
func NewTable(sorted engine.Operand, t dtype.DType, q Question) Table {
	l := sorted.Layout()
	return Table{sorted.First(), l.Strides()[0] * t.Size(), l.Size(), t, q}
}

var tables mem.Pool[Table]

// Search writes the answer for each of values, which are not empty, to dst.
func (t Table) Search(dst, values engine.Operand) {
	shared := tables.Get()
	*shared = t
	sweep := engine.NewSweep(&dst, []engine.Operand{values}, t.Cost())
	sweep.Run(shared, 1)
	sweep.Release()
	*shared = Table{}
	tables.Put(shared)
}

// Cost returns that of one search; see parallel.Grain.
func (t *Table) Cost() int { return 16 * bits.Len(uint(t.length)) }

// Visit answers for a tile.
func (t *Table) Visit(tile *engine.Tile) { t.Answer(tile.Ptr[0], tile.Ptr[1], tile.Len) }

// Answer writes the answers for n adjacent values, which it may overwrite.
func (t *Table) Answer(dst, values raw.Pointer, n int) { searches[t.t](t, dst, values, n) }

var searches = [...]func(t *Table, dst, values raw.Pointer, n int){
	dtype.TypeInt8: search[int8], dtype.TypeInt16: search[int16], dtype.TypeInt32: search[int32], dtype.TypeInt64: search[int64],
	dtype.TypeUint8: search[uint8], dtype.TypeUint16: search[uint16], dtype.TypeUint32: search[uint32], dtype.TypeUint64: search[uint64],
	dtype.TypeBool: search[uint8], dtype.TypeFloat32: search[float32], dtype.TypeFloat64: search[float64],
}

// search bisects for a group of values in step, without branches, so that their
// loads are in flight together.
func search[T cmp.Ordered](t *Table, dst, first raw.Pointer, n int) {
	const group = 32
	entries, step := t.first, t.step
	for from := 0; from < n; from += group {
		values := raw.Slice[T](first, n)[from:min(from+group, n)]
		var room [group]int
		counts := room[:len(values)]
		for left := t.length; left > 0; left /= 2 {
			half := left - left/2
			probe := entries.Add((half - 1) * step)
			if t.question == AtMost {
				for i, v := range values {
					counts[i] += half & -loops.OneIf(*raw.As[T](probe.Add(counts[i] * step)) <= v)
				}
			} else {
				for i, v := range values {
					counts[i] += half & -loops.OneIf(*raw.As[T](probe.Add(counts[i] * step)) < v)
				}
			}
		}
		if t.question == Member {
			for i, v := range values {
				raw.Slice[bool](dst, n)[from+i] = *raw.As[T](entries.Add(min(counts[i], t.length-1) * step)) == v
			}
			continue
		}
		for i, v := range values {
			if v != v {
				counts[i] = placeOfNaN[T](t)
			}
		}
		copy(raw.Slice[int](dst, n)[from:], counts)
	}
}

func placeOfNaN[T cmp.Ordered](t *Table) int {
	return sort.Search(t.length, func(i int) bool {
		entry := *raw.As[T](t.first.Add(i * t.step))
		return entry != entry && t.question == Below
	})
}
