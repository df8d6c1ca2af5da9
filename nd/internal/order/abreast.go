package order

import (
	"math/bits"
	"slices"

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

// sortColumns sorts each column of a table.
func sortColumns[K key](n *network, table []K, width int) {
	b := raw.Block{Rows: len(n.pairs), Cols: width}
	b.Ptr[0], b.Step[0], b.Ptr[1] = raw.Start(table), width*mem.SizeOf[K](), raw.Start(n.pairs)
	loops.Exchange.For(dtype.Of[K]()).Run(&b)
}

// tableWidth returns the columns that hold count lanes, in whole cache lines.
func tableWidth[K key](count int) int { return strided.RoundUp(count, mem.CacheLine/mem.SizeOf[K]()) }

// suitsAbreast reports whether count lanes are short enough, and fill half a cache line.
func (j *job[K]) suitsAbreast(count int) bool {
	return j.length >= 2 && j.length <= mostAbreast && 2*count*mem.SizeOf[K]() >= mem.CacheLine
}

// sortAbreast returns a table of width columns, or nil if the lanes are too long or few.
// The first count are the lanes' sorted keys, and the rest is stale padding.
func (j *job[K]) sortAbreast(w *worker[K], count int, src raw.Rows) (keys []K, width int) {
	if !j.suitsAbreast(count) {
		return nil, 0
	}
	width = tableWidth[K](count)
	keys = scratch[K](&w.memory, j.length*width)
	elements := j.elementsFor(w, keys)
	w.in.Copy(src.Size, elements.First, src.First,
		move.Axis{Len: j.length, Dst: width * src.Size, Src: src.Size}, move.Axis{Len: count, Dst: src.Size, Src: src.Step})
	j.encode(1, len(keys), rowsOf(keys, 0), elements)
	sortColumns(&j.abreast, keys, width)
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

// rankAbreast is rankLane for count lanes of keys, one after another.
func (j *job[K]) rankAbreast(w *worker[K], count int, dst raw.Rows, keys []K) {
	using, length, width := anyKeys[K](j.length), j.length, tableWidth[int64](count)
	if using.dropped > 0 && !j.isFloat { // integers often differ only in their last bits
		using = pairingFor(slices.Min(keys), slices.Max(keys), length)
	}
	table := scratch[int64](&w.table, length*width)
	for i := range length {
		row := table[i*width:][:count]
		for lane := range row {
			row[lane] = using.pair(int64(keys[lane*length+i]), int64(i))
		}
	}
	sortColumns(&j.abreast, table, width)
	mask := using.positionMask()
	for lane := range count {
		out, own := raw.Slice[int](dst.At(lane), j.outputs), keys[lane*length:][:length]
		for i := range out {
			out[i] = int(table[i*width+lane] & mask)
		}
		if using.dropped > 0 && misordered(own, table[lane:], width, mask) {
			j.rankLane(w, out, own)
		}
	}
}

// misordered reports whether a column of pairs has two keys the wrong way round, for want of their dropped bits.
func misordered[K key](keys []K, column []int64, width int, mask int64) bool {
	for i := 1; i < len(keys); i++ {
		if keys[column[(i-1)*width]&mask] > keys[column[i*width]&mask] {
			return true
		}
	}
	return false
}
