package order

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Many short lanes are sorted abreast, as the columns of a table. A network then
// compares whole rows, which needs no shuffles and no padding to a power of two.

const mostAbreast = 48 // keys in such a lane

// exchanges returns the pairs of positions that Batcher's merge exchange orders,
// in turn, to sort n keys (Knuth's algorithm 5.2.2M).
func exchanges(pairs [][2]int, n int) [][2]int {
	top := 1 << bits.Len(uint(n-1)) / 2
	for p := top; p > 0; p /= 2 {
		for q, r, d := top, 0, p; d > 0; q, r, d = q/2, p, q-p {
			for i := range n - d {
				if i&p == r {
					pairs = append(pairs, [2]int{i, i + d})
				}
			}
		}
	}
	return pairs
}

// A network is the exchanges for lanes of one length, kept from call to call.
type network struct {
	length int
	pairs  [][2]int
}

func (n *network) plan(length int) {
	if length <= mostAbreast && length != n.length {
		*n = network{length, exchanges(n.pairs[:0], length)}
	}
}

// sortAbreast returns a table of width columns, or nil if the lanes are too long or few.
// The first count are the lanes' sorted keys, and the rest is stale padding.
func (j *job[K]) sortAbreast(w *worker[K], count int, src raw.Rows) (keys []K, width int) {
	perLine := mem.CacheLine / mem.SizeOf[K]()
	if j.length < 2 || j.length > mostAbreast || count < perLine/2 {
		return nil, 0
	}
	width = strided.RoundUp(count, perLine)
	keys = scratch[K](&w.memory, j.length*width)
	elements := j.elementsFor(w, keys)
	w.in.Copy(src.Size, elements.First, src.First,
		move.Axis{Len: j.length, Dst: width * src.Size, Src: src.Size}, move.Axis{Len: count, Dst: src.Size, Src: src.Step})
	j.encode(1, len(keys), rowsOf(keys, 0), elements)
	b := raw.Block{Rows: len(j.abreast.pairs), Cols: width}
	b.Ptr[0], b.Step[0], b.Ptr[1] = raw.Start(keys), width*mem.SizeOf[K](), raw.Start(j.abreast.pairs)
	loops.Exchange.For(dtype.Of[K]()).Run(&b)
	return keys, width
}

// deliverAbreast writes such a table to count lanes.
func (j *job[K]) deliverAbreast(w *worker[K], count int, dst raw.Rows, keys []K, width int) {
	elements := j.elementsFor(w, keys)
	j.decode(1, len(keys), elements, rowsOf(keys, 0))
	w.out.Copy(dst.Size, dst.First, elements.First,
		move.Axis{Len: count, Dst: dst.Step, Src: dst.Size}, move.Axis{Len: j.length, Dst: dst.Size, Src: width * dst.Size})
}

// elementsFor returns room for as many elements as keys: their own, unless elements are narrower.
func (j *job[K]) elementsFor(w *worker[K], keys []K) raw.Rows {
	if j.widen == nil {
		return rowsOf(keys, 0)
	}
	return raw.Rows{First: raw.Start(scratch[K](&w.spare, len(keys))), Size: j.t.Size()}
}
