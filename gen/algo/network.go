package algo

import (
	"math/bits"

	"github.com/ndarray/ndarray/gen/vec"
)

// A network is Batcher's bitonic sort on a power of two of registers.
//
// The low bits of an element's rank are compared most often, so they select its
// register, where a comparison needs no shuffle. At the end they trade places
// with the bits that select its lane.
type network struct {
	rows          []Vec
	height, width int    // bits that select a register, and a lane
	upper         []Mask // the lanes in which each bit of the lane number is set
}

// sortRows sorts each row at Ptr[0], of 2^height vectors, in place.
func sortRows(b *vec.Builder, t vec.Type, height int) {
	lanes := b.Width() / t.Size
	if 2<<height > b.Registers() || lanes < 4 {
		vec.Unsupported("too few registers or lanes")
	}
	n := network{rows: make([]Vec, 1<<height), height: height, width: bits.Len(uint(lanes)) - 1}
	for bit := range n.width {
		lane := b.Table(t, lanes, func(i int) uint64 { return uint64(i >> bit & 1) })
		n.upper = append(n.upper, lane.Equal(lane.Const(1)))
	}
	b.Block().EachRow(1, func(at []Int) {
		for r := range n.rows {
			n.rows[r] = at[0].At(r*b.Width()).Load(t, lanes)
		}
		for top := range n.height + n.width {
			n.compare(top, 2<<top-1)
			for bit := top - 1; bit >= 0; bit-- {
				n.compare(bit, 1<<bit)
			}
		}
		traded := min(n.height, n.width)
		for bit := range traded {
			n.trade(bit)
		}
		for r, x := range n.rows {
			nth := r&(1<<traded-1)<<(n.height-traded) | r>>traded
			at[0].At(nth * b.Width()).Store(x)
		}
	})
}

// exchange runs a network on each column at Ptr[0], whose rows are whole cache
// lines. Ptr[1] has Rows pairs of row numbers, of which the first gets the lesser keys.
func exchange(b *vec.Builder, t vec.Type, lanes int) {
	block := b.Block()
	table, step, pairs := block.Ptr(0), block.Step(0), block.Ptr(1)
	b.Repeat(block.Rows(), func() {
		low, high := table.Add(pairs.At(0).Int().Mul(step)), table.Add(pairs.At(8).Int().Mul(step))
		b.Chunks(block.Cols(), cacheLine/t.Size, func() {
			for at := 0; at < cacheLine; at += lanes * t.Size {
				x, y := low.At(at).Load(t, lanes), high.At(at).Load(t, lanes)
				low.At(at).Store(x.Min(y))
				high.At(at).Store(x.Max(y))
			}
			advanceAll([]Int{low, high}, cacheLine)
		})
		pairs.Inc(N(16))
	})
}

// laneBit returns the bit of the lane number that holds a high bit of the rank.
func (n network) laneBit(bit int) int {
	if bit < n.width {
		return bit
	}
	return bit - max(n.height, n.width)
}

// compare orders each element with the one whose rank differs by the bits of
// flip. The lesser goes to where the top bit is clear.
func (n network) compare(top, flip int) {
	laneFlip := 0
	for bit := n.height; bit <= top; bit++ {
		laneFlip |= flip >> bit & 1 << n.laneBit(bit)
	}
	for r, x := range n.rows {
		partner := r ^ flip&(len(n.rows)-1)
		if partner < r {
			continue
		}
		y := swapLanes(n.rows[partner], laneFlip)
		low, high := x.Min(y), x.Max(y)
		if laneFlip == 0 {
			n.rows[r], n.rows[partner] = low, high
			continue
		}
		upper := n.upper[n.laneBit(top)]
		if n.rows[r] = upper.Select(high, low); partner != r {
			n.rows[partner] = swapLanes(upper.Select(low, high), laneFlip)
		}
	}
}

// trade exchanges a bit of the register number with the same bit of the lane number.
func (n network) trade(bit int) {
	for r, x := range n.rows {
		if partner := r | 1<<bit; partner != r {
			y := n.rows[partner]
			n.rows[r], n.rows[partner] = n.upper[bit].Select(swapLanes(y, 1<<bit), x), n.upper[bit].Select(y, swapLanes(x, 1<<bit))
		}
	}
}

func swapLanes(x Vec, flip int) Vec {
	if flip == 0 {
		return x
	}
	return x.Rearrange(func(i int) int { return i ^ flip })
}
