package algo

import (
	"slices"

	"github.com/ndarray/ndarray/gen/vec"
)

// The layout and codes of raw.Link, and the Aux of a chain, which the generated code asserts.
const (
	LinkCodeOffset  = 0
	LinkFirstOffset = 8
	LinkStepOffset  = 16
	LinkMaskOffset  = 24
	LinkAheadOffset = 32
	LinkBytes       = 40

	LinkLoad    = 0
	LinkStore   = 2
	LinkEnd     = 3
	LinkSplat   = 1
	LinkSwapped = 2

	ChainBytes = 1024
	Repeatable = 0
)

// chained names the operations that can be links, the commonest first.
var chained = []string{"Mul", "Add", "Sub", "Square", "Div", "Sqrt", "Negative", "Abs", "Maximum", "Minimum"}

// linkCode returns that of an operation, or 0 if it has none.
func linkCode(name string) int { return 4 * (slices.Index(chained, name) + 1) }

func chains(rows []Elementwise) Family {
	formulas := make([]formula, len(chained))
	for _, e := range rows {
		if i := slices.Index(chained, e.Name); i >= 0 {
			formulas[i] = e.Vector
		}
	}
	table := Table{Name: "Chain", Doc: "runs the list of raw.Link at Ptr[1], and writes the last value to Ptr[0]."}
	for _, t := range vec.Types(vec.Float) {
		k := typed(table.Name, t)
		k.Write = func(b *vec.Builder, _ int) { (&chain{b: b, t: t, formulas: formulas}).write() }
		table.Kernels = append(table.Kernels, k)
	}
	return Family{Name: "chain", Tables: []Table{table}}
}

// A chain is an interpreter whose accumulator is half of the registers, so that
// choosing an operation costs less than doing it, and no value goes to memory between two.
type chain struct {
	b           *vec.Builder
	t           vec.Type
	formulas    []formula
	block       vec.Block
	row, offset Int // the offset is the bytes along the row
}

func (c *chain) write() {
	b, lanes := c.b, c.b.Width()/c.t.Size
	c.block, c.row = b.Block(), b.Int(0)
	accumulator := make([]Vec, min(b.Registers()/2, ChainBytes/b.Width()))
	for i := range accumulator {
		accumulator[i] = b.Bits(c.t, lanes, 0).Var()
	}
	c.block.EachRow(1, func(dst []Int) {
		left := c.block.Cols()
		c.offset = b.Int(0)
		for _, n := range []int{len(accumulator), 4, 1} {
			again := b.NewLabel("again")
			b.Place(again)
			b.If(left.Is(vec.GreaterEqual, N(n*lanes)), func() {
				b.Chunks(left, n*lanes, func() {
					c.interpret(vec.Whole(lanes), accumulator[:n])
					storeOrStream(c.block, dst[0].Add(c.offset), accumulator[:n])
					c.offset.Inc(N(n * b.Width()))
				})
				leftToRepeat := left.Mul(c.block.Aux(Repeatable).Int()) // which is 0 or 1
				b.If(leftToRepeat.Is(vec.Greater, N(0)), func() {
					c.offset.Inc(left.Sub(N(n * lanes)).Mul(N(c.t.Size)))
					left.Set(b.Int(n * lanes))
					b.Jump(again)
				})
			})
		}
		b.If(left.Is(vec.Greater, N(0)), func() {
			s := vec.Part(left, lanes)
			s.Prepare(c.t)
			c.interpret(s, accumulator[:1])
			s.Store(dst[0].Add(c.offset).At(0), accumulator[0])
		})
		c.row.Inc(N(1))
	})
}

// interpret takes an accumulator, each of whose vectors has that span, through all the links.
func (c *chain) interpret(s vec.Span, accumulator []Vec) {
	b, link := c.b, c.block.Ptr(1)
	next, end := b.NewLabel("next"), b.NewLabel("end")
	b.Place(next)
	code := link.At(LinkCodeOffset).Int()
	at := link.At(LinkFirstOffset).Int().Add(c.row.Mul(link.At(LinkStepOffset).Int())).Add(c.offset.And(link.At(LinkMaskOffset).Int()))
	if s.IsWhole() {
		readAhead(link.At(LinkAheadOffset).Int(), []Int{at}, func(int) int { return len(accumulator) * b.Width() })
	}
	link.Inc(N(LinkBytes))
	b.JumpIf(code.Is(vec.Equal, N(LinkEnd)), end)

	var bodies []func()
	on := func(which int, body func()) {
		label := b.NewLabel("link")
		b.JumpIf(code.Is(vec.Equal, N(which)), label)
		bodies = append(bodies, func() {
			b.Place(label)
			body()
			b.Jump(next)
		})
	}
	each := func(do func(x Vec, operand vec.Addr)) func() {
		return func() {
			for i, x := range accumulator {
				do(x, at.At(i*b.Width()))
			}
		}
	}
	withOperand := func(which int, f func(x, y Vec) Vec) {
		on(which, each(func(x Vec, operand vec.Addr) { x.Set(f(x, s.Load(operand, c.t))) }))
		on(which|LinkSplat, func() {
			y := at.At(0).Splat(c.t, s.Lanes)
			each(func(x Vec, _ vec.Addr) { x.Set(f(x, y)) })()
		})
	}
	on(LinkLoad, each(func(x Vec, operand vec.Addr) { x.Set(s.Load(operand, c.t)) }))
	on(LinkLoad|LinkSplat, each(func(x Vec, _ vec.Addr) { x.Set(at.At(0).Splat(c.t, s.Lanes)) }))
	on(LinkStore, each(func(x Vec, operand vec.Addr) { s.Store(operand, x) }))
	for i, f := range c.formulas {
		which := linkCode(chained[i])
		if f.Arity == 1 {
			on(which, each(func(x Vec, _ vec.Addr) { x.Set(f.eval(c.t, []Vec{x})) }))
			continue
		}
		withOperand(which, func(x, y Vec) Vec { return f.eval(c.t, []Vec{x, y}) })
		withOperand(which|LinkSwapped, func(x, y Vec) Vec { return f.eval(c.t, []Vec{y, x}) })
	}
	b.Jump(end)
	for _, body := range bodies {
		body()
	}
	b.Place(end)
}
