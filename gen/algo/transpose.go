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
	t := transposer{b, vec.Type{Kind: vec.Unsigned, Size: size}, 16 / size, width / size, block.Step(0), block.Aux(1).Int()}
	// Steps on wide elements are so short that finding their rows would take longer.
	deep, across := max(8/t.side, 1), 1
	if size > 1 && b.Width() < cacheLine { // more of each line is written while it is at hand
		across = 2
	}
	band, nextBand := b.Int(0), b.NewLabel("band")
	b.Place(nextBand)
	bandEnd := band.Add(block.Aux(3).Int())
	b.If(bandEnd.Add(N(t.side)).Is(vec.Greater, block.Rows()), func() { bandEnd.Set(block.Rows()) })
	overlappingSteps(b, b.Int(0), block.Cols, t.lanes, across, func(col Int, across int) {
		dst, src := block.Ptr(0).Add(col.Mul(N(size))), block.Ptr(1).Add(col.Mul(t.srcStep))
		overlappingSteps(b, band.Var(), func() Int { return bandEnd }, t.side, deep, func(row Int, deep int) {
			readAhead(block.Aux(Ahead).Int(), []Int{src.Add(row.Mul(N(across * width)))}, func(int) int { return across * width * deep * t.side })
			for nth := range across {
				from := src.Add(row.Mul(N(size)))
				if nth > 0 {
					from.Inc(t.srcStep.Mul(N(nth * t.lanes)))
				}
				t.steps(dst.Add(row.Mul(t.dstStep)).At(nth*width), from, deep)
			}
		})
	})
	band.Set(bandEnd)
	b.JumpIf(band.Is(vec.Less, block.Rows()), nextBand)
}

type transposer struct {
	b                *vec.Builder
	t                vec.Type
	side, lanes      int // the destination rows and source rows of one step
	dstStep, srcStep Int
}

// steps takes that many, one after another along the source's rows. It changes dst.
func (t transposer) steps(dst vec.Addr, src Int, count int) {
	if t.side < t.b.Registers() {
		rows := make([]Vec, count*t.side)
		t.load(src, count, func(step, i int, x Vec) { rows[step*t.side+i] = x })
		for step := range count {
			t.finish(dst, rows[step*t.side:][:t.side])
		}
		return
	}
	// Short of registers, read everything once for each half of the result.
	for _, zip := range []func(x, y Vec) Vec{Vec.ZipLow, Vec.ZipHigh} {
		rows := make([]Vec, t.side/2)
		t.load(src, 1, func(_, i int, x Vec) {
			if i >= len(rows) {
				x = zip(rows[i-len(rows)], x)
			}
			rows[i%len(rows)] = x
		})
		t.finish(dst, rows)
	}
}

func (t transposer) load(src Int, count int, use func(step, i int, x Vec)) {
	row, laneStep := src.Var(), t.srcStep.Mul(N(t.side))
	for n := range t.side {
		// Pairs that are zipped together come one after the other.
		p, x := row.Var(), make([]Vec, count)
		if n%2 == 1 {
			p.Inc(laneStep.Shr(1))
			row.Inc(t.srcStep)
		}
		for step := range x {
			x[step] = p.At(16*step).Load(t.t, t.side).Resize(t.lanes)
		}
		for nth := 1; nth < t.lanes/t.side; nth++ {
			p.Inc(laneStep)
			for step := range x {
				x[step] = x[step].Insert(nth, p.At(16*step))
			}
		}
		for step := range x {
			use(step, n/2+n%2*t.side/2, x[step])
		}
	}
}

// finish zips rows until they are the destination's, and moves dst past them.
func (t transposer) finish(dst vec.Addr, rows []Vec) {
	if len(rows) == 1 {
		dst.Store(rows[0])
		dst.Base.Inc(t.dstStep)
		return
	}
	half := len(rows) / 2
	low, high := make([]Vec, half), make([]Vec, half)
	for i := range half {
		low[i], high[i] = rows[i].ZipLow(rows[half+i]), rows[i].ZipHigh(rows[half+i])
	}
	t.finish(dst, low)
	t.finish(dst, high)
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
