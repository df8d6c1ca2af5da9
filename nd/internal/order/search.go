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
	answers      []int // if not nil, those for each integer from one below the least entry to one above the greatest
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
	return Table{first: sorted.First(), step: l.Strides()[0] * t.Size(), length: l.Size(), t: t, question: q}
}

var tables mem.Pool[Table]

// Search writes the answer for each of values, which are not empty, to dst.
func (t Table) Search(dst, values engine.Operand) {
	shared := tables.Get()
	*shared = t
	if tabulate := searches[t.t].tabulate; tabulate != nil {
		defer tabulate(shared, values.Layout().Size()).Return()
	}
	sweep := engine.NewSweep(&dst, []engine.Operand{values}, shared.Cost())
	sweep.Run(shared, 1)
	sweep.Release()
	*shared = Table{}
	tables.Put(shared)
}

// Cost returns that of one search; see parallel.Grain.
func (t *Table) Cost() int {
	if t.answers != nil {
		return 32
	}
	return 16 * bits.Len(uint(t.length))
}

// Visit answers for a tile.
func (t *Table) Visit(tile *engine.Tile) { t.Answer(tile.Ptr[0], tile.Ptr[1], tile.Len) }

// Answer writes the answers for n adjacent values, which it may overwrite.
func (t *Table) Answer(dst, values raw.Pointer, n int) {
	if t.answers != nil {
		searches[t.t].lookUp(t, dst, values, n)
	} else {
		searches[t.t].bisect(t, dst, values, n)
	}
}

var searches = [...]struct {
	bisect, lookUp func(t *Table, dst, values raw.Pointer, n int)
	tabulate       func(t *Table, values int) *mem.Loan
}{
	dtype.TypeBool:    {search[uint8], lookUp[uint8], tabulate[uint8]},
	dtype.TypeInt8:    {search[int8], lookUp[int8], tabulate[int8]},
	dtype.TypeInt16:   {search[int16], lookUp[int16], tabulate[int16]},
	dtype.TypeInt32:   {search[int32], lookUp[int32], tabulate[int32]},
	dtype.TypeInt64:   {search[int64], lookUp[int64], tabulate[int64]},
	dtype.TypeUint8:   {search[uint8], lookUp[uint8], tabulate[uint8]},
	dtype.TypeUint16:  {search[uint16], lookUp[uint16], tabulate[uint16]},
	dtype.TypeUint32:  {search[uint32], lookUp[uint32], tabulate[uint32]},
	dtype.TypeUint64:  {search[uint64], lookUp[uint64], tabulate[uint64]},
	dtype.TypeFloat32: {bisect: search[float32]},
	dtype.TypeFloat64: {bisect: search[float64]},
}

func entry[T any](t *Table, i int) T { return *raw.As[T](t.first.Add(i * t.step)) }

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
			narrow(counts, values, entries.Add((half-1)*step), step, half, t.question == AtMost)
		}
		if t.question == Member {
			for i, v := range values {
				raw.Slice[bool](dst, n)[from+i] = entry[T](t, min(counts[i], t.length-1)) == v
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

// narrow adds half to each count if the entry that many past probe comes before its
// value. It is a function of its own so that it all fits in registers.
//
//go:noinline
func narrow[T cmp.Ordered](counts []int, values []T, probe raw.Pointer, step, half int, orEqual bool) {
	counts = counts[:len(values)]
	if orEqual {
		for i, v := range values {
			counts[i] += half & -loops.OneIf(*raw.As[T](probe.Add(counts[i] * step)) <= v)
		}
		return
	}
	for i, v := range values {
		counts[i] += half & -loops.OneIf(*raw.As[T](probe.Add(counts[i] * step)) < v)
	}
}

func placeOfNaN[T cmp.Ordered](t *Table) int {
	return sort.Search(t.length, func(i int) bool {
		x := entry[T](t, i)
		return x != x && t.question == Below
	})
}
