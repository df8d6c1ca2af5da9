package engine

import (
	"sync/atomic"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A job is what all the threads of one call share. Jobs are pooled with their
// scratch, so a call allocates nothing in steady state.
type job struct {
	plan      strided.Plan
	operands  []placed // the destination, then the inputs
	constants []Constant
	program   Program
	size      int // elements in the plan
	widest    int // bytes in the widest element that a tile holds
	tiling
	parts         int
	stream        bool // write the destination around the cache
	streamsItself bool // the kernel does that, with no scratch between
	joined        bool // the steps take each tile as one row
	repeatable    bool // there is one step, and it writes nothing that it reads
	stateMemory   int  // bytes that each worker needs for the states of lanes
	lanes
	reduction
	scanner Scanner
	visiting
	workers []*worker
	fault   atomic.Int32
}

// A placed operand has its strides in the plan.
type placed struct {
	data   raw.Pointer
	size   int
	direct bool // a kernel can use its tiles where they lie
	step   int  // bytes between their rows, if so
	oneRow bool // all rows of a tile are the same elements

	maySplat bool // it is an input that only chains read
	splats   bool // and they take one of its elements for each row
}

var jobs mem.Pool[job]

// newJob plans a walk over shape, and leaves the destination's strides to the caller.
func newJob(shape []int, dst *Operand, inputs []Operand, p *Program) *job {
	j := jobs.Get()
	j.plan.Reset(shape, 1+len(inputs))
	j.operands = append(j.operands[:0], placed{data: dst.data, size: dst.size})
	j.constants = mem.Resize(j.constants, len(inputs))
	j.widest, j.stream, j.streamsItself, j.joined, j.repeatable, j.stateMemory = p.TempSize, false, false, false, false, 0
	for i := range inputs {
		in := &inputs[i]
		data := in.data
		if in.isConstant() {
			j.constants[i].bytes = *raw.As[[maxConstant]byte](data)
			data = raw.To(&j.constants[i].bytes)
		}
		j.operands = append(j.operands, placed{data: data, size: in.size})
		j.plan.Set(1+i, in.layout)
		j.widest = max(j.widest, in.size)
	}
	j.program.Steps = append(j.program.Steps[:0], p.Steps...)
	j.program.Temps, j.program.TempSize, j.program.Cost = p.Temps, p.TempSize, p.Cost
	if j.program.Links, j.program.Spills = append(j.program.Links[:0], p.Links...), p.Spills; len(p.Links) > 0 {
		j.findSplatting()
	}
	j.size = 1
	for _, n := range shape {
		j.size *= n
	}
	return j
}

// simplify orders the plan as the lead operand lies in memory.
func (j *job) simplify(lead int) {
	j.plan.Sort(lead)
	j.plan.Merge()
}

// threads returns how many threads the job repays, given its traffic per element.
func (j *job) threads(bytes int) int {
	const fetchingPlan = parallel.Grain // from the caller's cache
	return parallel.Threads(strided.MulOrMax(j.size, bytes+j.program.Cost) - fetchingPlan)
}

// run runs task, which is j under another name.
func (j *job) run(task parallel.Task, threads int) {
	for len(j.workers) < threads {
		j.workers = append(j.workers, &worker{job: j})
	}
	for _, w := range j.workers[:threads] {
		w.ready = false
	}
	parallel.Run(task, j.parts, threads)
}

// release returns j to the pool, and reports what its kernels refused. After a
// panic, j goes to the collector instead.
func (j *job) release() raw.Fault {
	fault := raw.Fault(j.fault.Load())
	if fault != raw.NoFault {
		j.fault.Store(0)
	}
	clear(j.operands)
	jobs.Put(j)
	return fault
}
