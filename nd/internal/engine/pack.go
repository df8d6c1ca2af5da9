package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// packingCost is that of each byte; see parallel.Grain.
const packingCost = 4

// fetch makes an input's part of the current tile ready for the kernels.
func (w *worker) fetch(operand int) {
	o, s := &w.operands[operand], &w.slots[operand]
	if o.direct {
		s.first, s.step = w.address(operand), o.step
		return
	}
	from, count := 0, w.rows*w.cols
	s.first, s.step = s.scratch, w.cols*o.size
	if o.oneRow {
		from, count, s.step = w.split, w.cols, 0
	}
	// A broadcast input is often the same from one tile to the next. Its edges
	// may have equal counts and different shapes, so only whole tiles are kept.
	offset := w.offset(operand)
	if s.held == count && s.holds == offset && w.edge == 0 {
		return
	}
	s.holds, s.held = offset, count*(1-w.edge)
	w.prepare(operand, from, len(w.dims), false).Run(s.scratch, o.data.Add(offset))
}

// prepare returns a mover from an operand to scratch that is dense along a range
// of the current tile's axes, or back.
func (w *worker) prepare(operand, from, to int, back bool) *move.Mover {
	size := w.operands[operand].size
	w.axes = mem.Resize(w.axes, to-from)
	dense := size
	for axis := to - 1; axis >= from; axis-- {
		a := move.Axis{Len: w.dims[axis], Dst: dense, Src: w.plan.Stride(axis, operand) * size}
		if back {
			a.Dst, a.Src = a.Src, a.Dst
		}
		w.axes[axis-from] = a
		dense *= a.Len
	}
	m := &w.slots[operand].movers[w.edge]
	m.Prepare(size, w.axes)
	return m
}

// open gives the kernels a place for the destination's part of the current tile.
func (w *worker) open() {
	o, s := &w.operands[0], &w.slots[0]
	if o.direct && !w.stream {
		s.first, s.step = w.address(0), o.step
	} else {
		s.first, s.step = s.scratch, w.cols*o.size
	}
}

// deliver moves what the kernels wrote to the destination, unless it is there.
func (w *worker) deliver() {
	o, s := &w.operands[0], &w.slots[0]
	if !o.direct {
		w.prepare(0, 0, len(w.dims), true).Run(w.address(0), s.scratch)
	} else if w.stream {
		w.streamOut(s.scratch, s.step)
	}
}

// streamOut writes rows to the destination's tile without reading it into cache.
func (w *worker) streamOut(rows raw.Pointer, step int) {
	o, b := &w.operands[0], &w.block
	b.Ptr[0], b.Step[0] = w.address(0), o.step
	b.Ptr[1], b.Step[1] = rows, step
	b.Rows, b.Cols = w.rows, w.cols*o.size
	if o.step == b.Cols && step == b.Cols {
		b.Rows, b.Cols = 1, b.Rows*b.Cols
	}
	loops.Stream()(b)
}

// leave ends a worker's part of the job.
func (w *worker) leave() {
	if w.stream || w.streamsItself {
		w.block.Aux[raw.Streamed] = 0
		loops.Fence()(&w.block)
	}
	// Pooled workers must not keep arrays alive.
	w.block.Ptr = [raw.MaxOperands]raw.Pointer{}
	for k := range w.slots {
		w.slots[k].first = raw.Pointer{}
	}
	w.aimLinks()
}
