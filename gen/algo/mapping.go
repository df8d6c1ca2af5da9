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

// Streamed is raw.Streamed, which the generated code asserts.
const Streamed = 3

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
		cols := block.Cols()
		advance := func(n int) {
			for k, t := range types {
				at[k].Inc(N(n * t.Size))
			}
		}
		if m.unroll > 0 && m.stop == nil && lanes*types[0].Size == b.Width() && b.CanStream() {
			b.If(block.Aux(Streamed).Int().Is(vec.NotEqual, N(0)), func() {
				b.Chunks(cols, lanes, func() {
					_, t := asParts(vec.Whole(lanes), types[0])
					at[0].At(0).Stream(m.eval(load(vec.Whole(lanes), 0)).To(t))
					advance(lanes)
				})
			})
		}
		b.Sweep(cols, lanes, unroll, vec.Steps{
			Before: func(s vec.Span, count int, left Int) {
				if m.stop == nil {
					return
				}
				found := s.Within(m.stop(load(s, 0)))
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
				part.Store(at[0].At(first*types[0].Size), m.eval(load(s, first)).To(t))
			},
			After: advance,
		})
	})
	b.Place(stopped)
}

// asParts returns the lanes that elements of type t take: two floats each, if complex.
func asParts(s vec.Span, t vec.Type) (vec.Span, vec.Type) {
	if t.Is(vec.Complex) {
		return s.Twice(), t.Working()
	}
	return s, t
}
