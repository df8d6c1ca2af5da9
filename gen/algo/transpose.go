package algo

import "github.com/ndarray/ndarray/gen/vec"

// transpose makes element r of source row c element c of destination row r.
// Aux[1] is the bytes between the source's rows. It finishes the destination in
// bands of Aux[3] rows, which is at least one step. Aux[Ahead] suits a source whose rows adjoin.
//
// One step reads 16 bytes from each of width/size source rows, and writes width
// bytes to each of 16/size destination rows. Loads put each 16 bytes in its
// place in a register, so only the cheap shuffles within 16 bytes remain. The
// last step in each direction overlaps the one before.
func transpose(b *vec.Builder, size, width int) {
	t, side, lanes := vec.Type{Kind: vec.Unsigned, Size: size}, 16/size, width/size
	block := b.Block()
	dstStep, srcStep := block.Step(0), block.Aux(1).Int()

	load := func(src Int, use func(i int, x Vec)) {
		row, laneStep := src.Var(), srcStep.Mul(N(side))
		for n := range side {
			// Pairs that are zipped together come one after the other.
			i := n/2 + n%2*side/2
			p := row.Var()
			if n%2 == 1 {
				p.Inc(laneStep.Shr(1))
				row.Inc(srcStep)
			}
			x := p.At(0).Load(t, side).Resize(lanes)
			for nth := 1; nth < width/16; nth++ {
				p.Inc(laneStep)
				x = x.Insert(nth, p.At(0))
			}
			use(i, x)
		}
	}
	step := func(dst, src Int) {
		var finish func(rows []Vec)
		finish = func(rows []Vec) {
			if len(rows) == 1 {
				dst.At(0).Store(rows[0])
				dst.Inc(dstStep)
				return
			}
			half := len(rows) / 2
			low, high := make([]Vec, half), make([]Vec, half)
			for i := range half {
				low[i], high[i] = rows[i].ZipLow(rows[half+i]), rows[i].ZipHigh(rows[half+i])
			}
			finish(low)
			finish(high)
		}
		if side < b.Registers() {
			rows := make([]Vec, side)
			load(src, func(i int, x Vec) { rows[i] = x })
			finish(rows)
			return
		}
		// Short of registers, read everything once for each half of the result.
		for _, zip := range []func(x, y Vec) Vec{Vec.ZipLow, Vec.ZipHigh} {
			rows := make([]Vec, side/2)
			load(src, func(i int, x Vec) {
				if i >= side/2 {
					x = zip(rows[i-side/2], x)
				}
				rows[i%(side/2)] = x
			})
			finish(rows)
		}
	}
	band, nextBand := b.Int(0), b.NewLabel("band")
	b.Place(nextBand)
	bandEnd := band.Add(block.Aux(3).Int())
	b.If(bandEnd.Add(N(side)).Is(vec.Greater, block.Rows()), func() { bandEnd.Set(block.Rows()) })
	overlappingSteps(b, b.Int(0), block.Cols, lanes, func(col Int) {
		dst, src := block.Ptr(0).Add(col.Mul(N(size))), block.Ptr(1).Add(col.Mul(srcStep))
		overlappingSteps(b, band.Var(), func() Int { return bandEnd }, side, func(row Int) {
			readAhead(block.Aux(Ahead).Int(), []Int{src.Add(row.Mul(N(width)))}, func(int) int { return width * side })
			step(dst.Add(row.Mul(dstStep)), src.Add(row.Mul(N(size))))
		})
	})
	band.Set(bandEnd)
	b.JumpIf(band.Is(vec.Less, block.Rows()), nextBand)
}

// overlappingSteps runs body at every nth value of the variable at, and last at end-n.
func overlappingSteps(b *vec.Builder, at Int, end func() Int, n int, body func(at Int)) {
	again := b.NewLabel("step")
	b.Place(again)
	body(at)
	last := end().Sub(N(n))
	b.If(at.Is(vec.Less, last), func() {
		at.Inc(N(n))
		b.JumpIf(at.Is(vec.LessEqual, last), again)
		at.Set(last)
		b.Jump(again)
	})
}
