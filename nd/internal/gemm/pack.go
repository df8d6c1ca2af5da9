package gemm

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// dense returns a row-major block in memory that grows to hold it.
func dense(memory *[]byte, e extent, size int) block {
	*memory = mem.Reserve(*memory, e.count*e.rows*e.cols*size)
	return block{raw.Start(*memory), e.rows * e.cols * size, e.cols * size, size}
}

// panels returns a block of b as the kernels read it: real rows, and a column for each panel.
func (w *worker) panels(e extent, b block) block {
	cols := w.kernels.Cols / w.parts
	if w.matrices[right].direct {
		b.col = cols * w.size
		return b
	}
	width := min(cols, strided.RoundUp(e.cols*w.parts, w.kernels.Lanes)/w.parts)
	each, count := extent{e.count, e.rows * w.parts, width}, strided.CeilDiv(e.cols, cols)
	packed := dense(&w.scratch[right], extent{count * e.count, each.rows, width}, w.size)
	packed.col = e.count * packed.batch
	for panel := range count {
		part := extent{e.count, e.rows, min(cols, e.cols-panel*cols)}
		rows := block{packed.at(0, panel).first, packed.batch, packed.row * w.parts, w.size}
		if part.cols < width && w.kernels.Overreads { // stale subnormals would be slow
			clear(raw.Slice[byte](rows.first, packed.col))
		}
		w.convert(right, loops.OneIf(part.cols < cols), part, rows, b.at(0, panel*cols))
		if w.timesI != nil {
			turned := rows
			turned.first = rows.first.Add(packed.row)
			runCast(w.timesI, part, turned, rows)
		}
	}
	return packed
}

// convert writes a block of an input to dst, which has adjacent columns, in the
// working type. Blocks of another shape take the other mover.
func (w *worker) convert(operand, mover int, e extent, dst, src block) {
	x, m := &w.matrices[operand], &w.movers[operand][mover]
	if x.casts[0] == nil {
		moveBlock(m, x.size, e, dst, src)
		return
	}
	if src.col != x.size {
		staged := dense(&w.staging[0], e, x.size)
		moveBlock(m, x.size, e, staged, src)
		src = staged
	}
	if x.casts[1] == nil {
		runCast(x.casts[0], e, dst, src)
		return
	}
	staged := dense(&w.staging[1], e, x.between)
	runCast(x.casts[0], e, staged, src)
	runCast(x.casts[1], e, dst, staged)
}

// deliver is convert the other way, for the result.
func (w *worker) deliver(e extent, dst, sums block) {
	c := &w.matrices[result]
	if c.casts[0] != nil {
		staged := dense(&w.staging[0], e, c.size)
		runCast(c.casts[0], e, staged, sums)
		sums = staged
	}
	moveBlock(&w.movers[result][0], c.size, e, dst, sums)
}

func moveBlock(m *move.Mover, size int, e extent, dst, src block) {
	m.Copy(size, dst.first, src.first, move.Axis{Len: e.count, Dst: dst.batch, Src: src.batch},
		move.Axis{Len: e.rows, Dst: dst.row, Src: src.row}, move.Axis{Len: e.cols, Dst: dst.col, Src: src.col})
}

func runCast(kernel raw.Kernel, e extent, dst, src block) {
	for n := range e.count {
		kernel.Over(e.rows, e.cols,
			raw.Rows{First: dst.first.Add(n * dst.batch), Step: dst.row, Size: dst.col},
			raw.Rows{First: src.first.Add(n * src.batch), Step: src.row, Size: src.col})
	}
}
