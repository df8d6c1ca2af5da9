package engine

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Bytes of one operand in a tile, measured on cores with 32 and 48 KiB of first-level cache.
const (
	directTile  = 64 << 10  // nothing is packed, so this only bounds a kernel's time
	foldTile    = 128 << 10 // the same for folds, whose 32-bit sums rely on it
	packedTile  = 8 << 10
	crossedTile = 16 << 10  // operands lie in different orders, and each wants whole cache lines
	farTile     = 128 << 10 // the same, beyond second-level cache, where longer runs read faster
	leastTile   = 2 << 10   // below this, stepping from tile to tile costs more than packing
)

// A tiling cuts the plan into boxes. Kernels see a box as a block: the axes
// before split are its rows, and the others its columns.
type tiling struct {
	extent []int // of a whole tile along each axis
	count  []int // of tiles along each axis
	split  int
	volume int // elements in a whole tile
}

// startTiling makes each tile one element.
func (j *job) startTiling() {
	rank := len(j.plan.Dims)
	j.extent, j.count, j.volume = mem.Resize(j.extent, rank), mem.Resize(j.count, rank), 1
	for axis := range j.extent {
		j.extent[axis] = 1
	}
}

// stretch makes tiles up to factor times as long along axis.
func (j *job) stretch(axis, factor int) {
	if axis < 0 || factor < 2 {
		return
	}
	was := j.extent[axis]
	j.extent[axis] = min(was*factor, j.plan.Dims[axis])
	j.volume = j.volume / was * j.extent[axis]
}

// grow enlarges the tiles to at most budget elements. The operands from first
// on take turns, so that each gets long runs of its own memory.
func (j *job) grow(budget, first int) {
	if j.size <= budget {
		copy(j.extent, j.plan.Dims)
		j.volume = j.size
		return
	}
	for 2*j.volume <= budget {
		next, shortest, agreed := -1, math.MaxInt, true
		for k := first; k < len(j.operands); k++ {
			axis, run := j.nextAxis(k)
			if axis < 0 {
				continue
			}
			agreed = agreed && (next < 0 || next == axis)
			if run < shortest {
				next, shortest = axis, run
			}
		}
		for axis := len(j.extent) - 1; next < 0; axis-- {
			if j.extent[axis] < j.plan.Dims[axis] {
				next = axis
			}
		}
		if agreed {
			j.stretch(next, budget/j.volume)
		} else {
			j.stretch(next, 2)
		}
	}
}

// nextAxis returns the axis along which a longer tile would lengthen an
// operand's runs, and their bytes now. It is -1 if there is none, or if the
// operand repeats along the columns and so reads little memory.
func (j *job) nextAxis(operand int) (next, run int) {
	next, least := -1, math.MaxInt
	if j.plan.Stride(len(j.extent)-1, operand) == 0 {
		return -1, 0
	}
	for axis, n := range j.plan.Dims {
		if stride := strided.Abs(j.plan.Stride(axis, operand)); stride != 0 && stride < least && j.extent[axis] < n {
			next, least = axis, stride
		}
	}
	run = j.operands[operand].size
	for axis, n := range j.extent {
		if stride := strided.Abs(j.plan.Stride(axis, operand)); stride != 0 && stride <= least {
			run *= n
		}
	}
	return next, run
}

// crossed reports whether some operand lies in memory in another order than the plan's.
func (j *job) crossed() bool {
	for k := range j.operands {
		outer := math.MaxInt
		for axis := range j.plan.Dims {
			if stride := strided.Abs(j.plan.Stride(axis, k)); stride > outer {
				return true
			} else if stride != 0 {
				outer = stride
			}
		}
	}
	return false
}

// crossedBudget returns the bytes in a tile of crossed operands, given those that suit a small job.
func (j *job) crossedBudget(near int) int {
	if j.size*j.widest >= secondLevel {
		return farTile
	}
	return near
}

