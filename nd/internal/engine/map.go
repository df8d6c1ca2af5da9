package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

const (
	// wideRow is the bytes from which a row is worth a turn of a kernel's outer loop.
	wideRow    = 128
	streamTile = 32 << 10
)

// Map runs a program on the elements of inputs, which broadcast to dst's shape,
// as if they had been copied first.
func Map(dst *Operand, inputs []Operand, p *Program) raw.Fault {
	if dst.layout.Size() == 0 {
		return raw.NoFault
	}
	sharing := worstSharing(dst, inputs)
	if sharing == Tangled {
		return detour(dst, func(result *Operand) raw.Fault { return Map(result, inputs, p) })
	}
	j, threads := newMapJob(dst, inputs, p, sharing)
	j.tileForMap(threads)
	j.runTiles((*mapTask)(j), threads)
	return j.release()
}

func newMapJob(dst *Operand, inputs []Operand, p *Program, sharing Sharing) (j *job, threads int) {
	j = newJob(dst.layout.Dims(), dst, inputs, p)
	j.widest = max(j.widest, dst.size)
	j.plan.Set(0, dst.layout)
	perElement, traffic := dst.size, j.size*dst.size
	for i := range inputs {
		in := &inputs[i]
		perElement += in.size * (1 + packingCost*loops.OneIf(!in.layout.IsContiguous()))
		traffic += min(in.layout.Size(), j.size) * in.size
	}
	threads = j.threads(perElement)
	j.stream, j.repeatable = worthStreaming(dst, traffic, sharing), len(p.Steps) == 1 && sharing == Apart
	lead := 0
	if !j.stream && len(p.Steps) > 0 {
		lead = j.leader(inputs)
	}
	j.plan.Flip(lead)
	j.simplify(lead)
	return j, threads
}

// leader returns the operand whose order in memory leaves the fewest bytes to
// transpose. That is the destination, unless inputs in another order outweigh it.
func (j *job) leader(inputs []Operand) (lead int) {
	var bytesAlong [strided.InlineRank]int
	if len(j.plan.Dims) < 2 || len(j.plan.Dims) > len(bytesAlong) {
		return 0
	}
	leadAxis := j.denseAxis(0)
	if leadAxis < 0 {
		return 0
	}
	bytesAlong[leadAxis] = j.operands[0].size
	for i := range inputs {
		if axis := j.denseAxis(1 + i); axis >= 0 && inputs[i].layout.Size() == j.size {
			if bytesAlong[axis] += inputs[i].size; bytesAlong[axis] > bytesAlong[leadAxis] {
				lead, leadAxis = 1+i, axis
			}
		}
	}
	return lead
}

// denseAxis returns the one along which an operand's elements are adjacent, or -1.
func (j *job) denseAxis(operand int) int {
	for axis, n := range j.plan.Dims {
		if n > 1 && j.plan.Stride(axis, operand) == 1 {
			return axis
		}
	}
	return -1
}

func (j *job) tileForMap(threads int) {
	rank := len(j.plan.Dims)
	j.split = max(rank-1, 0)
	budget := packedTile
	if j.stream && j.operands[0].size == j.widest && j.rowsAreAligned() {
		j.stream, j.streamsItself = false, true
	}
	wide := j.leastRow()
	// A chain is busy enough to fetch its destination meanwhile, which beats streaming it afterwards.
	if (!j.stream || len(j.program.Links) > 0 && !j.packsOnce(0)) && j.program.Temps == 0 &&
		(rank < 2 || j.rowBytes() >= wide) && j.tileDirectly(j.budget(directTile, threads), 1, 0) {
		j.stream = false
		return
	}
	if j.stream {
		budget = streamTile
	}
	if j.crossed() {
		budget = j.crossedBudget(crossedTile)
	}
	j.tileWithPacking(j.budget(j.shareCache(budget), threads), wide)
	if j.stream && j.operands[0].size == j.widest && j.tileRowsAreAligned() {
		j.stream, j.streamsItself = false, true
	}
}

// rowsAreAligned reports whether the destination's are dense, and start on cache lines.
func (j *job) rowsAreAligned() bool {
	dst, last := &j.operands[0], len(j.plan.Dims)-1
	for axis := range last {
		if j.plan.Stride(axis, 0)*dst.size%cacheLine != 0 {
			return false
		}
	}
	return last >= 0 && j.plan.Stride(last, 0) == 1 && dst.data.Add(j.plan.Offsets[0]*dst.size).Address()%cacheLine == 0
}

// tileRowsAreAligned is rowsAreAligned for the rows of the tiles, which may each be several of the destination's.
func (j *job) tileRowsAreAligned() bool {
	dst := &j.operands[0]
	offsets := int(dst.data.Add(j.plan.Offsets[0]*dst.size).Address()) | dst.step
	for axis, count := range j.count {
		if count > 1 {
			offsets |= j.extent[axis] * j.plan.Stride(axis, 0) * dst.size
		}
	}
	return offsets%cacheLine == 0
}

// budget returns the elements in a tile of that many bytes, or fewer if that
// would leave a thread idle.
func (j *job) budget(bytes, threads int) int {
	if threads == 1 {
		return max(bytes/j.widest, 1)
	}
	return max(min(bytes/j.widest, j.size/(2*threads)), 1)
}

// tileWithPacking runs rows together until they have wide bytes.
func (j *job) tileWithPacking(budget, wide int) {
	j.startTiling()
	j.grow(budget, 0)
	j.finishTiling()
	j.uncrowd()
	j.split = len(j.extent)
	for cols := 1; j.split > 0 && cols*j.widest < wide; {
		j.split--
		cols *= j.extent[j.split]
	}
	// Short rows run together, as one.
	if j.split > 0 && j.split < len(j.extent)-1 && j.tilesAlong(axisRange{j.split, len(j.extent)}) == 1 && !j.crossed() {
		j.split = 0
	}
	j.place(0)
	j.stream, j.streamsItself = j.stream && j.operands[0].direct, j.streamsItself && j.operands[0].direct
}

func (j *job) runTiles(task parallel.Task, threads int) {
	j.parts = parallel.Parts(j.tilesAlong(j.allAxes()), threads)
	j.run(task, threads)
}

// startPart returns the worker at the first of a part's tiles, and how many there are.
func (j *job) startPart(id, part int) (w *worker, tiles int) {
	from, to := parallel.Share(j.tilesAlong(j.allAxes()), j.parts, part)
	w = j.worker(id)
	w.seek(j.allAxes(), from)
	return w, to - from
}

type mapTask job

func (t *mapTask) Do(id, part int) {
	w, tiles := (*job)(t).startPart(id, part)
	for range tiles {
		w.measure()
		w.open()
		w.compute()
		w.deliver()
		w.advance(w.allAxes())
	}
	w.leave()
}
