package algo

import "github.com/ndarray/ndarray/gen/vec"

// innerProducts multiplies rows of a by a few columns of b, with vectors along the
// depth; loops.Product gives its arguments. Several rows share each load of b.
func innerProducts(b *vec.Builder, t vec.Type, cols int) {
	block, lanes, most := b.Block(), b.Width()/t.Size, 4
	if (most+1)*cols+4 > b.Registers() {
		most = 2
	}
	left, c, a := block.Rows(), block.Ptr(0), block.Ptr(1)
	columns, rowStep, columnStep, ahead := block.Ptr(2), block.Step(1), block.Step(2), block.Aux(Ahead).Int()
	for _, rows := range []int{most, 1} {
		b.Chunks(left, rows, func() {
			sums, along := make([]Vec, rows*cols), b.Int(0)
			for i := range sums {
				sums[i] = b.Bits(t, lanes, 0).Var()
			}
			b.Sweep(block.Cols(), lanes, 1, vec.Steps{
				Each: func(s vec.Span, _ int) {
					y, column, row := make([]Vec, cols), columns.Add(along), a.Add(along)
					for k := range y {
						y[k], column = s.Load(column.At(0), t), column.Add(columnStep)
					}
					for r := range rows {
						row.Add(ahead).At(0).Prefetch()
						x := s.Load(row.At(0), t)
						for k, sum := range sums[r*cols:][:cols] {
							sum.Set(x.MulAdd(y[k], sum))
						}
						row = row.Add(rowStep)
					}
				},
				After: func(n int) { along.Inc(N(n * t.Size)) },
			})
			for r := range rows {
				at := c.Var()
				for _, sum := range sums[r*cols:][:cols] {
					storeTotal(block, at, sum)
					at.Inc(block.Step(3))
				}
				c.Inc(block.Step(0))
				a.Inc(rowStep)
			}
		})
	}
}

// storeTotal writes the sum of the lanes of x to one element, or adds it if Aux[0] is set.
func storeTotal(block vec.Block, at Int, x Vec) {
	for x.Lanes > 1 {
		x = Vec.Add(x.Halves())
	}
	total, one := x.Var(), vec.Whole(1)
	x.Builder().If(block.Aux(0).Int().Is(vec.NotEqual, N(0)), func() { total.Set(total.Add(one.Load(at.At(0), x.Type))) })
	one.Store(at.At(0), total)
}
