package algo

import "github.com/ndarray/ndarray/gen/vec"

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

	term func(x []Vec, position func() Vec) Vec // from the inputs and parameters; the first by default
	monoid
	onComplex *monoid // on pairs of lanes, if complex numbers get vector code
	inOrder   bool    // floats are only combined with their neighbours; see engine.Reducer
	located   bool    // results are the first positions that isSought, and have Aux[1] added

	// For a fold with several results:
	gather func(n int, term func(i int) Vec) []Vec // makes them from n terms
	solve  func(g *folding, c course)              // stands in for one pass and a store

	goTerm string // in x and y, at position i of lane l; x by default
	goLane string // names a function in package loops that is used instead
}

// A monoid is a way to combine terms in any order.
type monoid struct {
	identity              func(like Vec) Vec
	combine               func(a, b Vec) Vec
	adds                  bool // so that the rounding error of floats can be carried along
	goIdentity, goCombine string
}

// group is how many vectors are combined as a tree before they join the result.
const group = 8

// A folding is a fold for one element type and target.
type folding struct {
	fold
	b                 *vec.Builder
	block             vec.Block
	in, work, state   vec.Type
	lanes, perElement int
	out               Int
	starts, paramsAt  []Int
}

// A course is the lanes in hand, either one row or a strip of columns, as strands.
type course struct {
	strands []*strand
	length  func() Int
	// pass sets the results of each strand. A row's are in its first element, or in all for a solve.
	pass  func()
	store func(to Int, nth int, x Vec)
	// sample returns a few elements' mean for each strand, and serves only one input.
	sample func() []Vec
}

// A strand is one vector of lanes, or of one lane's elements.
type strand struct {
	params  []Vec
	load    func(i int) []Vec // the inputs of the ith step from here; it may count on being called in order, strand by strand
	results []Vec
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
	g.out, g.starts, g.paramsAt = g.block.Ptr(0), g.pointers(1, g.inputs), g.pointers(1+g.inputs, g.params)
	return g
}

func (g *folding) pointers(from, n int) (p []Int) {
	for k := range n {
		p = append(p, g.block.Ptr(from+k))
	}
	return p
}

// paramType is the type in which parameters are stored.
func (g *folding) paramType() vec.Type { return g.in.Working() }

// take writes the results of a course.
func (g *folding) take(c course) {
	if g.solve != nil {
		g.solve(g, c)
		return
	}
	c.pass()
	for nth, s := range c.strands {
		c.store(g.out, nth, s.results[0])
	}
}

// termAt returns the term of inputs x, at positions that are offset past those given.
func (g *folding) termAt(x, params []Vec, position Vec, offset int) Vec {
	for k := range x {
		x[k] = x[k].To(g.work)
	}
	if g.term == nil {
		return x[0]
	}
	return g.term(append(x, params...), func() Vec { return position.Add(position.Const(float64(offset))) })
}

// gathered returns the results of n terms.
func (g *folding) gathered(n int, term func(i int) Vec) []Vec {
	if g.gather != nil {
		return g.gather(n, term)
	}
	return []Vec{tree(n, term, g.combine)}
}

// join adds the results of further terms to a strand's.
func (g *folding) join(s *strand, further []Vec) {
	for k, x := range further {
		s.results[k].Set(g.combine(s.results[k], x))
	}
}

// run folds whole steps of stride positions into each strand, and leaves the rest in
// left. advance moves on, and so does the variable position.
func (g *folding) run(left Int, stride int, position Vec, advance func(steps int), strands ...*strand) {
	like := g.b.Bits(g.work, g.lanes, 0)
	if g.state.Is(vec.Integer) && g.work.Is(vec.Float) || g.located {
		like = like.As(g.work.Int())
	}
	steps := func(n int, use func(s *strand, results []Vec)) {
		g.b.Chunks(left, n*stride, func() {
			for _, s := range strands {
				use(s, g.gathered(n, func(i int) Vec { return g.termAt(s.load(i), s.params, position, i*stride) }))
			}
			advance(n)
			position.Set(position.Add(position.Const(float64(n * stride))))
		})
	}
	for _, s := range strands {
		s.results = nil
		for _, x := range g.gathered(1, func(int) Vec { return like }) {
			s.results = append(s.results, g.identity(x).Var())
		}
	}
	if g.adds && like.Type.Is(vec.Float) {
		g.b.If(left.Is(vec.Greater, N(4*group*stride)), func() {
			compensating(strands, func(add func(*strand, []Vec)) { steps(2*group, add) })
		})
	}
	steps(group, g.join)
	steps(1, g.join)
}

// compensating gives loop a way to add to the strands' results that keeps what each
// addition rounds away, so that the error does not grow with their number.
func compensating(strands []*strand, loop func(add func(s *strand, terms []Vec))) {
	lost := map[*strand][]Vec{}
	for _, s := range strands {
		for _, sum := range s.results {
			lost[s] = append(lost[s], sum.Const(0).Var())
		}
	}
	loop(func(s *strand, terms []Vec) {
		for k, x := range terms {
			before := s.results[k]
			sum := before.Add(x)
			fromX := sum.Sub(before)
			lost[s][k].Set(lost[s][k].Add(before.Sub(sum.Sub(fromX)).Add(x.Sub(fromX))))
			before.Set(sum.Var())
		}
	})
	for _, s := range strands {
		for k, sum := range s.results { // an infinite sum makes the error NaN
			sum.Set(sum.Add(lost[s][k].IsNaN().Select(sum.Const(0), lost[s][k])))
		}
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
