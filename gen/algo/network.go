package algo

import (
	"math/bits"
	"slices"

	"github.com/ndarray/ndarray/gen/vec"
)

// NetworkBytes is the most that one network sorts. Package raw has it too.
const NetworkBytes = 1 << 10

// A network is Batcher's bitonic sort on a power of two of vectors, its rows.
//
// The low bits of an element's rank are compared most often, so they select its
// row, where a comparison needs no shuffle. At the end they trade places with the
// bits that select its lane.
type network struct {
	height, width int // bits that select a row, and a lane
}

// A stage works on each pair of rows whose numbers differ by the bits of flip, the
// lower first. If there are no such bits, it gets each row twice, and y is unused.
type stage struct {
	flip int
	run  func(x, y Vec) (Vec, Vec)
}

// sortRows sorts each row at Ptr[0], of 2^height vectors, in place. Those that
// do not fit in registers wait in NetworkBytes of scratch at Ptr[1].
func sortRows(b *vec.Builder, t vec.Type, height int) {
	lanes := b.Width() / t.Size
	if b.Width()<<height > NetworkBytes || lanes < 4 {
		vec.Unsupported("too many rows or too few lanes")
	}
	n, block := network{height, bits.Len(uint(lanes)) - 1}, b.Block()
	scratch, passes := block.Ptr(1), inPasses(n.stages(), b.Registers()/2)
	block.EachRow(1, func(at []Int) {
		places := slices.Concat(at, slices.Repeat([]Int{scratch}, len(passes)-1), at)
		for nth, p := range passes {
			p.run(1<<height,
				func(r int) Vec { return places[nth].At(n.place(r)*b.Width()).Load(t, lanes) },
				func(r int, x Vec) { places[nth+1].At(n.place(r) * b.Width()).Store(x) })
		}
	})
}

func (n network) stages() (stages []stage) {
	for top := range n.height + n.width {
		stages = append(stages, n.compare(top, 2<<top-1))
		for bit := top - 1; bit >= 0; bit-- {
			stages = append(stages, n.compare(bit, 1<<bit))
		}
	}
	for bit := range min(n.height, n.width) {
		stages = append(stages, trade(bit))
	}
	return stages
}

// place returns where a row belongs once its bits have been traded.
func (n network) place(row int) int {
	traded := min(n.height, n.width)
	return row&(1<<traded-1)<<(n.height-traded) | row>>traded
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
func (n network) compare(top, flip int) stage {
	if top < n.height {
		return stage{flip, Vec.MinMax}
	}
	laneFlip := 0
	for bit := n.height; bit <= top; bit++ {
		laneFlip |= flip >> bit & 1 << n.laneBit(bit)
	}
	return stage{flip & (1<<n.height - 1), func(x, y Vec) (Vec, Vec) {
		x, y = x.Order(swapLanes(y, laneFlip), lanesWith(n.laneBit(top)))
		return x, swapLanes(y, laneFlip)
	}}
}

// trade exchanges a bit of the row number with the same bit of the lane number.
func trade(bit int) stage {
	return stage{1 << bit, func(x, y Vec) (Vec, Vec) {
		return x.Blend(swapLanes(y, 1<<bit), lanesWith(bit)), swapLanes(x, 1<<bit).Blend(y, lanesWith(bit))
	}}
}

func lanesWith(bit int) func(lane int) bool { return func(lane int) bool { return lane>>bit&1 != 0 } }

func swapLanes(x Vec, flip int) Vec {
	if flip == 0 {
		return x
	}
	return x.Rearrange(func(i int) int { return i ^ flip })
}

// A pass is some stages that keep rows within groups, each of which fits in registers.
type pass struct {
	stages []stage
	reach  []int // the bits by which the rows of a group differ from its first
}

// inPasses cuts stages into passes whose groups have at most that many rows.
func inPasses(stages []stage, most int) []pass {
	passes := []pass{{reach: []int{0}}}
	for _, s := range stages {
		if last := passes[len(passes)-1]; len(last.reach) == most && !slices.Contains(last.reach, s.flip) {
			passes = append(passes, pass{reach: []int{0}})
		}
		p := &passes[len(passes)-1]
		if p.stages = append(p.stages, s); !slices.Contains(p.reach, s.flip) {
			for _, r := range p.reach {
				p.reach = append(p.reach, r^s.flip)
			}
		}
	}
	return passes
}

func (p pass) run(count int, load func(row int) Vec, store func(row int, x Vec)) {
	rows := map[int]Vec{}
	for first := range count {
		if _, done := rows[first]; done {
			continue
		}
		var group []int
		for _, r := range p.reach {
			group, rows[first^r] = append(group, first^r), load(first^r)
		}
		for _, s := range p.stages {
			for _, r := range group {
				if partner := r ^ s.flip; partner >= r {
					x, y := s.run(rows[r], rows[partner])
					rows[partner], rows[r] = y, x
				}
			}
		}
		for _, r := range group {
			store(r, rows[r])
		}
	}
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
				x, y := low.At(at).Load(t, lanes).MinMax(high.At(at).Load(t, lanes))
				low.At(at).Store(x)
				high.At(at).Store(y)
			}
			advanceAll([]Int{low, high}, cacheLine)
		})
		pairs.Inc(N(16))
	})
}
