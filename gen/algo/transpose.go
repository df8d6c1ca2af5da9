package algo

import (
	"slices"

	"github.com/ndarray/ndarray/gen/vec"
)

// transpose makes element r of source row c element c of destination row r.
// Aux[1] is the bytes between the source's rows. It finishes the destination in
// bands of Aux[3] rows, which is at least one step. Aux[Ahead] suits a source whose rows adjoin.
//
// One step reads 16 bytes from each of width/size source rows, and writes width
// bytes to each of 16/size destination rows. Loads put each 16 bytes in its
// place in a register, so only the cheap shuffles within 16 bytes remain. The
// last step in each direction overlaps the one before.
func transpose(b *vec.Builder, size, width int) {
	block := b.Block()
	t, dstStep, srcStep := newTransposer(b, size, width), block.Step(0), block.Aux(1).Int()
	deep, across := t.depth(), 1
	if size > 1 && b.Width() < cacheLine { // more of each line is written while it is at hand
		across = 2
	}
	band, nextBand := b.Int(0), b.NewLabel("band")
	b.Place(nextBand)
	bandEnd := band.Add(block.Aux(3).Int())
	b.If(bandEnd.Add(N(t.side)).Is(vec.Greater, block.Rows()), func() { bandEnd.Set(block.Rows()) })
	overlappingSteps(b, b.Int(0), block.Cols, t.lanes, across, func(col Int, across int) {
		dst, src := block.Ptr(0).Add(col.Mul(N(size))), block.Ptr(1).Add(col.Mul(srcStep))
		overlappingSteps(b, band.Var(), func() Int { return bandEnd }, t.side, deep, func(row Int, deep int) {
			readAhead(block.Aux(Ahead).Int(), []Int{src.Add(row.Mul(N(across * width)))}, func(int) int { return across * width * deep * t.side })
			for nth := range across {
				from := src.Add(row.Mul(N(size)))
				if nth > 0 {
					from.Inc(srcStep.Mul(N(nth * t.lanes)))
				}
				to := dst.Add(row.Mul(dstStep))
				t.steps(deep, func() sourceRows { return t.evenRows(from, srcStep) }, func(x Vec) {
					to.At(nth * width).Store(x)
					to.Inc(dstStep)
				})
			}
		})
	})
	band.Set(bandEnd)
	b.JumpIf(band.Is(vec.Less, block.Rows()), nextBand)
}

// transposeListed is transpose for rows that are not evenly spaced, because they stand for
// several axes. Ptr[2] lists the offsets of the source's, and Ptr[3] of the destination's.
func transposeListed(b *vec.Builder, size, width int) {
	const word = 8
	block, t := b.Block(), newTransposer(b, size, width)
	overlappingSteps(b, b.Int(0), block.Cols, t.lanes, 1, func(col Int, _ int) {
		dst, sources := block.Ptr(0).Add(col.Mul(N(size))), block.Ptr(2).Add(col.Mul(N(word)))
		overlappingSteps(b, b.Int(0), block.Rows, t.side, t.depth(), func(row Int, deep int) {
			src, places, stored := block.Ptr(1).Add(row.Mul(N(size))), block.Ptr(3).Add(row.Mul(N(word))), 0
			listed := func(i, nth int) Int { return src.Add(sources.At(word * (nth*t.side + i)).Int()) }
			t.steps(deep, func() sourceRows { return listed }, func(x Vec) {
				dst.Add(places.At(word * stored).Int()).At(0).Store(x)
				stored++
			})
		})
	})
}

type transposer struct {
	b           *vec.Builder
	t           vec.Type
	side, lanes int // the destination rows and source rows of one step
}

func newTransposer(b *vec.Builder, size, width int) transposer {
	return transposer{b, vec.Type{Kind: vec.Unsigned, Size: size}, 16 / size, width / size}
}

// depth returns how many steps to take at once. Those on wide elements are so short
// that finding their rows would take longer.
func (t transposer) depth() int { return max(8/t.side, 1) }

// sourceRows returns the row for the nth 16 bytes of vector i. It may count on load's order.
type sourceRows func(i, nth int) Int

func (t transposer) evenRows(first, step Int) sourceRows {
	row, laneStep := first.Var(), step.Mul(N(t.side))
	halfway := laneStep.Shr(1)
	var p Int
	return func(i, nth int) Int {
		switch {
		case nth > 0:
			p = p.Add(laneStep)
		case i >= t.side/2:
			p = row.Add(halfway)
		default:
			if p = row; i > 0 {
				row.Inc(step)
			}
		}
		return p
	}
}

// steps takes that many, one after another along the source's rows, and stores the destination's in order.
func (t transposer) steps(count int, source func() sourceRows, store func(row Vec)) {
	if t.side < t.b.Registers() {
		rows := make([]Vec, count*t.side)
		t.load(source(), count, func(step, i int, x Vec) { rows[step*t.side+i] = x })
		for step := range count {
			zipAll(rows[step*t.side:][:t.side], store)
		}
		return
	}
	// Short of registers, read everything once for each half of the result.
	for _, zip := range []func(x, y Vec) Vec{Vec.ZipLow, Vec.ZipHigh} {
		rows := make([]Vec, t.side/2)
		t.load(source(), 1, func(_, i int, x Vec) {
			if i >= len(rows) {
				x = zip(rows[i-len(rows)], x)
			}
			rows[i%len(rows)] = x
		})
		zipAll(rows, store)
	}
}

func (t transposer) load(row sourceRows, count int, use func(step, i int, x Vec)) {
	for n := range t.side {
		i := n/2 + n%2*t.side/2 // pairs that are zipped together come one after the other
		p, x := row(i, 0), make([]Vec, count)
		for step := range x {
			x[step] = p.At(16*step).Load(t.t, t.side).Resize(t.lanes)
		}
		for nth := 1; nth < t.lanes/t.side; nth++ {
			p = row(i, nth)
			for step := range x {
				x[step] = x[step].Insert(nth, p.At(16*step))
			}
		}
		for step := range x {
			use(step, i, x[step])
		}
	}
}

// zipAll zips rows until they are the destination's.
func zipAll(rows []Vec, store func(row Vec)) {
	if len(rows) == 1 {
		store(rows[0])
		return
	}
	half := len(rows) / 2
	low, high := make([]Vec, half), make([]Vec, half)
	for i := range half {
		low[i], high[i] = rows[i].ZipLow(rows[half+i]), rows[i].ZipHigh(rows[half+i])
	}
	zipAll(low, store)
	zipAll(high, store)
}

// overlappingSteps runs body at every nth value of the variable at, and last at
// end-n. While there is room, body takes several steps at once.
func overlappingSteps(b *vec.Builder, at Int, end func() Int, n, several int, body func(at Int, steps int)) {
	done := b.NewLabel("done")
	for _, steps := range slices.Compact([]int{several, 1}) {
		again, fewer := b.NewLabel("step"), b.NewLabel("fewer")
		fits := func(cond vec.Cond) vec.Test { return at.Is(cond, end().Sub(N(steps*n))) }
		if steps > 1 {
			b.JumpIf(fits(vec.Greater), fewer)
		} else if several > 1 {
			b.If(fits(vec.Greater), func() { at.Set(end().Sub(N(n))) })
		}
		b.Place(again)
		body(at, steps)
		at.Inc(N(steps * n))
		b.JumpIf(fits(vec.LessEqual), again)
		b.JumpIf(at.Is(vec.Equal, end()), done)
		if steps == 1 {
			at.Set(end().Sub(N(n)))
			b.Jump(again)
		}
		b.Place(fewer)
	}
	b.Place(done)
}
