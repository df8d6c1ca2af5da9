package algo

import "github.com/ndarray/ndarray/gen/vec"

// across folds each row: its vectors into one, and then that vector's lanes.
func (g *folding) across() {
	b, block := g.b, g.block
	length := func() Int { return block.Cols().Mul(N(g.perElement)) }
	end := g.rowEnd(length())
	b.Repeat(block.Rows(), func() {
		row := &strand{}
		for _, p := range g.paramsAt {
			row.params = append(row.params, p.At(0).Splat(g.paramType(), g.lanes).To(g.work))
		}
		g.take(course{
			strands: []*strand{row}, length: length,
			pass:   func() { g.foldRow(row, length(), end) },
			store:  func(to Int, _ int, x Vec) { g.store(vec.Whole(g.perElement), to.At(0), x.Resize(g.perElement)) },
			sample: func() []Vec { return []Vec{g.sampleRow(length())} },
		})
		for k, start := range g.starts {
			start.Inc(block.Step(1 + k))
		}
		advanceAll(g.paramsAt, N(g.paramType().Size))
		g.out.Inc(N(g.perElement * g.state.Size))
	})
}

func (g *folding) foldRow(row *strand, left Int, end rowEnd) {
	at, size := copies(g.starts), g.in.Size
	row.load = func(i int) (x []Vec) {
		for _, p := range at {
			x = append(x, p.At(i*g.lanes*size).Load(g.in, g.lanes))
		}
		if g.inOrder {
			x[0] = g.throughout(x[0])
		}
		return x
	}
	position := g.b.Iota(g.work.Int(), g.lanes).Var()
	advance := func(steps int) {
		if steps >= group {
			readAhead(g.block.Aux(Ahead).Int(), at, func(int) int { return steps * g.lanes * size })
		}
		advanceAll(at, N(steps*g.lanes*size))
	}
	if g.located {
		g.narrowDown(row, left, position, advance)
	}
	g.run(left, g.lanes, position, advance, row)
	if g.inOrder {
		g.finishInOrder(row, left, at[0])
		return
	}
	g.b.If(left.Is(vec.Greater, N(0)), func() {
		g.join(row, g.gathered(1, func(int) Vec { return end(at, row.params, position) }))
	})
	finish := g.inFirstElement
	if g.solve != nil { // which may go on from the results
		finish = g.throughout
	}
	for k, x := range row.results {
		row.results[k] = finish(x)
	}
}

// narrowDown moves on to the first few vectors that have what is sought, and leaves only those.
func (g *folding) narrowDown(row *strand, left Int, position Vec, advance func(steps int)) {
	const few, worthAJump = 4, 32 // vectors; a jump that the CPU guesses wrong costs as much as some 30
	b, found := g.b, g.b.NewLabel("found")
	b.JumpIf(left.Is(vec.Less, N(worthAJump*g.lanes)), found)
	b.Chunks(left, few*g.lanes, func() {
		sought := func(i int) Mask { return isSought([]Vec{row.load(i)[0].To(g.work), row.params[0]}) }
		some := sought(0)
		for i := 1; i < few; i++ {
			some = some.Or(sought(i))
		}
		b.If(some.Any(), func() {
			left.Set(b.Int(few * g.lanes))
			b.Jump(found)
		})
		advance(few)
		position.Set(position.Add(position.Const(float64(few * g.lanes))))
	})
	b.Place(found)
}

func (g *folding) inFirstElement(x Vec) Vec {
	for x.Lanes > g.perElement {
		x = g.combine(x.Halves())
	}
	return x
}

// finishInOrder takes what is left of a row one element at a time.
func (g *folding) finishInOrder(row *strand, left, at Int) {
	row.results[0] = row.results[0].Resize(g.perElement)
	g.b.Chunks(left, g.perElement, func() {
		g.join(row, []Vec{at.At(0).Load(g.in, g.perElement)})
		at.Inc(N(g.perElement * g.in.Size))
	})
}

// throughout combines all the elements of x into each. The first has them in order.
func (g *folding) throughout(x Vec) Vec {
	for flip := g.perElement; flip < x.Lanes; flip *= 2 {
		x = g.combine(x, swapLanes(x, flip))
	}
	return x
}

// A rowEnd returns the terms after a row's whole vectors, filled up with the identity.
type rowEnd func(at []Int, params []Vec, position Vec) Vec

// rowEnd works out what is the same for all rows of that length. A target that can
// only load part of a vector by elements reads some of the row again instead.
func (g *folding) rowEnd(length Int) rowEnd {
	b, t := g.b, g.work.Int()
	count := length.And(N(g.lanes - 1))
	part := vec.Part(count, g.lanes)
	if part.Guards(g.in) {
		part.Prepare(g.in)
		wanted := part.Mask(t)
		return func(at []Int, params []Vec, position Vec) Vec {
			var x []Vec
			for _, p := range at {
				x = append(x, part.Load(p.At(0), g.in))
			}
			term := g.termAt(x, params, position, 0)
			return wanted.Select(term, g.identity(term))
		}
	}
	back := b.Int(0)
	b.If(length.Is(vec.Greater, N(g.lanes)), func() { back.Set(b.Int(g.lanes).Sub(count)) })
	behind := back.Splat(t, g.lanes)
	lane := b.Iota(t, g.lanes)
	wanted := lane.Less(behind.Add(count.Splat(t, g.lanes))).AndNot(lane.Less(behind))
	return func(at []Int, params []Vec, position Vec) Vec {
		var x []Vec
		for _, p := range at {
			loaded, done := b.Bits(g.in, g.lanes, 0).Var(), b.NewLabel("loaded")
			b.If(back.Is(vec.NotEqual, N(0)), func() {
				loaded.Set(p.Sub(back.Mul(N(g.in.Size))).At(0).Load(g.in, g.lanes))
				b.Jump(done)
			})
			loaded.Set(part.Load(p.At(0), g.in))
			b.Place(done)
			x = append(x, loaded)
		}
		term := g.termAt(x, params, position.Sub(behind), 0)
		return wanted.Select(term, g.identity(term))
	}
}

// sampleRow returns the mean of some vectors that are spread over the row, or else its first element.
func (g *folding) sampleRow(length Int) Vec {
	const vectors = 4
	first := g.starts[0].At(0).Splat(g.in, g.lanes)
	mean := first.Var()
	g.b.If(length.Is(vec.GreaterEqual, N(g.lanes)), func() {
		at, apart := g.starts[0].Var(), length.Sub(N(g.lanes)).Shr(2).Mul(N(g.in.Size))
		distances := tree(vectors, func(int) Vec {
			at.Inc(apart)
			return at.At(0).Load(g.in, g.lanes).Sub(first)
		}, Vec.Add)
		mean.Set(meanFrom(first, g.throughout(distances), first.Const(1/float64(vectors*g.lanes))))
	})
	return mean
}
