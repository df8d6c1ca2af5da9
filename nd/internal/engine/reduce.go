package engine

import (
	"math"
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A reduction is the part of a job that only Reduce uses.
//
// The tiles of a lane are merged as the leaves of one binary tree. Threads may
// share a lane in chunks of a power of two of tiles, which are subtrees, so any
// number of threads gives the same bits.
type reduction struct {
	reducer                Reducer
	planeBytes, stateBytes int
	abreast                int     // rows that a kernel going down takes as one; a power of two
	chunk, chunks          int     // tiles in a chunk, and chunks in a lane
	partials               []state // of each chunk, if there are several
	partialMemory          []byte
	inPlace                bool // the destination holds the states, since no lane needs a second
}

// A stack is the states that wait for a neighbour of their own height.
type stack struct {
	waiting []state
	pushed  int
	counts  raw.Counts
}

// Reduce folds the axes in mask of a program's values. Its inputs broadcast to
// shape, which has elements, and dst has the other axes.
func Reduce(dst *Operand, inputs []Operand, shape []int, mask uint64, p *Program, r *Reducer) raw.Fault {
	if worstSharing(dst, inputs) != Apart {
		return detour(dst, func(result *Operand) raw.Fault { return Reduce(result, inputs, shape, mask, p, r) })
	}
	if len(inputs) == 1 && len(p.Steps) == 0 {
		if fault, done := reduceSmall(dst, &inputs[0], mask, r); done {
			return fault
		}
	}
	j := newJob(shape, dst, inputs, p)
	j.reducer, j.operands[0].direct = *r, true
	j.plan.Offsets[0] = dst.layout.Offset()
	strides := dst.layout.Strides()
	for axis := range shape {
		if mask>>axis&1 == 0 {
			j.plan.Strides(axis)[0], strides = strides[0], strides[1:]
		}
	}
	lead := 0
	for i := range inputs {
		if inputs[i].layout.Size() > inputs[lead].layout.Size() {
			lead = i
		}
	}
	j.orderLanes(1+lead, 0, r.Ordered)
	j.abreast = j.lanesAbreast(r)
	j.separateLanes(j.abreast == 1 && j.suitsAcross(0), 0)
	if inputs[lead].layout.Size() < j.size { // the inputs are small, and the results may not be
		j.sortKept(0)
	}
	j.tileLanes(1, r.size(), 1)
	if j.foldsDenseTemporary() {
		j.joinRows()
	}
	j.runReduction(j.threads(j.reductionCost()))
	return j.release()
}

// foldsDenseTemporary reports whether the fold reads just one value of the program, whose rows adjoin in a tile.
func (j *job) foldsDenseTemporary() bool {
	r := &j.reducer
	return r.Inputs[0] >= len(j.operands) && r.InputSize == j.program.TempSize && (r.Inputs[1] == 0 || r.Inputs[1] == r.Inputs[0])
}

// reductionCost returns that of one element, once the tiles are known; see parallel.Grain.
func (j *job) reductionCost() (cost int) {
	const rowEnd = 512 // of folding a vector to one value
	planes := j.reducer.planes()
	for _, o := range j.operands[1:] {
		cost += o.size * (2*planes + packingCost*loops.OneIf(!o.direct))
	}
	if j.across {
		cost += planes * rowEnd * j.laneCount() / j.volume
	}
	return cost
}

func (j *job) runReduction(threads int) {
	j.planeBytes = strided.RoundUp(j.laneCount()*j.abreast*j.reducer.size(), cacheLine) + cacheLine
	j.stateBytes = j.planeBytes * j.reducer.planes()
	groups, depth := j.tilesAlong(j.kept), j.tilesAlong(j.folded)
	stride, even := j.evenStride(0, j.kept.from, j.kept.to, 1)
	j.inPlace = depth == 1 && j.abreast == 1 && even && stride == 1 && j.reducer.fitsResults(j.operands[0].size)
	j.chunk, j.chunks, j.parts = depth, 1, 1
	if threads > 1 {
		wanted := parallel.Parts(math.MaxInt, threads)
		if groups < wanted && groups%threads != 0 {
			j.chunk = 1 << bits.Len(uint(strided.CeilDiv(depth, strided.CeilDiv(wanted, groups))-1))
			j.chunks = strided.CeilDiv(depth, j.chunk)
		}
		j.parts = min(groups*j.chunks, wanted)
	}
	j.stateMemory = (bits.Len(uint(depth)) + 2) * j.stateBytes
	if j.chunks > 1 {
		j.partials = mem.Resize(j.partials, groups*j.chunks)
		j.partialMemory = mem.Reserve(j.partialMemory, len(j.partials)*j.stateBytes)
	}
	j.run((*reduceTask)(j), threads)
	if j.chunks > 1 {
		j.worker(0).mergeChunks(groups)
	}
}

type reduceTask job

func (t *reduceTask) Do(id, part int) {
	w := (*job)(t).worker(id)
	depth := w.tilesAlong(w.folded)
	from, to := parallel.Share(w.tilesAlong(w.kept)*w.chunks, w.parts, part)
	for item := from; item < to; item++ {
		first := item % w.chunks * w.chunk
		w.seek(w.kept, item/w.chunks)
		w.seek(w.folded, first)
		for range min(w.chunk, depth-first) {
			w.foldTile()
			w.advance(w.folded)
		}
		if s := w.collapse(); w.chunks == 1 {
			w.deliverResults(s)
		} else {
			memory := w.partialMemory[item*w.stateBytes:][:w.stateBytes]
			copy(memory, raw.Slice[byte](s.first, w.stateBytes))
			w.partials[item] = state{raw.Start(memory), s.covered}
		}
	}
	w.leave()
}

// foldTile pushes the state of the current tile.
func (w *worker) foldTile() {
	r := &w.reducer
	w.measure()
	w.compute()
	w.aim(&[raw.MaxOperands]int{0, r.Inputs[0], r.Inputs[1]})
	if w.block.Aux[1] = 0; r.Ordered && w.length > 1 {
		w.block.Aux[1] = w.at[w.folded.from] * w.extent[w.folded.from]
	}
	if b := &w.block; !w.across && b.Aux[raw.Ahead] != 0 {
		// Going down looks a little way along each row by itself. Short rows need the next tile.
		b.Aux[raw.Ahead] = w.rows * b.Step[1] * loops.OneIf(b.Step[1] <= raw.Lead/2)
	}
	_, length := w.laneShape()
	s := state{raw.Start(w.states[len(w.waiting)*w.stateBytes:]), length}
	if w.inPlace {
		s.first = w.address(0)
	}
	if w.abreast > 1 && w.rows >= w.abreast && w.block.Step[1] == w.cols*r.InputSize {
		w.foldAbreast(s)
	} else {
		r.fold(&w.block, w.across, s.first, w.planeBytes)
	}
	w.push(s)
}

// mergeChunks finishes the trees that threads have shared.
func (w *worker) mergeChunks(groups int) {
	w.seek(w.folded, 0)
	for group := range groups {
		w.seek(w.kept, group)
		w.measure()
		for _, s := range w.partials[group*w.chunks:][:w.chunks] {
			w.push(s)
		}
		w.deliverResults(w.collapse())
	}
	w.leave()
}

// push merges as adding one to a binary number carries.
func (w *worker) push(s state) {
	w.waiting = mem.Resize(w.waiting, len(w.waiting)+1)
	w.waiting[len(w.waiting)-1] = s
	w.pushed++
	for range bits.TrailingZeros(uint(w.pushed)) {
		w.mergeTop()
	}
}

// collapse empties the stack into one state.
func (w *worker) collapse() state {
	for len(w.waiting) > 1 {
		w.mergeTop()
	}
	s := w.waiting[0]
	w.waiting[0].first = raw.Pointer{} // which may be the destination, and must not keep that alive
	w.waiting, w.pushed = w.waiting[:0], 0
	return s
}

func (w *worker) mergeTop() {
	top := len(w.waiting) - 1
	lanes, _ := w.laneShape()
	w.merge(&w.waiting[top-1], w.waiting[top], lanes)
	w.waiting = w.waiting[:top]
}

func (w *worker) merge(earlier *state, later state, lanes int) {
	b := &w.block
	w.counts.Set(earlier.covered, later.covered)
	b.Ptr = [...]raw.Pointer{earlier.first, earlier.first, later.first, raw.To(&w.counts)}
	b.Rows, b.Cols, b.Aux[0] = 1, lanes, w.planeBytes
	w.reducer.Merge(b)
	earlier.covered += later.covered
}

func (w *worker) deliverResults(s state) {
	count, _ := w.laneShape()
	w.reducer.finish(&w.block, &w.counts, s, count, w.planeBytes)
	w.noteFault()
	if !w.inPlace {
		w.prepare(0, w.kept.from, w.kept.to, true).Run(w.address(0), s.first)
	}
}
