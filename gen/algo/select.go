package algo

import (
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// The kernels that pick and order elements. Ptr[3] is loops.PartitionTable.
func selection() Family {
	compresses := Table{Name: "compress", Doc: "keeps the elements that a mask chooses. Its keys are sizeKey's."}
	for key, t := range vec.Types(vec.Unsigned) {
		compresses.Kernels = append(compresses.Kernels, Kernel{
			Key: fmt.Sprint(key), Name: "Compress" + t.Name(), Plain: fmt.Sprintf("compressLoop[[%d]byte]", t.Size),
			Write: func(b *vec.Builder, width int) { compress(b, t, width/t.Size) },
		})
	}
	compresses.Kernels = append(compresses.Kernels, Kernel{Key: "4", Plain: "compressLoop[[16]byte]"})
	partitions := Table{Name: "Partition", Doc: "deals keys to two places; see partition in gen/algo."}
	networks := Table{Name: "network", Doc: "sorts rows of 2^(key%8) vectors, of int32 below key 8 and int64 from there."}
	exchanges := Table{Name: "Exchange", Doc: "orders pairs of rows; see exchange in gen/algo."}
	flips := Table{Name: "FlipNegatives", Doc: "turns floats into integers in the same order, with NaN last."}
	unflips := Table{Name: "UnflipNegatives", Doc: "undoes FlipNegatives."}
	for n, t := range []vec.Type{vec.I32, vec.I64} {
		k := typed("Partition", t)
		k.Plain, k.Write = fmt.Sprintf("partitionLoop[%s]", t.Go()), func(b *vec.Builder, width int) { partition(b, t, width/t.Size) }
		partitions.Kernels = append(partitions.Kernels, k)
		k = typed(exchanges.Name, t)
		k.Plain, k.Write = fmt.Sprintf("exchangeLoop[%s]", t.Go()), func(b *vec.Builder, width int) { exchange(b, t, width/t.Size) }
		exchanges.Kernels = append(exchanges.Kernels, k)
		for height := range 6 {
			networks.Kernels = append(networks.Kernels, Kernel{
				Key: fmt.Sprint(8*n + height), Name: fmt.Sprint("Network", t.Name(), "By", 1<<height),
				Write: func(b *vec.Builder, _ int) { sortRows(b, t, height) },
			})
		}
		float := vec.Type{Kind: vec.Float, Size: t.Size}
		flip, unflip := typed(flips.Name, float), typed(unflips.Name, float)
		flip.Plain, unflip.Plain = fmt.Sprintf("flipLoop[%s, %s]", float.Go(), t.Go()), fmt.Sprintf("unflipLoop[%s]", t.Go())
		flip.Write = mapping{types: []vec.Type{t, float}, unroll: 2, eval: func(x []Vec) Vec {
			return flipNegative(x[0].IsNaN().Select(x[0].Abs(), x[0]).As(t))
		}}.write
		unflip.Write = mapping{types: []vec.Type{t, t}, unroll: 2, eval: func(x []Vec) Vec { return flipNegative(x[0]) }}.write
		flips.Kernels, unflips.Kernels = append(flips.Kernels, flip), append(unflips.Kernels, unflip)
	}
	rows := Table{Name: "takeRows", Doc: "has one kernel.", Kernels: []Kernel{{Key: "0", Name: "TakeRows", Write: takeRows}}}
	sums := Table{Name: "AddRows", Doc: "scatters rows, with no kernels for signed integers; see addRows in gen/algo."}
	for _, t := range vec.Types(vec.Float | vec.Complex | vec.Unsigned) {
		k := typed(sums.Name, t)
		k.Plain, k.Write = fmt.Sprintf("addRowsLoop[%s]", t.Go()), func(b *vec.Builder, width int) { addRows(b, t, width) }
		sums.Kernels = append(sums.Kernels, k)
	}
	return Family{Name: "select", Tables: []Table{compresses, partitions, networks, exchanges, flips, unflips, rows, sums}}
}

// addRows adds each row at Ptr[1] to the one at Ptr[0] plus the next of the offsets at Ptr[2].
func addRows(b *vec.Builder, t vec.Type, width int) {
	block, parts := b.Block(), 1
	if t.Is(vec.Complex) {
		t, parts = t.Working(), 2
	}
	row, offsets, ahead := block.Ptr(1), block.Ptr(2), block.Aux(Ahead).Int()
	b.Repeat(block.Rows(), func() {
		dst, src := block.Ptr(0).Add(offsets.At(0).Int()), row.Var()
		b.Sweep(block.Cols().Mul(N(parts)), width/t.Size, 1, vec.Steps{
			Each: func(s vec.Span, _ int) {
				src.Add(ahead).At(0).Prefetch()
				s.Store(dst.At(0), s.Load(dst.At(0), t).Add(s.Load(src.At(0), t)))
			},
			After: func(n int) { advanceAll([]Int{dst, src}, N(n*t.Size)) },
		})
		row.Inc(block.Step(1))
		offsets.Inc(N(8))
	})
}

// takeRows copies rows of Cols bytes to Ptr[0]. Each lies at Ptr[1] plus the next
// of the offsets at Ptr[2], after whose last are 16 more to prefetch. Without masks,
// a row must fill a vector, and its last overlaps the one before.
func takeRows(b *vec.Builder, width int) {
	block := b.Block()
	dst, base, offsets := block.Ptr(0), block.Ptr(1), block.Ptr(2)
	start, last := block.Cols().Sub(N(width)), vec.Whole(width)
	if b.HasMasks() {
		start = block.Cols().Sub(N(1)).And(N(-width))
		last = vec.Part(block.Cols().Sub(start), width)
	}
	last.Prepare(vec.U8)
	b.Repeat(block.Rows(), func() {
		src, later, at := base.Add(offsets.At(0).Int()), base.Add(offsets.At(8*16).Int()), b.Int(0)
		b.While(at.Is(vec.Less, start), func() {
			later.Add(at).At(0).Prefetch()
			dst.Add(at).At(0).Store(src.Add(at).At(0).Load(vec.U8, width))
			at.Inc(N(width))
		})
		later.Add(block.Cols().Sub(N(1))).At(0).Prefetch()
		last.Store(dst.Add(start).At(0), last.Load(src.Add(start).At(0), vec.U8))
		dst.Inc(block.Step(0))
		offsets.Inc(N(8))
	})
}

func flipNegative(x Vec) Vec { return x.IsNegative().Select(x.Xor(greatest(x)), x) }

// compress writes the elements at Ptr[1] whose bools at Ptr[2] are set to Ptr[0],
// which has a vector to spare, and their bytes to Aux[0].
func compress(b *vec.Builder, t vec.Type, lanes int) {
	block := b.Block()
	dst, src, bools, table := block.Ptr(0), block.Ptr(1), block.Ptr(2), block.Ptr(3)
	b.Sweep(block.Cols(), lanes, 1, vec.Steps{
		Each: func(s vec.Span, _ int) {
			chosen, x := s.Load(bools.At(0), vec.U8).NonZero(), s.Load(src.At(0), t)
			bits := chosen.Bits()
			if !x.CanPartition() {
				x = x.Compress(chosen)
			} else {
				x = x.Partition(bits, table)
			}
			dst.At(0).Store(x)
			dst.Inc(bits.PopCount().Mul(N(t.Size)))
		},
		After: func(n int) { src.Inc(N(n * t.Size)); bools.Inc(N(n)) },
	})
	block.Aux(0).SetInt(dst.Sub(block.Ptr(0)))
}

// partition reads Rows vectors, Step[1] apart, from Ptr[1]. Keys below the one
// at Ptr[2] go to the front of the range from Aux[0] to Aux[1] bytes past Ptr[0],
// and the others to its back. The range shrinks, and what is left of it is undefined.
func partition(b *vec.Builder, t vec.Type, lanes int) {
	block := b.Block()
	src, step, table, pivot := block.Ptr(1), block.Step(1), block.Ptr(3), block.Ptr(2).At(0).Splat(t, lanes)
	front, back := block.Ptr(0).Add(block.Aux(0).Int()), block.Ptr(0).Add(block.Aux(1).Int())
	ahead := step.Mul(N(64))
	b.Repeat(block.Rows(), func() {
		src.Add(ahead).At(0).Prefetch()
		x := src.At(0).Load(t, lanes)
		low := x.Less(pivot)
		bits := low.Bits()
		lows := bits.PopCount()
		if x.CanPartition() {
			x = x.Partition(bits, table)
			front.At(0).Store(x)
			back.At(-x.Bytes()).Store(x)
		} else {
			front.At(0).Store(x.Compress(low))
			vec.Part(b.Int(lanes).Sub(lows), lanes).Store(back.Add(lows.Mul(N(t.Size))).At(-x.Bytes()), x.Compress(low.Not()))
		}
		bytes := lows.Mul(N(t.Size))
		front.Inc(bytes)
		back.Inc(bytes.Sub(N(x.Bytes())))
		src.Inc(step)
	})
	block.Aux(0).SetInt(front.Sub(block.Ptr(0)))
	block.Aux(1).SetInt(back.Sub(block.Ptr(0)))
}