// finishTiling evens out the tiles along each axis, so that the last is no
// sliver, and keeps their lengths whole vectors where it can.
func (j *job) finishTiling() {
	j.volume = 1
	for axis, n := range j.plan.Dims {
		extent := j.extent[axis]
		if extent == n || extent == 1 {
			j.count[axis] = n - extent + 1
			j.volume *= extent
			continue
		}
		multiple := 1
		if extent >= 64 {
			multiple = 64
		} else if extent >= 16 {
			multiple = 16
		}
		extent = strided.RoundUp(strided.CeilDiv(n, strided.CeilDiv(n, extent/multiple*multiple)), multiple)
		j.extent[axis], j.count[axis] = extent, strided.CeilDiv(n, extent)
		j.volume *= extent
	}
}

// uncrowd takes a cache line off the rows of crossed tiles if their bytes are a multiple
// of move.Crowded, which in scratch would put them all in a few sets of the cache.
func (j *job) uncrowd() {
	last := len(j.extent) - 1
	if last < 1 || j.count[last] == 1 || j.extent[last]*j.operands[0].size%move.Crowded != 0 || !j.crossed() {
		return
	}
	was := j.extent[last]
	j.extent[last] -= cacheLine / j.operands[0].size
	j.count[last], j.volume = strided.CeilDiv(j.plan.Dims[last], j.extent[last]), j.volume/was*j.extent[last]
}

func (j *job) tilesAlong(axes axisRange) int { return strided.Product(j.count[axes.from:axes.to]) }

func (j *job) allAxes() axisRange { return axisRange{0, len(j.plan.Dims)} }

// shareCache returns the bytes in a tile, given those that suit a program without temporaries.
func (j *job) shareCache(bytes int) int {
	return max(bytes*2/(2+j.program.Temps+max(len(j.operands)-8, 0)), leastTile)
}

// place finds which operands, from first on, kernels can use where they lie,
// and reports whether that is all of them.
func (j *job) place(first int) (allDirect bool) {
	allDirect = true
	for k := first; k < len(j.operands); k++ {
		o := &j.operands[k]
		rowStride, evenRows := j.evenStride(k, 0, j.split, 0)
		colStride, evenCols := j.evenStride(k, j.split, len(j.extent), 1)
		o.splats = evenRows && evenCols && colStride == 0 && o.maySplat
		o.direct = evenRows && evenCols && colStride == 1 || o.splats
		o.step, o.oneRow = rowStride*o.size, evenRows && rowStride == 0
		allDirect = allDirect && o.direct
	}
	return allDirect
}

// evenStride returns the one stride by which an operand walks a range of a tile's
// axes, if there is one. For a single element, that is whatever the caller wants.
func (j *job) evenStride(operand, from, to, wanted int) (stride int, even bool) {
	stride, length, cut := wanted, 1, false
	for axis := to - 1; axis >= from; axis-- {
		n, s := j.extent[axis], j.plan.Stride(axis, operand)
		if n == 1 {
			continue
		}
		if length == 1 {
			stride = s
		} else if s != stride*length || cut && s != 0 {
			return 0, false
		}
		length, cut = length*n, n < j.plan.Dims[axis]
	}
	return stride, true
}

// tileDirectly tries tiles of two axes, which need no packing if every operand
// from first on is dense along the last. They have at least leastRows rows if
// they can, and at most budget elements.
func (j *job) tileDirectly(budget, leastRows, first int) bool {
	last := len(j.plan.Dims) - 1
	for k := first; k < len(j.operands) && last >= 0; k++ {
		if stride := j.plan.Stride(last, k); stride != 1 && (stride != 0 || !j.operands[k].maySplat) {
			return false
		}
	}
	j.startTiling()
	j.stretch(j.split-1, leastRows)
	j.stretch(last, budget/j.volume)
	j.stretch(j.split-1, budget/j.volume)
	if j.volume < j.size && j.volume*j.widest < leastTile {
		return false
	}
	j.finishTiling()
	return j.place(first)
}
