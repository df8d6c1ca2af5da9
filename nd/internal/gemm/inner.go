package gemm

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A result of very few columns would leave most of each vector empty. If the rows
// of a are dense, vectors run along the depth instead, as inner products.

// innerBytes is how much of b one pass takes, and of a if that is packed, so that they stay in cache.
const innerBytes = 16 << 10

// suitsInner reports whether inner products beat the micro-kernels, if the rows of a are dense.
func (a *arithmetic) suitsInner(rows, depth, cols int) bool {
	const (
		leastRows  = 4
		leastDepth = 16 // for each column, to repay folding its vectors
	)
	return a.kernels.Inner[0] != nil && a.parts == 1 && 2*cols <= a.kernels.Lanes && rows >= leastRows && depth >= leastDepth*cols
}

// columns returns a block of b in which each column is dense.
func (w *worker) columns(e extent, b block) block {
	if w.matrices[right].direct {
		return b
	}
	e.rows, e.cols = e.cols, e.rows
	packed := dense(&w.scratch[right], e, w.size)
	w.convert(right, 0, e, packed, b.transposed())
	return packed.transposed()
}

func (b block) transposed() block { return block{b.first, b.batch, b.col, b.row} }

// accumulateInner is accumulate by inner products.
func (a *arithmetic) accumulateInner(e extent, depth int, adding bool, sums, factors, columns block) {
	b := raw.Block{Rows: e.rows, Cols: depth, Step: [...]int{sums.row, factors.row, columns.col, sums.col}}
	b.Aux[0] = loops.OneIf(adding)
	b.Aux[raw.Ahead] = strided.RoundUp(strided.CeilDiv(raw.Lead, depth*a.size), loops.InnerRows) * factors.row
	for n := range e.count {
		for col := 0; col < e.cols; col += len(a.kernels.Inner) {
			b.Ptr[0], b.Ptr[1] = sums.at(0, col).first.Add(n*sums.batch), factors.first.Add(n*factors.batch)
			b.Ptr[2] = columns.at(0, col).first.Add(n * columns.batch)
			a.kernels.Inner[min(e.cols-col, len(a.kernels.Inner))-1].Run(&b)
		}
	}
}
