package engine

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A LaneKernel makes whole lanes of results from whole lanes of an input, as a sort does.
type LaneKernel interface {
	// Threads announces how many will run, with worker numbers below that.
	Threads(n int)
	// Run serves count lanes. dst may be exactly src.
	Run(worker, count int, dst, src raw.Rows)
}

// A batchJob cuts the other axes into batches of lanes, along the innermost.
type batchJob struct {
	plan          strided.Plan
	kernel        LaneKernel
	sides         [2]batchSide // the destination and the input
	lanes         int          // in a whole batch
	across, total int          // batches along the innermost axis, and in all
	parts         int
	workers       []*batchWorker
}

type batchSide struct {
	data               raw.Pointer
	size, length, step int
}

type batchWorker [2]struct {
	mover   move.Mover
	scratch []byte
}

var batchJobs mem.Pool[batchJob]

// EachLane runs a kernel on the lanes along an axis of src, and those of dst,
// which may have another length. Neither is empty. cost is for each element.
func EachLane(dst, src *Operand, axis, cost int, kernel LaneKernel) {
	if Overlap(dst, src) == Tangled {
		detour(dst, func(result *Operand) raw.Fault { EachLane(result, src, axis, cost, kernel); return raw.NoFault })
		return
	}
	j := batchJobs.Get()
	j.plan.Reset(strided.AppendKept(make([]int, 0, strided.InlineRank), src.layout.Dims(), 1<<axis), 2)
	for k, o := range [...]*Operand{dst, src} {
		j.plan.SetWithout(k, o.layout, 1<<axis)
		j.sides[k] = batchSide{o.data, o.size, o.layout.Dims()[axis], o.layout.Strides()[axis] * o.size}
	}
	j.plan.Sort(1)
	j.plan.Merge()
	j.plan.PadTo(1)
	threads := parallel.Threads(strided.MulOrMax(src.layout.Size(), cost))
	j.cut(threads)
	threads = min(threads, j.total)
	for len(j.workers) < threads {
		j.workers = append(j.workers, new(batchWorker))
	}
	kernel.Threads(threads)
	j.kernel, j.parts = kernel, parallel.Parts(j.total, threads)
	parallel.Run(j, j.parts, threads)
	j.kernel, j.sides = nil, [2]batchSide{}
	batchJobs.Put(j)
}

// cut sizes the batches: for first-level cache, but with enough lanes to fill
// cache lines where each lane takes one element of them.
func (j *batchJob) cut(threads int) {
	const mostBytes = 1 << 20
	in, last := j.sides[1], len(j.plan.Dims)-1
	bytes, inner := in.length*in.size, j.plan.Dims[last]
	j.lanes = packedTile / bytes
	if !in.direct() {
		j.lanes = max(j.lanes, min(cacheLine/in.size, mostBytes/bytes))
	}
	j.lanes = max(min(j.lanes, strided.Product(j.plan.Dims)/threads, inner), 1)
	j.across = strided.CeilDiv(inner, j.lanes)
	j.total = j.across * strided.Product(j.plan.Dims[:last])
}

func (s *batchSide) direct() bool { return s.step == s.size || s.length == 1 }

func (j *batchJob) Do(id, part int) {
	w, last := j.workers[id], len(j.plan.Dims)-1
	from, to := parallel.Share(j.total, j.parts, part)
	for batch := from; batch < to; batch++ {
		var (
			offsets       [2]int
			lying, packed [2]raw.Rows
		)
		j.plan.Locate(batch/j.across, last, offsets[:])
		first := batch % j.across * j.lanes
		count := min(j.lanes, j.plan.Dims[last]-first)
		for k := range j.sides {
			s, between := &j.sides[k], j.plan.Stride(last, k)
			lying[k] = raw.Rows{First: s.data.Add((offsets[k] + first*between) * s.size), Step: between * s.size, Size: s.size}
			if packed[k] = lying[k]; !s.direct() {
				w[k].scratch = mem.Reserve(w[k].scratch, count*s.length*s.size)
				packed[k].First, packed[k].Step = raw.Start(w[k].scratch), s.length*s.size
			}
		}
		if s := &j.sides[1]; !s.direct() {
			w[1].mover.Copy(s.size, packed[1].First, lying[1].First,
				move.Axis{Len: count, Dst: packed[1].Step, Src: lying[1].Step}, move.Axis{Len: s.length, Dst: s.size, Src: s.step})
		}
		j.kernel.Run(id, count, packed[0], packed[1])
		if s := &j.sides[0]; !s.direct() {
			w[0].mover.Copy(s.size, lying[0].First, packed[0].First,
				move.Axis{Len: count, Dst: lying[0].Step, Src: packed[0].Step}, move.Axis{Len: s.length, Dst: s.step, Src: s.size})
		}
	}
}
