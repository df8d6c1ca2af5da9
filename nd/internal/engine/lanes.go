package engine

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A lanes says how a job lays out the axes that it folds, which make up a lane,
// and those that it keeps. Either the lanes are the rows of each tile, which
// kernels go across, or they are its columns, which kernels go down.
type lanes struct {
	across       bool
	kept, folded axisRange
	length       int // elements in a lane
}

type axisRange struct{ from, to int }

// Limits on the shape of a tile of lanes.
const (
	longLane   = 32 // elements from which going across always repays folding a vector to one value
	narrowRow  = 16 // bytes below which going down wastes most of each vector
	leastDepth = 16 // rows that share the cost of one row of results
	keptBytes  = 16 << 10
)

// orderLanes simplifies the plan as the lead operand lies in memory. The marker
// operand stands still along just the folded axes, which keep their direction
// if they are ordered.
func (j *job) orderLanes(lead, marker int, ordered bool) {
	j.length = 1
	for axis, n := range j.plan.Dims {
		folded := j.plan.Stride(axis, marker) == 0
		if folded {
			j.length *= n
		}
		if j.plan.Stride(axis, lead) < 0 && (!folded || !ordered) {
			j.plan.Reverse(axis)
		}
	}
	j.simplify(lead)
}

// suitsAcross reports whether folding across rows is the faster way.
func (j *job) suitsAcross(marker int) bool {
	count, last := j.size/j.length, len(j.plan.Dims)-1
	switch {
	case count == 1 || j.length == 1:
		return count == 1
	case j.plan.Stride(last, marker) == 0:
		// Wide elements cost more to transpose, and narrow vectors less to fold.
		twoVectors := 2 * max(loops.VectorBytes(), 32) / j.widest
		return j.plan.Dims[last] >= min(longLane, twoVectors) || count < min(longLane, j.length)
	}
	return j.plan.Dims[last]*j.widest < narrowRow && j.length >= longLane
}

// separateLanes moves the folded axes to the end if across, and else to the front.
func (j *job) separateLanes(across bool, marker int) {
	isRow := func(axis int) bool { return (j.plan.Stride(axis, marker) != 0) == across }
	j.across, j.split = across, 0
	for axis := range j.plan.Dims {
		if isRow(axis) {
			for i := axis; i > j.split; i-- {
				j.plan.Swap(i-1, i)
			}
			j.split++
		}
	}
	j.kept, j.folded = axisRange{0, j.split}, axisRange{j.split, len(j.plan.Dims)}
	if !across {
		j.kept, j.folded = j.folded, j.kept
	}
}

// sortKept orders the kept axes as an operand lies in memory.
func (j *job) sortKept(operand int) {
	for i := j.kept.from + 1; i < j.kept.to; i++ {
		for k := i; k > j.kept.from && strided.Abs(j.plan.Stride(k-1, operand)) < strided.Abs(j.plan.Stride(k, operand)); k-- {
			j.plan.Swap(k-1, k)
		}
	}
}

// tileLanes picks tiles for the operands from first on, with stateSize bytes
// for each lane, and at least lanesAcross lanes if it goes across. They never depend
// on the number of threads, so neither do results.
func (j *job) tileLanes(first, stateSize, lanesAcross int) {
	depth := lanesAcross
	if !j.across {
		// Each row of each input is a stream from memory, and too many run at under half the speed.
		depth = leastDepth / min(len(j.operands)-1, 2)
	}
	most := min(j.length, foldTile) * (keptBytes / stateSize)
	packed := j.shareCache(crossedTile) / j.widest
	direct := packed
	if j.program.Temps == 0 {
		// Mid-sized calls get smaller tiles, so that there are enough for the threads.
		direct = min(max(1<<bits.Len(uint(j.size/16)), packed), foldTile/j.widest)
	}
	isDirect := j.tileDirectly(min(direct, most), depth, first)
	if isDirect && j.volume >= min(j.size, packed/2, most/2) { // no other tile would be twice as large
		return
	}
	j.startTiling()
	j.stretch(j.split-1, depth)
	j.grow(min(packed, most), first)
	j.finishTiling()
	if !j.place(first) && isDirect { // a larger tile is not worth packing for
		j.tileDirectly(min(direct, most), depth, first)
	}
}

// laneCount returns the lanes that a whole tile touches.
func (j *job) laneCount() int { return strided.Product(j.extent[j.kept.from:j.kept.to]) }

// laneShape returns the lanes that the current tile touches, and how much of each.
func (w *worker) laneShape() (count, length int) {
	if w.across {
		return w.rows, w.cols
	}
	return w.cols, w.rows
}
