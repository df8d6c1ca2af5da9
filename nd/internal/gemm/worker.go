package gemm

import (
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A worker is one thread's scratch.
type worker struct {
	*job
	scratch [3][]byte
	staging [2][]byte // between a move and a cast, or two casts
	movers  [3][2]move.Mover
}

// A block is part of an operand, or its packed copy. Its steps are in bytes.
type block struct {
	first           raw.Pointer
	batch, row, col int
}

func (b block) at(row, col int) block {
	b.first = b.first.Add(row*b.row + col*b.col)
	return b
}

// An extent is the size of a block.
type extent struct{ count, rows, cols int }

func (j *job) Do(id, share int) {
	from, to := parallel.Share(j.items, j.shares, share)
	for item := from; item < to; item++ {
		var at, offsets [3]int
		rest := item
		for i := 2; rest > 0 && i >= 0; i-- {
			at[i], rest = rest%j.along[i], rest/j.along[i]
		}
		last := len(j.plan.Dims) - 1
		j.plan.Locate(rest, last, offsets[:])
		first, row, col := at[0]*j.count, at[1]*j.rows, at[2]*j.cols
		var blocks [3]block
		for i := range blocks {
			x := &j.matrices[i]
			blocks[i] = block{x.data.Add(offsets[i]*x.size + first*x.batch), x.batch, x.row, x.col}
		}
		e := extent{min(j.count, j.plan.Dims[last]-first), min(j.rows, j.m-row), min(j.cols, j.n-col)}
		j.workers[id].multiply(e, j.depthOf(first), blocks[result].at(row, col), blocks[left].at(row, 0), blocks[right].at(0, col))
	}
}

// multiply computes one item, over its whole depth.
func (w *worker) multiply(e extent, whole int, c, a, b block) {
	sums := c
	if !w.matrices[result].direct {
		sums = dense(&w.scratch[result], e, w.size)
	}
	pack, accumulate := (*worker).panels, (*arithmetic).accumulate
	if w.inner {
		pack, accumulate = (*worker).columns, (*arithmetic).accumulateInner
	}
	for k := 0; k < whole; k += w.depth {
		depth := min(w.depth, whole-k)
		panels := pack(w, extent{e.count, depth, e.cols}, b.at(k, 0))
		for row := 0; row < e.rows; row += w.band {
			rows, factors := min(w.band, e.rows-row), a.at(row, k)
			if part := (extent{e.count, rows, depth}); !w.matrices[left].direct {
				packed := dense(&w.scratch[left], part, w.size)
				w.convert(left, 0, part, packed, factors)
				factors = packed
			}
			accumulate(&w.arithmetic, extent{e.count, rows, e.cols}, depth, k > 0, sums.at(row, 0), factors, panels)
		}
	}
	if !w.matrices[result].direct {
		w.deliver(e, c, sums)
	}
}

// accumulate runs the micro-kernels over a block of sums. The columns of panels are whole panels.
func (a *arithmetic) accumulate(e extent, depth int, adding bool, sums, factors, panels block) {
	p, cols := a.kernels, e.cols*a.parts
	whole, width := cols/p.Cols, p.Cols*a.size/a.parts
	b := raw.Block{Step: [...]int{sums.row, factors.row, panels.row, factors.col}}
	if b.Aux[3] = depth * a.parts; a.parts == 2 {
		b.Step[3] = a.size / 2
	}
	if adding {
		b.Ptr[3] = sums.first
	}
	row := 0
	if cols <= p.Cols && e.count == 1 && e.rows >= p.Rows { // one call goes down the only panel
		b.Ptr[0], b.Ptr[1], b.Ptr[2], b.Cols = sums.first, factors.first, panels.first, cols
		b.Rows, b.Aux[0], b.Aux[1] = e.rows/p.Rows, p.Rows*sums.row, p.Rows*factors.row
		p.Kernel(p.Rows, cols).Run(&b)
		row = b.Rows * p.Rows
	}
	for ; row < e.rows; row += p.Rows {
		rows := min(p.Rows, e.rows-row)
		b.Ptr[1] = factors.at(row, 0).first
		for panel := 0; panel*p.Cols < cols; {
			b.Ptr[0], b.Ptr[2] = sums.first.Add(row*sums.row+panel*width), panels.at(0, panel).first
			b.Cols = min(p.Cols, cols-panel*p.Cols)
			if e.count > 1 || panel == whole {
				b.Rows, b.Aux[0], b.Aux[1], b.Aux[2] = e.count, sums.batch, factors.batch, panels.batch
				panel++
			} else {
				b.Rows, b.Aux[0], b.Aux[1], b.Aux[2] = whole, width, 0, panels.col
				panel = whole
			}
			p.Kernel(rows, b.Cols).Run(&b)
		}
	}
}
