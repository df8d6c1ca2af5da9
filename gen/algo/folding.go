package algo

import (
	"cmp"
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// A fold combines many elements into one. It becomes two tables: Across gives a
// result for each row, and Down one for each column. Ptr[0] takes the results,
// side by side; the inputs follow, and then parameters that have one value for
// each result.
type fold struct {
	name, doc      string
	takes          vec.Kind
	inputs, params int // inputs defaults to 1

	work  func(t vec.Type) vec.Type // of the terms; t.Working() by default
	state func(t vec.Type) vec.Type // of the results; t.Working() by default

	term func(x []Vec, at place) Vec // from the inputs and parameters; the first by default
	monoid
	onComplex *monoid // on pairs of lanes, if complex numbers get vector code
	inOrder   bool    // floats are only combined with their neighbours; see engine.Reducer
	located   bool    // results are positions, and have Aux[1] added

	goTerm string // in x, y and z, at position i of lane l; x by default
}

// A place is where a term stands in its row or column.
type place struct {
	position func() Vec
	share    Vec // one over the length, for floats
}

// A monoid is a way to combine terms in any order.
type monoid struct {
	identity              func(like Vec) Vec
	combine               func(a, b Vec) Vec
	adds                  bool // so that the rounding error of floats can be carried along
	goIdentity, goCombine string
}

// group is how many vectors are combined as a tree before they join the total.
const group = 8

// alongRow is the bytes by which a fold going down always looks ahead, on top of Ahead.
const alongRow = 256

// A total gathers groups. For float sums it also keeps what each addition
// rounded away, so its error does not grow with their number.
type total struct {
	monoid
	value, lost Vec
}

func (m monoid) newTotal(like Vec) total {
	m.adds = m.adds && like.Type.Is(vec.Float)
	return total{m, m.identity(like).Var(), like.Const(0).Var()}
}

func (t total) add(x Vec) {
	if !t.adds {
		t.value.Set(t.combine(t.value, x))
		return
	}
	sum := t.value.Add(x)
	fromX := sum.Sub(t.value)
	t.lost.Set(t.lost.Add(t.value.Sub(sum.Sub(fromX)).Add(x.Sub(fromX))))
	t.value.Set(sum.Var())
}

// addTo combines the total with rest.
func (t total) addTo(rest Vec) {
	if t.adds { // an infinite sum makes the error NaN
		rest.Set(rest.Add(t.lost.IsNaN().Select(rest.Const(0), t.lost)))
	}
	rest.Set(t.combine(rest, t.value))
}

// A folding is a fold for one element type and target.
type folding struct {
	fold
	b                 *vec.Builder
	block             vec.Block
	in, work, state   vec.Type
	lanes, perElement int
	share             Vec
}

func typeOr(f func(vec.Type) vec.Type, t vec.Type) vec.Type {
	if f == nil {
		return t.Working()
	}
	return f(t)
}

func (f fold) start(b *vec.Builder, width int, t vec.Type) *folding {
	g := &folding{fold: f, b: b, block: b.Block(), in: t, work: typeOr(f.work, t), state: typeOr(f.state, t), perElement: 1}
	if t.Is(vec.Complex) { // two lanes
		g.in, g.perElement, g.monoid = t.Working(), 2, *f.onComplex
	}
	g.lanes, g.inOrder = width/g.work.Size, f.inOrder && t.Is(vec.Inexact)
	return g
}

// A strand is one vector of results in the making.
type strand struct {
	params []Vec
	load   func(i int) []Vec // the inputs of the ith step from here; it may count on being called in order, strand by strand
	result Vec
}

// termAt returns the term of inputs x, at positions that are offset past those given.
func (g *folding) termAt(x, params []Vec, position Vec, offset int) Vec {
	for k := range x {
		x[k] = x[k].To(g.work)
	}
	if g.term == nil {
		return x[0]
	}
	return g.term(append(x, params...), place{func() Vec { return position.Add(position.Const(float64(offset))) }, g.share})
}

// run folds whole steps of stride positions into each strand, and leaves the rest in
// left. advance moves on, and so does the variable position.
func (g *folding) run(left Int, stride int, position Vec, advance func(steps int), strands ...*strand) {
	like := g.b.Bits(g.work, g.lanes, 0)
	if g.state.Is(vec.Integer) && g.work.Is(vec.Float) || g.located {
		like = like.As(g.work.Int())
	}
	steps := func(n int, use func(nth int, x Vec)) {
		g.b.Chunks(left, n*stride, func() {
			for nth, s := range strands {
				use(nth, tree(n, func(i int) Vec { return g.termAt(s.load(i), s.params, position, i*stride) }, g.combine))
			}
			advance(n)
			position.Set(position.Add(position.Const(float64(n * stride))))
		})
	}
	for _, s := range strands {
		s.result = g.identity(like).Var()
	}
	g.b.If(left.Is(vec.GreaterEqual, N(group*stride)), func() {
		totals := make([]total, len(strands))
		for nth := range totals {
			totals[nth] = g.newTotal(like)
		}
		steps(group, func(nth int, x Vec) { totals[nth].add(x) })
		for nth, t := range totals {
			t.addTo(strands[nth].result)
		}
	})
	steps(1, func(nth int, x Vec) { strands[nth].result.Set(g.combine(strands[nth].result, x)) })
}

func (g *folding) measure(length Int) {
	if g.work.Is(vec.Float) {
		g.share = g.b.Bits(g.work, g.lanes, 0).Const(1).Div(length.Splat(vec.I32, g.lanes).To(g.work))
	}
}

func (g *folding) store(s vec.Span, out vec.Addr, x Vec) {
	s.StoreAs(out, x, g.state, func(x Vec) Vec {
		if g.located {
			return x.Add(g.block.Aux(1).Splat(x.Type, x.Lanes))
		}
		return x
	})
}

func (g *folding) pointers(from, n int) (p []Int) {
	for k := range n {
		p = append(p, g.block.Ptr(from+k))
	}
	return p
}

// paramType is the type in which parameters are stored.
func (g *folding) paramType() vec.Type { return g.in.Working() }

func (g *folding) across() {
	b, block, size := g.b, g.block, g.in.Size
	out, starts, params := block.Ptr(0), g.pointers(1, g.inputs), g.pointers(1+g.inputs, g.params)
	g.measure(block.Cols())
	b.Repeat(block.Rows(), func() {
		at := copies(starts)
		for k, start := range starts {
			start.Inc(block.Step(1 + k))
		}
		var values []Vec
		for _, p := range params {
			values = append(values, p.At(0).Splat(g.paramType(), g.lanes).To(g.work))
			p.Inc(N(g.paramType().Size))
		}
		load := func(s vec.Span, i int) (x []Vec) {
			for _, p := range at {
				x = append(x, s.Load(p.At(i*g.lanes*size), g.in))
			}
			return x
		}
		left := block.Cols().Mul(N(g.perElement))
		row := &strand{params: values, load: func(i int) []Vec {
			x := load(vec.Whole(g.lanes), i)
			for flip := g.perElement; g.inOrder && flip < g.lanes; flip *= 2 { // to the first element
				x[0] = g.combine(x[0], swapLanes(x[0], flip))
			}
			return x
		}}
		position := b.Iota(g.work.Int(), g.lanes).Var()
		g.run(left, g.lanes, position, func(steps int) {
			if steps == group {
				readAhead(block.Aux(Ahead).Int(), at, func(int) int { return group * g.lanes * size })
			}
			advanceAll(at, N(steps*g.lanes*size))
		}, row)
		x := row.result
		if g.inOrder {
			x = x.Resize(g.perElement)
			b.Chunks(left, g.perElement, func() {
				x.Set(g.combine(x, load(vec.Whole(g.perElement), 0)[0]))
				advanceAll(at, N(g.perElement*size))
			})
		} else {
			b.If(left.Is(vec.Greater, N(0)), func() {
				s := vec.Part(left, g.lanes)
				x.Set(g.combine(x, s.Else(g.termAt(load(s, 0), values, position, 0), g.identity(x))))
			})
		}
		for x.Lanes > g.perElement {
			x = g.combine(x.Halves())
		}
		g.store(vec.Whole(g.perElement), out.At(0), x)
		out.Inc(N(g.perElement * g.state.Size))
	})
}

func (g *folding) down() {
	b, block := g.b, g.block
	out, starts, params := block.Ptr(0), g.pointers(1, g.inputs), g.pointers(1+g.inputs, g.params)
	ahead := block.Aux(Ahead).Int().Add(N(alongRow))
	g.measure(block.Rows())
	// columns folds that many adjoining spans of every row.
	columns := func(s vec.Span, spans int) {
		s.Prepare(g.in)
		at, rowSteps := copies(starts), make([]Int, len(starts))
		for k := range rowSteps {
			rowSteps[k] = block.Step(1 + k)
		}
		strands := make([]*strand, spans)
		for nth := range strands {
			first, walk := nth*g.lanes, at
			strands[nth] = &strand{load: func(i int) (x []Vec) {
				if i == 0 && nth < spans-1 { // only the last moves on for good
					walk = copies(at)
				}
				for k, p := range walk {
					if nth == 0 { // there are more rows than the hardware follows
						p.Add(ahead).At(0).Prefetch()
					}
					x = append(x, s.Load(p.At(first*g.in.Size), g.in))
					p.Inc(rowSteps[k])
				}
				return x
			}}
			for _, p := range params {
				strands[nth].params = append(strands[nth].params, s.Load(p.At(first*g.paramType().Size), g.paramType()).To(g.work))
			}
		}
		g.run(block.Rows(), 1, b.Bits(g.work.Int(), g.lanes, 0).Var(), func(int) {}, strands...)
		for nth, done := range strands {
			g.store(s, out.At(nth*g.lanes*g.state.Size), done.result)
		}
	}
	after := func(n int) {
		out.Inc(N(n * g.state.Size))
		advanceAll(starts, N(n*g.in.Size))
		advanceAll(params, N(n*g.paramType().Size))
	}
	left := block.Cols().Mul(N(g.perElement))
	// A vector is only part of a cache line, and rows that crowd one set would lose
	// the rest before its turn came. Parameters leave no registers for a second.
	if b.Width() < cacheLine && g.params == 0 {
		b.Chunks(left, 2*g.lanes, func() {
			columns(vec.Whole(g.lanes), 2)
			after(2 * g.lanes)
		})
	}
	b.Sweep(left, g.lanes, 1, vec.Steps{Each: func(s vec.Span, _ int) { columns(s, 1) }, After: after})
}

// copies returns a new variable for each pointer.
func copies(pointers []Int) (own []Int) {
	for _, p := range pointers {
		own = append(own, p.Var())
	}
	return own
}

func advanceAll(pointers []Int, bytes N) {
	for _, p := range pointers {
		p.Inc(bytes)
	}
}

// addTo gives family the fold's tables and plain loops.
func (f fold) addTo(family *Family) {
	f.inputs = max(f.inputs, 1)
	for _, kinds := range []vec.Kind{ordered, vec.Complex} {
		if f.takes&kinds != 0 {
			family.Loops = append(family.Loops, f.plainLane(kinds))
		}
	}
	for _, direction := range []string{"Across", "Down"} {
		table := Table{Name: f.name + direction, Doc: f.doc}
		for _, t := range vec.Types(f.takes) {
			k := typed(upperFirst(table.Name), t)
			in, state := t.Working(), typeOr(f.state, t)
			if t.Is(vec.Complex) {
				in, state = t, t
			}
			if !t.Is(vec.Halves) {
				k.Plain = fmt.Sprintf("func(b *raw.Block) { %s[%s](b, %d, %s[%[2]s, %[5]s]) }",
					lowerFirst(direction), in.Go(), f.inputs, f.laneName(t.Kind), state.Go())
			}
			if !t.Is(vec.Complex) || f.onComplex != nil {
				k.Write = func(b *vec.Builder, width int) {
					if g := f.start(b, width, t); direction == "Across" {
						g.across()
					} else {
						g.down()
					}
				}
			}
			if t.Is(vec.Complex) && f.inOrder {
				k.Wrap = fmt.Sprintf("ifFinite[%s](b, %%s, %s, b.%s)", t.Go(), k.Plain, map[string]string{"Across": "Rows", "Down": "Cols"}[direction])
			}
			table.Kernels = append(table.Kernels, k)
		}
		family.Tables = append(family.Tables, table)
	}
}

func (f fold) laneName(kinds vec.Kind) string {
	if kinds == vec.Complex {
		return lowerFirst(f.name) + "ComplexLane"
	}
	return lowerFirst(f.name) + "Lane"
}

func (f fold) plainLane(kinds vec.Kind) string {
	values := ""
	for k := range f.inputs + f.params {
		conversion := "S"
		if f.state != nil && f.term != nil { // positions and counts are not of the elements' type
			conversion = ""
		}
		values += fmt.Sprintf("%c := %s(laneAt[T](l, %d, i))\n", 'x'+k, conversion, k)
	}
	halving := ""
	if !f.inOrder {
		halving = fmt.Sprintf(`if to-from > laneLeaf {
		a, b := %[1]s[T, S](l, from, (from+to)/2), %[1]s[T, S](l, (from+to)/2, to)
		return %[2]s
	}
	`, f.laneName(kinds), f.goCombine)
	}
	return fmt.Sprintf(`func %[1]s[T, S %[2]s](l *lane, from, to int) S {
	%[7]sa := %[4]s
	for i := from; i < to; i++ {
		%[5]sb := %[6]s
		a = %[3]s
	}
	return a
}
`, f.laneName(kinds), typeSet(kinds), f.goCombine, f.goIdentity, values, cmp.Or(f.goTerm, "x"), halving)
}
