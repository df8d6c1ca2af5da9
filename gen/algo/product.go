package algo

import (
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// The largest block of a matrix product that stays in registers.
const productRows, productVectors = 6, 4

func products() Family {
	f := Family{Name: "product"}
	for rows := 1; rows <= productRows; rows++ {
		table := Table{Name: fmt.Sprint("product", rows), Doc: "has the keys of Product."}
		for n, t := range []vec.Type{vec.F32, vec.F64, vec.I32, vec.I64} {
			for vectors := 1; vectors <= productVectors; vectors++ {
				table.Kernels = append(table.Kernels, Kernel{
					Key: fmt.Sprint(n*productVectors + vectors - 1), Name: fmt.Sprint("Product", t.Name(), "Of", rows, "By", vectors),
					Write: func(b *vec.Builder, _ int) { product(b, t, rows, vectors) },
				})
			}
		}
		f.Tables = append(f.Tables, table)
	}
	inner := Table{Name: "innerProduct", Doc: "has the keys of Product."}
	for n, t := range []vec.Type{vec.F32, vec.F64} {
		for cols := 1; cols <= productVectors; cols++ {
			inner.Kernels = append(inner.Kernels, Kernel{
				Key: fmt.Sprint(n*productVectors + cols - 1), Name: fmt.Sprint("InnerProduct", t.Name(), "By", cols),
				Write: func(b *vec.Builder, _ int) { innerProducts(b, t, cols) },
			})
		}
	}
	f.Tables = append(f.Tables, inner)
	return f
}

// product is the micro-kernel of matrix products; loops.Product gives its arguments.
// Each step of the depth loads a row of b, and adds its multiples to rows of sums.
func product(b *vec.Builder, t vec.Type, rows, vectors int) {
	spare := 2 // for an element of a, and a mask
	if t.Is(vec.Integer) {
		spare++
	}
	if vectors > b.Registers()/8 || (rows+1)*vectors+spare > b.Registers() {
		vec.Unsupported("too few registers")
	}
	block, lanes, end := b.Block(), b.Width()/t.Size, b.NewLabel("end")
	if !b.HasMasks() { // partial loads and stores are slow, so whole blocks get a loop without them
		b.If(block.Cols().Is(vec.Equal, N(vectors*lanes)), func() {
			productBlocks(b, block, t, rows, vectors, vec.Whole(lanes))
			b.Jump(end)
		})
	}
	productBlocks(b, block, t, rows, vectors, vec.Part(block.Cols().Sub(N((vectors-1)*lanes)), lanes))
	b.Place(end)
}

// productBlocks is the loop of product, where last is the lanes of a row's last vector.
func productBlocks(b *vec.Builder, block vec.Block, t vec.Type, rows, vectors int, last vec.Span) {
	width, lanes := b.Width(), last.Lanes
	last.Prepare(t)
	span := func(v int, mayOverread bool) vec.Span {
		if v < vectors-1 || mayOverread {
			return vec.Whole(lanes)
		}
		return last
	}
	done := b.Int(0)
	start := func(operand int) Int { return block.Ptr(operand).Add(done.Mul(block.Aux(operand).Int())) }
	again := b.NewLabel("again")
	b.Place(again)
	eachOfC := func(do func(i int, at vec.Addr)) {
		c := start(0)
		for i := range rows * vectors {
			if i > 0 && i%vectors == 0 {
				c.Inc(block.Step(0))
			}
			do(i, c.At(i%vectors*width))
		}
	}
	b.If(block.Aux(3).Int().Is(vec.GreaterEqual, N(8)), func() { // c arrives while the sums are made
		eachOfC(func(i int, at vec.Addr) {
			if i%vectors*width%cacheLine == 0 {
				at.Prefetch()
			}
		})
	})
	sums, aRows := make([]Vec, rows*vectors), []Int{start(1)}
	for i := range sums {
		sums[i] = b.Bits(t, lanes, 0).Var()
	}
	for r := 1; r < rows; r++ {
		aRows = append(aRows, aRows[r-1].Add(block.Step(1)))
	}
	bRow, bStep, along, aStep := start(2), block.Step(2), b.Int(0), block.Step(3)
	b.Repeat(block.Aux(3).Int(), func() {
		y := make([]Vec, vectors)
		for v := range y {
			y[v] = span(v, !last.IsWhole() && !last.Guards(t)).Load(bRow.At(v*width), t)
		}
		for r, row := range aRows {
			x := row.SplatAt(along, t, lanes)
			for v, sum := range sums[r*vectors:][:vectors] {
				sum.Set(x.MulAdd(y[v], sum))
			}
		}
		along.Inc(aStep)
		bRow.Inc(bStep)
	})
	eachSum := func(do func(s vec.Span, at vec.Addr, sum Vec)) {
		eachOfC(func(i int, at vec.Addr) { do(span(i%vectors, false), at, sums[i]) })
	}
	b.If(block.Ptr(3).Is(vec.NotEqual, N(0)), func() {
		eachSum(func(s vec.Span, at vec.Addr, sum Vec) { sum.Set(sum.Add(s.Load(at, t))) })
	})
	eachSum(vec.Span.Store)
	done.Inc(N(1))
	b.JumpIf(done.Is(vec.Less, block.Rows()), again)
}
