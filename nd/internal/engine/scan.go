package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A Scanner makes running totals in place, in the temporary that some step of a
// program writes. The later steps take them on to the destination.
type Scanner struct {
	After int // steps
	// Across runs along each row. Unless Ptr[1] is nil, it holds the total so far of each.
	Across  raw.Kernel
	Combine raw.Kernel // elementwise
}

// Scan writes the running totals of src along an axis to dst, which has its shape.
func Scan(dst, src *Operand, axis int, p *Program, s Scanner) raw.Fault {
	if dst.layout.Size() == 0 {
		return raw.NoFault
	}
	if Overlap(dst, src) == Tangled {
		return detour(dst, func(result *Operand) raw.Fault { return Scan(result, src, axis, p, s) })
	}
	// The last operand only marks the axis.
	const marker = 2
	j := newJob(dst.layout.Dims(), dst, []Operand{*src, *dst}, p)
	j.operands, j.scanner = j.operands[:marker], s
	j.plan.Set(0, dst.layout)
	j.plan.Strides(axis)[marker] = 0
	j.orderLanes(1, marker, true)
	// Only going down uses vectors, which for short lanes is worth two transposes.
	const enoughLanes = 16
	last := len(j.plan.Dims) - 1
	j.separateLanes(j.size/j.length < enoughLanes || j.plan.Stride(last, marker) == 0 && j.length >= longLane, marker)
	lanesAcross := 1 // while the threads have few to share
	if j.size/j.length >= enoughLanes {
		lanesAcross = loops.RunningRows
	}
	j.tileLanes(0, p.TempSize, lanesAcross)
	j.stateMemory = j.laneCount() * p.TempSize
	threads := j.threads(dst.size + src.size + p.TempSize)
	j.parts = parallel.Parts(j.tilesAlong(j.kept), threads)
	j.run((*scanTask)(j), threads)
	return j.release()
}

type scanTask job

func (t *scanTask) Do(id, part int) {
	w := (*job)(t).worker(id)
	before, after := w.program.Steps[:w.scanner.After], w.program.Steps[w.scanner.After:]
	depth := w.tilesAlong(w.folded)
	from, to := parallel.Share(w.tilesAlong(w.kept), w.parts, part)
	w.seek(w.folded, 0)
	for group := from; group < to; group++ {
		w.seek(w.kept, group)
		for nth := range depth {
			w.measure()
			w.open()
			w.load()
			w.runSteps(before)
			w.scanTile(&w.slots[before[len(before)-1].Slots[0]], nth > 0)
			w.runSteps(after)
			w.deliver()
			w.advance(w.folded)
		}
	}
	w.leave()
}

// scanTile goes on from the totals in the worker's state, if they are carried,
// and leaves the new ones there.
func (w *worker) scanTile(s *slot, carried bool) {
	b, size, totals := &w.block, w.program.TempSize, raw.Start(w.states)
	if w.across {
		b.Ptr[0], b.Step[0], b.Ptr[1] = s.first, s.step, raw.Pointer{}
		if b.Rows, b.Cols = w.rows, w.cols; carried {
			b.Ptr[1] = totals
		}
		w.scanner.Across(b)
		copyBlock(size, 1, w.rows, totals, 0, size, s.first.Add((w.cols-1)*size), 0, s.step)
		return
	}
	// A kernel takes its rows in order, so each can be added to the next.
	combine := func(earlier, later raw.Pointer, rows int) {
		b.Ptr = [raw.MaxOperands]raw.Pointer{later, earlier, later}
		b.Step = [raw.MaxOperands]int{s.step, s.step, s.step}
		b.Rows, b.Cols = rows, w.cols
		w.scanner.Combine(b)
	}
	if carried {
		combine(totals, s.first, 1)
	}
	if w.rows > 1 {
		combine(s.first, s.first.Add(s.step), w.rows-1)
	}
	copy(w.states, raw.Slice[byte](s.first.Add((w.rows-1)*s.step), s.step))
}
