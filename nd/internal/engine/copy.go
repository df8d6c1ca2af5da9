package engine

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// copyTile is the bytes in a tile of a copy, which needs no scratch.
const copyTile = 32 << 10

// Copy writes the elements of src, which broadcasts to dst's shape and may
// overlap it, to dst.
func Copy(dst, src *Operand) {
	if dst.layout.Size() == 0 || dst.size == 0 || copySmall(dst, src) {
		return
	}
	switch Overlap(dst, src) {
	case InPlace:
		return
	case Tangled:
		var layout strided.Layout
		detached := src.scratchLike(&layout)
		Copy(&detached, src)
		Copy(dst, &detached)
		return
	}
	if dst.layout.Size()*dst.size <= 2*copyTile && !src.isConstant() {
		copyOneTile(dst, src)
		return
	}
	j, threads := newMapJob(dst, []Operand{*src}, &Program{}, Apart)
	budget := copyTile
	if j.crossed() {
		budget = j.crossedBudget(copyTile)
	} else if j.stream {
		budget = streamTile
	}
	if budget = j.budget(budget, threads); !j.stream || !j.tileLongRows(budget) {
		j.tileWithPacking(budget, wideRow)
	}
	if !j.stream {
		// Tiles go straight from one operand to the other, so neither needs scratch.
		j.operands[0].direct, j.operands[1].direct = true, true
	}
	j.runTiles((*copyTask)(j), threads)
	j.release()
}

// tileLongRows tries tiles that can be streamed without packing, however their rows
// are ordered. Reading and writing then overlap.
func (j *job) tileLongRows(budget int) bool {
	const long = 512 // bytes
	j.split = len(j.plan.Dims) - 1
	return j.split > 0 && j.rowBytes() >= long && j.tileDirectly(budget, 1, 0)
}

type copyTask job

func (t *copyTask) Do(id, part int) {
	w, tiles := (*job)(t).startPart(id, part)
	for range tiles {
		w.measure()
		if w.stream {
			w.fetch(1)
			w.streamOut(w.slots[1].first, w.slots[1].step)
		} else {
			w.copyTile()
		}
		w.advance(w.allAxes())
	}
	w.leave()
}

func (w *worker) copyTile() {
	size := w.operands[0].size
	w.axes = mem.Resize(w.axes, len(w.dims))
	for axis, n := range w.dims {
		w.axes[axis] = move.Axis{Len: n, Dst: w.plan.Stride(axis, 0) * size, Src: w.plan.Stride(axis, 1) * size}
	}
	m := &w.slots[0].movers[w.edge]
	m.Prepare(size, w.axes)
	m.Run(w.address(0), w.address(1))
}
