package algo

import "github.com/ndarray/ndarray/gen/vec"

// alongRow is the bytes by which a fold going down always looks ahead, on top of Ahead.
const alongRow = 256

// down folds each column, in strips that are a vector or two wide.
func (g *folding) down() {
	b := g.b
	after := func(n int) {
		g.out.Inc(N(n * g.state.Size))
		advanceAll(g.starts, N(n*g.in.Size))
		advanceAll(g.paramsAt, N(n*g.paramType().Size))
	}
	left := g.block.Cols().Mul(N(g.perElement))
	// A vector is only part of a cache line, and rows that crowd one set would lose
	// the rest before its turn came.
	if b.Width() < cacheLine && b.Chains() > 1 {
		b.Chunks(left, 2*g.lanes, func() {
			g.foldStrip(vec.Whole(g.lanes), 2)
			after(2 * g.lanes)
		})
	}
	b.Sweep(left, g.lanes, 1, vec.Steps{Each: func(s vec.Span, _ int) { g.foldStrip(s, 1) }, After: after})
}

// foldStrip folds that many adjoining spans of every row.
func (g *folding) foldStrip(s vec.Span, spans int) {
	s.Prepare(g.in)
	strands := make([]*strand, spans)
	for nth := range strands {
		strands[nth] = &strand{}
		for _, p := range g.paramsAt {
			strands[nth].params = append(strands[nth].params, s.Load(p.At(nth*g.lanes*g.paramType().Size), g.paramType()).To(g.work))
		}
	}
	g.take(course{
		strands: strands, length: g.block.Rows,
		pass:   func() { g.goDown(s, strands) },
		store:  func(to Int, nth int, x Vec) { g.store(s, to.At(nth*g.lanes*g.state.Size), x) },
		sample: func() []Vec { return g.sampleColumns(s, spans) },
	})
}

func (g *folding) goDown(s vec.Span, strands []*strand) {
	at, ahead := copies(g.starts), g.block.Aux(Ahead).Int().Add(N(alongRow))
	rowSteps := make([]Int, len(at))
	for k := range rowSteps {
		rowSteps[k] = g.block.Step(1 + k)
	}
	for nth, strand := range strands {
		walk := at
		strand.load = func(i int) (x []Vec) {
			if i == 0 && nth < len(strands)-1 { // only the last moves on for good
				walk = copies(at)
			}
			for k, p := range walk {
				if i > 0 { // as late as can be, so that the load before can be part of its use
					p.Inc(rowSteps[k])
				}
				if nth == 0 { // there are more rows than the hardware follows
					p.Add(ahead).At(0).Prefetch()
				}
				x = append(x, s.Load(p.At(nth*g.lanes*g.in.Size), g.in))
			}
			return x
		}
	}
	g.run(g.block.Rows(), 1, g.b.Bits(g.work.Int(), g.lanes, 0).Var(), func(int) {
		for k, p := range at {
			p.Inc(rowSteps[k])
		}
	}, strands...)
}

// sampleColumns returns the means of some rows that are spread over the strip.
func (g *folding) sampleColumns(s vec.Span, spans int) (means []Vec) {
	const log2Rows = 3
	at, count, apart := g.starts[0].Var(), g.block.Rows(), g.block.Step(1)
	g.b.If(count.Is(vec.Greater, N(1<<log2Rows)), func() {
		apart.Set(apart.Mul(count.Shr(log2Rows)))
		count.Set(g.b.Int(1 << log2Rows))
	})
	load := func(nth int) Vec { return s.Load(at.At(nth*g.lanes*g.in.Size), g.in) }
	share := g.shareOf(count)
	var distances []Vec
	for nth := range spans {
		means, distances = append(means, load(nth)), append(distances, share.Const(0).Var())
	}
	count.Dec(N(1))
	g.b.Chunks(count, 1, func() {
		at.Inc(apart)
		for nth, sum := range distances {
			sum.Set(sum.Add(load(nth).Sub(means[nth])))
		}
	})
	for nth, sum := range distances {
		means[nth] = meanFrom(means[nth], sum, share)
	}
	return means
}
