package algo

import "github.com/ndarray/ndarray/gen/vec"

// A mapping is the vector loop of every elementwise kernel. The last vector of a
// row is partial rather than overlapping, since the destination may be an input.
type mapping struct {
	types  []vec.Type // of the destination, then the inputs
	eval   func(x []Vec) Vec
	unroll int // 0 for a long formula, which gets as many as the registers allow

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

func (m mapping) write(b *vec.Builder, width int) {
	types, widest := m.types, 1
	for _, t := range types {
		widest = max(widest, t.Size)
	}
	lanes, unroll := width/widest, m.unroll
	if unroll == 0 {
		unroll = b.Registers() / 8
	}
	block, stopped := b.Block(), b.NewLabel("stopped")
	block.EachRow(len(types), func(at []Int) {
		load := func(s vec.Span, first int) (x []Vec) {
			for k := 1; k < len(types); k++ {
				part, t := asParts(s, types[k])
				x = append(x, part.Load(at[k].At(first*types[k].Size), t))
			}
			return x
		}
		var results []Vec // of whole spans, which share one choice of how to store them
		b.Sweep(block.Cols(), lanes, unroll, vec.Steps{
			Before: func(s vec.Span, count int, left Int) {
				if s.IsWhole() && count == unroll {
					readAhead(block.Aux(Ahead).Int(), at[1:], func(k int) int { return count * lanes * types[1+k].Size })
				}
				if m.stop == nil {
					return
				}
				part, _ := asParts(s, types[1])
				found := part.Within(m.stop(load(s, 0)))
				for i := 1; i < count; i++ {
					found = found.Or(m.stop(load(s, i*lanes)))
				}
				b.If(found.Any(), func() {
					block.Aux(0).SetInt(left)
					block.Fault().SetInt(b.Int(m.fault))
					b.Jump(stopped)
				})
			},
			Each: func(s vec.Span, first int) {
				part, t := asParts(s, types[0])
				if y := m.eval(load(s, first)).To(t); s.IsWhole() {
					results = append(results, y)
				} else {
					part.Store(at[0].At(0), y)
				}
			},
			After: func(n int) {
				storeOrStream(block, at[0], results)
				results = nil
				for k, t := range types {
					at[k].Inc(N(n * t.Size))
				}
			},
		})
	})
	b.Place(stopped)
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
