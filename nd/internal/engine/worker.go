package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

const cacheLine = mem.CacheLine

// A worker is one thread's place in a job, and its scratch.
type worker struct {
	*job
	ready      bool  // for this job
	at         []int // which tile, along each axis
	dims       []int // of this tile
	rows, cols int
	edge       int // 1 if this tile is cut short, else 0
	slots      []slot
	scratch    []byte
	links      []raw.Link
	spills     []byte
	axes       []move.Axis
	block      raw.Block
	tile       Tile
	states     []byte
	stack
	_ [2 * cacheLine]byte
}

// A slot is where kernels find a value of the program in the current tile.
type slot struct {
	first   raw.Pointer
	step    int
	scratch raw.Pointer
	holds   int           // the offset of the tile that is packed in scratch
	held    int           // and its elements, or 0 for none
	movers  [2]move.Mover // for whole tiles and for edges, so neither is planned again and again
}

// worker returns the state of one thread, set up for this job on first use.
func (j *job) worker(id int) *worker {
	w := j.workers[id]
	if !w.ready {
		w.setUp()
	}
	return w
}

func (w *worker) setUp() {
	w.ready = true
	w.at, w.dims = mem.Resize(w.at, len(w.extent)), mem.Resize(w.dims, len(w.extent))
	w.slots = mem.Resize(w.slots, len(w.operands)+w.program.Temps)
	total := 0
	for k := range w.slots {
		total += w.scratchBytes(k)
	}
	w.scratch, w.states = mem.Reserve(w.scratch, total), mem.Reserve(w.states, w.stateMemory)
	w.setUpLinks()
	free := w.scratch
	for k := range w.slots {
		s, bytes := &w.slots[k], w.scratchBytes(k)
		s.first, s.scratch, s.held = raw.Pointer{}, raw.Pointer{}, 0
		if bytes > 0 {
			s.scratch, free = raw.Start(free), free[bytes:]
		}
	}
}

func (w *worker) scratchBytes(slot int) int {
	size, count := w.program.TempSize, w.volume
	if slot < len(w.operands) {
		o := &w.operands[slot]
		if o.direct && (slot > 0 || !w.stream) {
			return 0
		}
		size = o.size
	}
	// The odd line keeps equal places in different slots out of one cache set.
	return strided.RoundUp(size*count, cacheLine) + cacheLine
}

// seek moves to the nth tile along a range of axes.
func (w *worker) seek(axes axisRange, nth int) {
	for axis := axes.to - 1; axis >= axes.from; axis-- {
		if nth < w.count[axis] {
			w.at[axis], nth = nth, 0
		} else {
			w.at[axis], nth = nth%w.count[axis], nth/w.count[axis]
		}
	}
}

// advance moves to the next tile along a range of axes.
func (w *worker) advance(axes axisRange) {
	for axis := axes.to - 1; axis >= axes.from; axis-- {
		if w.at[axis]++; w.at[axis] < w.count[axis] {
			return
		}
		w.at[axis] = 0
	}
}

// measure finds the shape of the current tile.
func (w *worker) measure() {
	rows, cols := 1, 1
	for axis, extent := range w.extent {
		n := min(extent, w.plan.Dims[axis]-w.at[axis]*extent)
		w.dims[axis] = n
		if axis < w.split {
			rows *= n
		} else {
			cols *= n
		}
	}
	w.rows, w.cols, w.edge = rows, cols, 0
	if rows*cols < w.volume {
		w.edge = 1
	}
}

// offset returns the bytes from an operand's data to its part of the current tile.
func (w *worker) offset(operand int) int {
	offset := w.plan.Offsets[operand]
	for axis, at := range w.at {
		offset += at * w.extent[axis] * w.plan.Stride(axis, operand)
	}
	return offset * w.operands[operand].size
}

func (w *worker) address(operand int) raw.Pointer {
	return w.operands[operand].data.Add(w.offset(operand))
}

// compute runs the program on the current tile.
func (w *worker) compute() {
	w.load()
	w.runSteps(w.program.Steps)
}

// load makes the inputs and temporaries ready for the current tile.
func (w *worker) load() {
	for k := 1; k < len(w.operands); k++ {
		w.fetch(k)
	}
	for k := len(w.operands); k < len(w.slots); k++ {
		s := &w.slots[k]
		s.first, s.step = s.scratch, w.cols*w.program.TempSize
	}
	w.aimLinks()
}

func (w *worker) runSteps(steps []Step) {
	for i := range steps {
		if w.aim(&steps[i].Slots); steps[i].Chain > 0 {
			w.block.Ptr[1] = raw.To(&w.links[steps[i].Chain-1])
			w.block.Aux[raw.Repeatable] = loops.OneIf(w.repeatable && !w.streamsItself)
		}
		if w.joined {
			w.block.Rows, w.block.Cols = 1, w.rows*w.cols
		}
		w.block.Aux[raw.Streamed] = loops.OneIf(w.streamsItself && steps[i].Slots[0] == 0)
		steps[i].Kernel(&w.block)
		w.noteFault()
	}
}

// aim makes the worker's block the current tile of those slots.
func (w *worker) aim(slots *[raw.MaxOperands]int) {
	b := &w.block
	b.Rows, b.Cols, b.Aux[raw.Ahead] = w.rows, w.cols, w.ahead(slots[1])
	for i, k := range slots {
		b.Ptr[i], b.Step[i] = w.slots[k].first, w.slots[k].step
	}
}

func (w *worker) noteFault() {
	if w.block.Fault != raw.NoFault {
		w.fault.Store(int32(w.block.Fault))
		w.block.Fault = raw.NoFault
	}
}
