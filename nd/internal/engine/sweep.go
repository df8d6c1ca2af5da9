package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// A Sweep hands Go code the elements of some arrays in row-major order, a dense
// tile at a time and on several threads. It serves the operations in which an
// element's result has no fixed place, or depends on a table.
type Sweep job

// A Visitor is that code.
type Visitor interface{ Visit(t *Tile) }

// VisitFunc makes a Visitor of a function.
type VisitFunc func(t *Tile)

// Visit calls f.
func (f VisitFunc) Visit(t *Tile) { f(t) }

// A Tile is Len adjacent elements of the destination and of each input.
type Tile struct {
	Ptr           [3]raw.Pointer
	Len           int
	Nth, Position int    // among the tiles, and of its first element among all
	Worker        int    // below Threads
	Scratch       []byte // for Len+64 values of 16 bytes
}

type visiting struct {
	visitor      Visitor
	used, shared int // inputs, and threads
}

const sweepTile = 4 << 10 // elements

// NewSweep plans a sweep over operands of one shape, which has elements. dst may
// be nil, and otherwise is no more entangled with the inputs than in place.
func NewSweep(dst *Operand, inputs []Operand, cost int) *Sweep {
	var j *job
	if dst == nil {
		j = newJob(inputs[0].layout.Dims(), &Operand{}, inputs, &Program{Cost: cost})
	} else {
		j = newJob(dst.layout.Dims(), dst, inputs, &Program{Cost: cost})
		j.plan.Set(0, dst.layout)
	}
	j.plan.Merge()
	j.startTiling()
	for axis := len(j.extent) - 1; axis >= 0; axis-- {
		if j.stretch(axis, sweepTile/j.volume); j.extent[axis] < j.plan.Dims[axis] {
			break
		}
	}
	j.finishTiling()
	j.split = 0
	j.place(0)
	j.operands[0].direct = j.operands[0].direct || dst == nil
	j.stateMemory, j.shared = (j.volume+64)*16, j.threads(j.widest)
	return (*Sweep)(j)
}

// Tiles returns how many there are.
func (s *Sweep) Tiles() int { return (*job)(s).tilesAlong((*job)(s).allAxes()) }

// Threads returns how many may visit tiles at once.
func (s *Sweep) Threads() int { return s.shared }

// KeepToOneThread makes Threads 1.
func (s *Sweep) KeepToOneThread() { s.shared = 1 }

// Run visits every tile, with only the first few inputs ready.
func (s *Sweep) Run(v Visitor, inputs int) {
	s.visitor, s.used = v, inputs
	(*job)(s).runTiles((*sweepTask)(s), s.shared)
	s.visitor = nil
}

// Release ends the use of s.
func (s *Sweep) Release() { (*job)(s).release() }

type sweepTask job

func (t *sweepTask) Do(id, part int) {
	w, tiles := (*job)(t).startPart(id, part)
	for range tiles {
		w.measure()
		w.open()
		w.tile = Tile{Len: w.cols, Worker: id, Scratch: w.states}
		for axis, at := range w.at {
			w.tile.Nth = w.tile.Nth*w.count[axis] + at
			w.tile.Position = w.tile.Position*w.plan.Dims[axis] + at*w.extent[axis]
		}
		w.tile.Ptr[0] = w.slots[0].first
		for k := 1; k <= w.used; k++ {
			w.fetch(k)
			w.tile.Ptr[k] = w.slots[k].first
		}
		w.visitor.Visit(&w.tile)
		w.deliver()
		w.advance(w.allAxes())
	}
	w.tile = Tile{}
	w.leave()
}
