package algo

import (
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// The kernels that only move bytes. Aux[0] and Aux[1] are the bytes between the
// columns of the destination and source. Aux[2] is those in an element, or for a transpose Ahead.
func moves() Family {
	sizes := func(name, doc string, count int, plain string, write func(b *vec.Builder, size int)) Table {
		table := Table{Name: name, Doc: doc}
		for key := range count {
			k := Kernel{Key: fmt.Sprint(key), Name: fmt.Sprint(upperFirst(name), 1<<key)}
			k.Write = func(b *vec.Builder, _ int) { write(b, 1<<key) }
			if plain != "" {
				k.Plain = fmt.Sprintf(plain, 1<<key)
			}
			table.Kernels = append(table.Kernels, k)
		}
		return table
	}
	single := func(name, doc, plain string, write func(*vec.Builder)) Table {
		k := Kernel{Key: "0", Name: upperFirst(name), Plain: plain, Write: func(b *vec.Builder, _ int) { write(b) }}
		return Table{Name: name, Doc: doc, Kernels: []Kernel{k}}
	}
	shuffles := Table{Name: "shuffle", Doc: "has the number of windows for its keys."}
	for windows := 1; windows <= maxWindows; windows++ {
		shuffles.Kernels = append(shuffles.Kernels, Kernel{
			Key: fmt.Sprint(windows), Name: fmt.Sprint("Shuffle", windows), Write: func(b *vec.Builder, _ int) { shuffle(b, windows) },
		})
	}
	return Family{Name: "move", Tables: append([]Table{
		sizes("copyExact", "copies elements whose size is a power of two.", 6, "copyExactLoop[[%d]byte]", copyExact),
		sizes("copyBetween", "copies elements of up to twice a power of two.", 6, "", copyBetween),
		single("copyLong", "copies elements of 64 bytes or more.", "", copyLong),
		sizes("fill", "repeats one element along each row.", 4, "fillLoop[[%d]byte]", fill),
		sizes("transposeWide", "transposes in whole registers.", 4, "", func(b *vec.Builder, size int) { transpose(b, size, b.Width()) }),
		sizes("transposeNarrow", "transposes in 16 bytes.", 4, "", func(b *vec.Builder, size int) { transpose(b, size, 16) }),
		sizes("listedWide", "is transposeWide for listed rows.", 4, "", func(b *vec.Builder, size int) { transposeListed(b, size, b.Width()) }),
		sizes("listedNarrow", "is transposeNarrow for listed rows.", 4, "", func(b *vec.Builder, size int) { transposeListed(b, size, 16) }),
		sizes("gather", "copies elements with any step to dense rows.", 4, "", gather),
		shuffles,
		single("stream", "copies rows of bytes around the cache.", "", stream),
		single("fence", "orders what was streamed.", "", (*vec.Builder).Fence),
		single("prefetch", "asks for rows of bytes to be cached.", "", prefetch),
	}, interleavings()...)}
}

// eachElement runs body for each column of each row, unroll at a time if it can.
// nth counts from 0 within each unrolled pass.
func eachElement(b *vec.Builder, block vec.Block, unroll int, body func(dst, src Int, nth int)) {
	dstStep, srcStep := block.Aux(0).Int(), block.Aux(1).Int()
	block.EachRow(2, func(at []Int) {
		left := block.Cols()
		for n := unroll; n > 0; n /= max(unroll, 2) {
			b.Chunks(left, n, func() {
				for nth := range n {
					body(at[0], at[1], nth)
					at[0].Inc(dstStep)
					at[1].Inc(srcStep)
				}
			})
		}
	})
}

// moveBytes copies a power of two of bytes through the registers that suit.
func moveBytes(b *vec.Builder, dst, src Int, size int) {
	if size <= 8 {
		dst.At(0).SetUint(size, src.At(0).Uint(size))
		return
	}
	for at := 0; at < size; at += b.Width() {
		dst.At(at).Store(src.At(at).Load(vec.U8, min(size, b.Width())))
	}
}

func copyExact(b *vec.Builder, size int) {
	eachElement(b, b.Block(), 4, func(dst, src Int, _ int) { moveBytes(b, dst, src, size) })
}

// endOverlapping covers left elements, at least n, with steps of n. Before the last,
// it has move go back by a negative count of them if that is needed.
func endOverlapping(left Int, n int, step func(), move func(elements Int)) {
	b := left.Builder()
	again := b.NewLabel("step")
	b.Place(again)
	step()
	left.Dec(N(n))
	b.JumpIf(left.Is(vec.GreaterEqual, N(n)), again)
	b.If(left.Is(vec.Greater, N(0)), func() {
		move(left.Sub(N(n)))
		left.Set(b.Int(n))
		b.Jump(again)
	})
}

// copyBetween covers an element with two moves that overlap.
func copyBetween(b *vec.Builder, size int) {
	block := b.Block()
	rest := block.Aux(2).Int().Sub(N(size))
	eachElement(b, block, 1, func(dst, src Int, _ int) {
		moveBytes(b, dst, src, size)
		moveBytes(b, dst.Add(rest), src.Add(rest), size)
	})
}

// copyLong aligns its stores, and covers each end with a move that overlaps.
func copyLong(b *vec.Builder) {
	block, width := b.Block(), b.Width()
	eachElement(b, block, 1, func(dst, src Int, _ int) {
		left := block.Aux(2).Int()
		moveBytes(b, dst, src, width)
		head := b.Int(width).Sub(dst.And(N(width - 1)))
		dst, src = dst.Add(head), src.Add(head)
		left.Dec(head)
		for _, n := range []int{4 * width, width} {
			b.While(left.Is(vec.Greater, N(n)), func() {
				moveBytes(b, dst, src, n)
				dst.Inc(N(n))
				src.Inc(N(n))
				left.Dec(N(n))
			})
		}
		left.Dec(N(width))
		dst.Inc(left)
		src.Inc(left)
		moveBytes(b, dst, src, width)
	})
}

func fill(b *vec.Builder, size int) {
	block, t, lanes := b.Block(), vec.Type{Kind: vec.Unsigned, Size: size}, b.Width()/size
	done := b.NewLabel("filled")
	// Two stores cover a short row, one from each end.
	for n := 16 / size; n <= lanes; n *= 2 {
		beyond := block.Cols().Sub(N(n))
		b.If(beyond.Is(vec.GreaterEqual, N(0)), func() {
			most := 2*n - 1 // and the next width takes twice n in one store
			if n == lanes {
				most++
			}
			b.If(beyond.Is(vec.LessEqual, N(most-n)), func() {
				last, dst, src, dstStep, srcStep := beyond.Mul(N(size)), block.Ptr(0), block.Ptr(1), block.Step(0), block.Step(1)
				rows := func(twice bool) {
					b.Repeat(block.Rows(), func() {
						x := src.At(0).Splat(t, n)
						if dst.At(0).Store(x); twice {
							dst.Add(last).At(0).Store(x)
						}
						dst.Inc(dstStep)
						src.Inc(srcStep)
					})
					b.Jump(done)
				}
				b.If(last.Is(vec.Equal, N(0)), func() { rows(false) })
				rows(true)
			})
		})
	}
	block.EachRow(2, func(at []Int) {
		x := at[1].At(0).Splat(t, lanes)
		b.Sweep(block.Cols(), lanes, 4, vec.Steps{
			Each:  func(s vec.Span, first int) { s.Store(at[0].At(first*size), x) },
			After: func(n int) { at[0].Inc(N(n * size)) },
		})
	})
	b.Place(done)
}

const cacheLine = 64

func prefetch(b *vec.Builder) {
	block := b.Block()
	block.EachRow(1, func(at []Int) {
		left := block.Cols()
		b.DoWhile(left.Is(vec.Greater, N(0)), func() {
			at[0].At(0).Prefetch()
			at[0].Inc(N(cacheLine))
			left.Dec(N(cacheLine))
		})
	})
}

// stream writes whole cache lines around the cache, and the ends of a row as usual.
func stream(b *vec.Builder) {
	block, width := b.Block(), b.Width()
	block.EachRow(2, func(at []Int) {
		dst, src, left := at[0], at[1], block.Cols()
		cached := func(count Int) {
			to, from := dst.Var(), src.Var()
			b.Sweep(count, width, 1, vec.Steps{
				Each:  func(s vec.Span, _ int) { s.Store(to.At(0), s.Load(from.At(0), vec.U8)) },
				After: func(n int) { to.Inc(N(n)); from.Inc(N(n)) },
			})
		}
		// Stores leave in order, so one that waited for the line at a row's end would hold up the rest.
		endAhead := dst.Add(left).Add(block.Step(0).Mul(N(4)))
		b.If(endAhead.And(N(cacheLine-1)).Is(vec.NotEqual, N(0)), endAhead.At(0).Prefetch)
		head := b.Int(0).Sub(dst).And(N(cacheLine - 1))
		b.If(head.Is(vec.Less, left), func() {
			cached(head)
			dst.Inc(head)
			src.Inc(head)
			left.Dec(head)
			b.Chunks(left, cacheLine, func() {
				for at := 0; at < cacheLine; at += width {
					dst.At(at).Stream(src.At(at).Load(vec.U8, width))
				}
				dst.Inc(N(cacheLine))
				src.Inc(N(cacheLine))
			})
		})
		cached(left)
	})
}
