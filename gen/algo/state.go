package algo

import (
	"fmt"
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

// Offsets in raw.Counts, which the generated code asserts.
const (
	CountsOffset64 = 0
	CountsOffset32 = 16
)

// A stateMap is an elementwise kernel on the state of a reduction, which has
// several planes Aux[0] bytes apart. It reads the state at Ptr[1], and one at
// Ptr[2] if it merges, and writes planes at Ptr[0]. Ptr[3] is a raw.Counts.
type stateMap struct {
	name, doc string
	takes     vec.Kind
	planes    func(t vec.Type) []vec.Type
	merges    bool
	// eval is given the counts once, and returns the code for one vector.
	eval func(m, n Vec) func(a, b []Vec) []Vec
}

func planesOf(n int) func(vec.Type) []vec.Type {
	return func(t vec.Type) []vec.Type { return []vec.Type{t, t, t}[:n] }
}

func sumAndCount(t vec.Type) []vec.Type { return []vec.Type{t, vec.I64} }

func uncounted(f func(a, b []Vec) []Vec) func(m, n Vec) func(a, b []Vec) []Vec {
	return func(Vec, Vec) func(a, b []Vec) []Vec { return f }
}

func mergeArg(name string, beats func(a, b Vec) Mask) stateMap {
	return stateMap{
		name: name, doc: "keeps the earlier position and value, unless the later is better.", takes: ordered, merges: true,
		planes: func(t vec.Type) []vec.Type { return []vec.Type{vec.I64, t} },
		eval: uncounted(func(a, b []Vec) []Vec {
			later := beats(b[1], a[1])
			if a[1].Type.Is(vec.Float) {
				later = later.Or(b[1].IsNaN().AndNot(a[1].IsNaN()))
			}
			return []Vec{later.Select(b[0], a[0]), later.Select(b[1], a[1])}
		}),
	}
}

var stateMaps = []stateMap{
	mergeArg("MergeArgMax", Vec.Greater),
	mergeArg("MergeArgMin", Vec.Less),
	{
		name: "MergeMoments", doc: "joins two sets' Moments by Chan's formula.",
		takes: vec.Float, planes: planesOf(3), merges: true,
		eval: func(m, n Vec) func(a, b []Vec) []Vec {
			perM, perN, weight := m.Const(1).Div(m), n.Const(1).Div(n), m.Mul(n).Div(m.Add(n))
			return func(a, b []Vec) []Vec {
				shift := b[1].Sub(a[1])
				gap := shift.Add(a[2].MulSub(perM, b[2].Mul(perN)))
				within := a[0].Add(b[0])
				overflowed := within.Equal(within.Const(math.Inf(1))) // and then the gap may be NaN
				return []Vec{overflowed.Select(within, gap.Mul(gap).MulAdd(weight, within)), a[1], shift.MulAdd(n, a[2].Add(b[2]))}
			}
		},
	},
	{
		name: "MergeNanMean", doc: "adds sums and counts.", takes: vec.Float, planes: sumAndCount, merges: true,
		eval: uncounted(func(a, b []Vec) []Vec { return []Vec{a[0].Add(b[0]), a[1].Add(b[1])} }),
	},
	{
		name: "FinishNanMean", doc: "divides sums by counts.", takes: vec.Float, planes: sumAndCount,
		eval: uncounted(func(a, _ []Vec) []Vec { return []Vec{a[0].Div(a[1].To(vec.F64).To(a[0].Type))} }),
	},
	{
		name: "FinishMean", doc: "divides by the first count.", takes: vec.Float | vec.Complex, planes: planesOf(1),
		eval: func(m, _ Vec) func(a, _ []Vec) []Vec {
			return func(a, _ []Vec) []Vec { return []Vec{a[0].Div(m)} }
		},
	},
}

func stateTables() (tables []Table) {
	for _, m := range stateMaps {
		table := Table{Name: m.name, Doc: m.doc}
		for _, t := range vec.Types(m.takes) {
			k := typed(m.name, t)
			k.Plain = fmt.Sprintf("%sLoop[%s]", lowerFirst(m.name), t.Go())
			k.Write = func(b *vec.Builder, width int) { m.write(b, width, t.Working()) }
			if t.Is(vec.Complex) {
				k.Wrap = "onParts(b, %s)"
				k.Plain = fmt.Sprintf("func(b *raw.Block) { onParts(b, %sLoop[%s]) }", lowerFirst(m.name), t.Working().Go())
			}
			table.Kernels = append(table.Kernels, k)
		}
		tables = append(tables, table)
	}
	return append(tables, narrow())
}

func (m stateMap) write(b *vec.Builder, width int, t vec.Type) {
	block, planes := b.Block(), m.planes(t)
	lanes := width / max(planes[0].Size, planes[len(planes)-1].Size)
	counts := block.Ptr(3).At(map[bool]int{true: CountsOffset32, false: CountsOffset64}[t.Size == 4])
	eval := m.eval(counts.Splat(t, lanes), counts.Base.At(counts.Disp+t.Size).Splat(t, lanes))
	done := b.Int(0)
	address := func(state, plane int) vec.Addr {
		p := block.Ptr(state).Add(done.Mul(N(planes[plane].Size)))
		for range plane {
			p.Inc(block.Aux(0).Int())
		}
		return p.At(0)
	}
	b.Sweep(block.Cols(), lanes, 1, vec.Steps{
		Each: func(s vec.Span, _ int) {
			var first, second []Vec
			for plane, t := range planes {
				first = append(first, s.Load(address(1, plane), t))
				if m.merges {
					second = append(second, s.Load(address(2, plane), t))
				}
			}
			for plane, x := range eval(first, second) {
				s.Store(address(0, plane), x)
			}
		},
		After: func(n int) { done.Inc(N(n)) },
	})
}

func narrow() Table {
	table := Table{Name: "Narrow", Doc: "converts int64 to its key's type, and refuses what does not fit."}
	for _, t := range []vec.Type{vec.I8, vec.I16, vec.I32, vec.U8, vec.U16, vec.U32} {
		k := typed("Narrow", t)
		k.Plain = fmt.Sprintf("narrowLoop[%s]", t.Go())
		k.Write = mapping{
			types: []vec.Type{t, vec.I64}, unroll: 1, eval: func(x []Vec) Vec { return x[0] },
			stop: func(x []Vec) Mask { return x[0].To(t).To(vec.I64).NotEqual(x[0]) }, fault: faults["Overflow"],
		}.write
		table.Kernels = append(table.Kernels, k)
	}
	return table
}
