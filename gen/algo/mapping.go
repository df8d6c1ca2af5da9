package algo

import (
	"cmp"

	"github.com/ndarray/ndarray/gen/vec"
)

// A mapping is the vector loop of every elementwise kernel. The last vector of a
// row is partial rather than overlapping, since the destination may be an input.
type mapping struct {
	types  []vec.Type // of the destination, then the inputs
	eval   func(x []Vec) Vec
	unroll int // 0 for a long formula, which gets as many as the registers allow

	ordinary interval // of the one input; optional

	// prepare replaces eval where the second input is one value. It runs once for
	// a row, as stop then does, and returns the function of the first input.
	prepare func(value Vec) func(Vec) Vec

	// stop finds input at which the kernel sets fault, notes in Aux[0] how many
	// elements of the row are left, and returns.
	stop  func(x []Vec) Mask
	fault int
}

// These are those of package raw, which the generated code asserts.
const (
	Ahead    = 2
	Streamed = 3
)

// A mappedRow is a mapping at work on one row.
type mappedRow struct {
	mapping
	b       *vec.Builder
	block   vec.Block
	at      []Int
	stopped vec.Label
	results []Vec // of whole spans, which share one choice of how to store them
}

func (m mapping) write(b *vec.Builder, width int) {
	widest := 1
	for _, t := range m.types {
		widest = max(widest, t.Size)
	}
	lanes, unroll := width/widest, cmp.Or(m.unroll, max(b.Chains(), 2))
	if b.CanJoin() && m.unroll > 1 && !m.types[1].Is(vec.Complex) { // enough for a vector of results
		unroll = max(unroll, widest/m.types[0].Size)
	}
	block, stopped := b.Block(), b.NewLabel("stopped")
	block.EachRow(len(m.types), func(at []Int) {
		r, left := &mappedRow{mapping: m, b: b, block: block, at: at, stopped: stopped}, block.Cols()
		if m.prepare != nil {
			r.fixSecondInput(lanes, left)
		}
		if m.ordinary != nil && !b.CanScale() {
			r.whileOrdinary(left, vec.Whole(lanes), unroll)
			unroll = min(unroll, 2) // the general form needs more registers, and would limit both
		}
		b.Sweep(left, lanes, unroll, vec.Steps{
			Before: func(s vec.Span, count int, left Int) {
				if s.IsWhole() && count == unroll {
					r.readAhead(count * lanes)
				}
				if r.stop != nil {
					r.check(s, count, left)
				}
			},
			Each:  func(s vec.Span, first int) { r.put(s, r.eval(r.load(s, first))) },
			After: r.advance,
		})
	})
	b.Place(stopped)
}

// fixSecondInput leaves r a mapping of the first alone.
func (r *mappedRow) fixSecondInput(lanes int, left Int) {
	value := r.at[2].At(0).Splat(r.types[2], lanes)
	r.stopIf(r.stop([]Vec{value, value}), left)
	eval := r.prepare(value)
	r.types, r.at, r.stop, r.eval = r.types[:2], r.at[:2], nil, func(x []Vec) Vec { return eval(x[0]) }
}

// whileOrdinary takes count spans at a time, up to the first with any other input.
func (r *mappedRow) whileOrdinary(left Int, s vec.Span, count int) {
	other := r.b.NewLabel("other")
	input := func(i int) Vec { return r.load(s, i*s.Lanes)[0] }
	r.b.Chunks(left, count*s.Lanes, func() {
		r.readAhead(count * s.Lanes)
		r.b.JumpIf(r.ordinary.misses(count, input), other)
		r.b.Interleave(count, func(i int) {
			r.put(s, input(i).Ordinarily(func(x Vec) Vec { return r.eval([]Vec{x}) }))
		})
		r.advance(count * s.Lanes)
	})
	r.b.Place(other)
}

func (r *mappedRow) readAhead(n int) {
	readAhead(r.block.Aux(Ahead).Int(), r.at[1:], func(k int) int { return n * r.types[1+k].Size })
}

func (r *mappedRow) load(s vec.Span, first int) (x []Vec) {
	for k := 1; k < len(r.types); k++ {
		part, t := asParts(s, r.types[k])
		x = append(x, part.Load(r.at[k].At(first*r.types[k].Size), t))
	}
	return x
}

// check stops the kernel if the next count spans say so.
func (r *mappedRow) check(s vec.Span, count int, left Int) {
	part, _ := asParts(s, r.types[1])
	found := part.Within(r.stop(r.load(s, 0)))
	for i := 1; i < count; i++ {
		found = found.Or(r.stop(r.load(s, i*s.Lanes)))
	}
	r.stopIf(found, left)
}

func (r *mappedRow) stopIf(found Mask, left Int) {
	r.b.If(found.Any(), func() {
		r.block.Aux(0).SetInt(left)
		r.block.Fault().SetInt(r.b.Int(r.fault))
		r.b.Jump(r.stopped)
	})
}

// put takes the result of a span.
func (r *mappedRow) put(s vec.Span, y Vec) {
	if part, t := asParts(s, r.types[0]); s.IsWhole() {
		r.results = append(r.results, y.To(t))
	} else {
		part.Store(r.at[0].At(0), y.To(t))
	}
}

// advance stores the results of n elements, and moves past them.
func (r *mappedRow) advance(n int) {
	storeOrStream(r.block, r.at[0], vec.Join(r.results))
	r.results = nil
	for k, t := range r.types {
		r.at[k].Inc(N(n * t.Size))
	}
}

// readAhead prefetches some bytes of each input from that far ahead, unless that is 0.
func readAhead(ahead Int, inputs []Int, bytes func(input int) int) {
	ahead.Builder().If(ahead.Is(vec.NotEqual, N(0)), func() {
		for k, at := range inputs {
			later := at.Add(ahead)
			for line := 0; line < bytes(k); line += cacheLine {
				later.At(line).Prefetch()
			}
		}
	})
}

// storeOrStream writes vectors side by side: around the cache if the block asks
// for that, and they fill whole registers at aligned places.
func storeOrStream(block vec.Block, dst Int, values []Vec) {
	b := values[0].Builder()
	each := func(write func(vec.Addr, Vec)) {
		for i, x := range values {
			write(dst.At(i*x.Bytes()), x)
		}
	}
	if !b.CanStream() || values[0].Bytes() < b.Width() {
		each(vec.Addr.Store)
		return
	}
	stored := b.NewLabel("stored")
	b.If(dst.And(N(b.Width()-1)).Is(vec.Less, block.Aux(Streamed).Int()), func() {
		each(vec.Addr.Stream)
		b.Jump(stored)
	})
	each(vec.Addr.Store)
	b.Place(stored)
}

// asParts returns the lanes that elements of type t take: two floats each, if complex.
func asParts(s vec.Span, t vec.Type) (vec.Span, vec.Type) {
	if t.Is(vec.Complex) {
		return s.Twice(), t.Working()
	}
	return s, t
}
