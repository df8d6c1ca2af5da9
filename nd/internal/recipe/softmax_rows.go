package recipe

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A rowSoftmax makes all its passes over a few rows while they are in first-level cache.
type rowSoftmax struct {
	t       dtype.DType
	length  int
	scratch [][]byte // for each worker
}

var rowSoftmaxes mem.Pool[rowSoftmax]

// softmaxOfRows is Softmax along one dense axis of middling length, and reports whether this is one.
func softmaxOfRows(dst, src *engine.Operand, l *strided.Layout, mask uint64, t dtype.DType) bool {
	const shortest, longest = 32, 32 << 10
	if bits.OnesCount64(mask) != 1 || loops.Chain.For(t) == nil {
		return false
	}
	axis := bits.TrailingZeros64(mask)
	if n := l.Dims()[axis]; n < shortest || n > longest || l.Strides()[axis] != 1 {
		return false
	}
	s := rowSoftmaxes.Get()
	s.t, s.length = t, l.Dims()[axis]
	engine.EachLane(dst, src, axis, loops.Exp.Cost(t)+4*t.Size(), s)
	rowSoftmaxes.Put(s)
	return true
}

func (s *rowSoftmax) Threads(n int) { s.scratch = mem.Resize(s.scratch, n) }

func (s *rowSoftmax) Run(worker, count int, dst, src raw.Rows) {
	size, rowBytes := src.Size, s.length*src.Size
	s.scratch[worker] = mem.Reserve(s.scratch[worker], count*(rowBytes+size))
	shifted := raw.Rows{First: raw.Start(s.scratch[worker]), Step: rowBytes, Size: size}
	perRow := raw.Rows{First: shifted.At(count), Step: size, Size: size}
	fold := func(across *loops.Op, x raw.Rows) {
		b := raw.Block{Rows: count, Cols: s.length}
		b.Ptr[0], b.Ptr[1], b.Step[1] = perRow.First, x.First, x.Step
		across.For(s.t).Run(&b)
	}
	withPerRow := func(op *loops.Op, to, x raw.Rows) {
		links := [...]raw.Link{
			{Code: raw.LinkLoad, First: x.First, Step: x.Step, Mask: -1, Ahead: count * x.Step}, // the next call's rows
			{Code: op.Link | raw.LinkSplat, First: perRow.First, Step: size},
			{Code: raw.LinkEnd},
		}
		b := raw.Block{Rows: count, Cols: s.length}
		b.Ptr[0], b.Step[0], b.Ptr[1] = to.First, to.Step, raw.To(&links)
		b.Aux[raw.Repeatable] = loops.OneIf(to.First != x.First)
		loops.Chain.For(s.t).Run(&b)
	}
	fold(&loops.MaxAcross, src)
	withPerRow(&loops.Sub, shifted, src)
	if dst.Step == rowBytes {
		loops.Exp.For(s.t).Over(1, count*s.length, dst, shifted)
	} else {
		loops.Exp.For(s.t).Over(count, s.length, dst, shifted)
	}
	fold(&loops.SumAcross, dst)
	loops.Reciprocal.For(s.t).Over(1, count, perRow, perRow)
	withPerRow(&loops.Mul, dst, dst)
}
