// Package iter walks the positions of one or more layouts, whatever their elements are.
//
// An [Iter] walks several layouts together in runs: stretches that are evenly
// spaced in every layout, and so suit a tight inner loop. Axes are merged where
// they can be, so dense layouts are a single run. A [Cursor] walks one layout an
// element at a time and knows its index.
//
// Neither allocates while it walks, and neither is safe for concurrent use:
// [Iter.Split] gives each goroutine its own part.
package iter

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// An Iter walks layouts of one shape together, a run at a time. It starts before
// the first run.
type Iter struct {
	// The runs form a grid over the outer axes. A row is a line along the last.
	ahead     int   // runs left in this row
	later     int   // runs left after those
	positions []int // per layout
	step      []int // per layout, along a row
	index     []int // of this row
	jumps     []int // per axis of index and per layout, from a row's end to the next row
	rowLength int

	plan strided.Plan // merged
	part
	memory []int // of all the slices here

	// Callers get copies, so that nothing they write can derail the walk.
	lentOffsets, lentStrides []int
}

// A part is a range of a plan's runs, and a range of the elements of each.
type part struct {
	firstRun, runs          int
	firstElement, innerSize int
}

// New returns an iterator that visits the elements of layouts in row-major order.
// It fails with [view.ErrShape] unless there is a layout and all have one shape:
// broadcast them first if need be.
func New(layouts ...view.Layout) (*Iter, error) {
	it := new(Iter)
	if err := it.Reset(layouts...); err != nil {
		return nil, errs.In("iter.New", err)
	}
	return it, nil
}

// Reset makes it what [New] would return, and allocates only if it has never
// been as large. The zero Iter may be Reset. After an error it is unchanged.
func (it *Iter) Reset(layouts ...view.Layout) error {
	if err := prepare(&it.plan, layouts); err != nil {
		return errs.In("iter.Iter.Reset", err)
	}
	it.start()
	return nil
}

// NewUnordered is [New] for work whose order does not matter. It reorders and
// flips the axes of all layouts alike so as to follow the first one forward
// through memory, which gives longer runs: a transposed matrix is one.
func NewUnordered(layouts ...view.Layout) (*Iter, error) {
	it := new(Iter)
	if err := prepare(&it.plan, layouts); err != nil {
		return nil, errs.In("iter.NewUnordered", err)
	}
	it.plan.Flip(0)
	it.plan.Sort(0)
	it.start()
	return it, nil
}

// prepare checks layouts and loads them into plan. Any empty shape becomes (0).
func prepare(plan *strided.Plan, layouts []view.Layout) error {
	if len(layouts) == 0 {
		return errs.New(errs.Shape, "no layouts to walk")
	}
	first := (*strided.Layout)(&layouts[0])
	for k := range layouts {
		if l := (*strided.Layout)(&layouts[k]); !l.SameShape(first) {
			return errs.New(errs.Shape, "layout %d has shape %s, but layout 0 has %s",
				k, strided.Tuple(l.Dims()), strided.Tuple(first.Dims()))
		}
	}
	if first.Size() == 0 {
		plan.Reset([]int{0}, len(layouts))
		return nil
	}
	plan.Reset(first.Dims(), len(layouts))
	for k := range layouts {
		plan.Set(k, (*strided.Layout)(&layouts[k]))
	}
	return nil
}

// start merges the plan and begins a walk over all of it.
func (it *Iter) start() {
	it.plan.Merge()
	whole := part{runs: 1, innerSize: 1}
	for _, length := range it.plan.Dims {
		whole.runs, whole.innerSize = whole.runs*whole.innerSize, length
	}
	if whole.innerSize == 0 {
		whole.runs = 0
	}
	it.begin(whole)
}

// begin goes to before the first run of p.
func (it *Iter) begin(p part) {
	plan := &it.plan
	n, inner := len(plan.Offsets), len(plan.Dims)-1
	rowAxis := max(inner-1, 0)
	it.memory = append(it.memory[:0], make([]int, (rowAxis+4)*n+rowAxis)...)
	memory, free := it.memory, it.memory
	take := func(count int) []int {
		taken := free[:count:count]
		free = free[count:]
		return taken
	}
	*it = Iter{
		plan: *plan, part: p, rowLength: 1, memory: memory,
		positions: take(n), lentOffsets: take(n), step: take(n),
		index: take(rowAxis), jumps: take(rowAxis * n), lentStrides: take(n),
	}
	for k, stride := range it.InnerStrides() {
		it.positions[k] = plan.Offsets[k] + p.firstElement*stride
	}
	if inner < 1 {
		it.ahead = p.runs
		return
	}

	it.rowLength = plan.Dims[rowAxis]
	copy(it.step, plan.Strides(rowAxis))
	row, column := p.firstRun/it.rowLength, p.firstRun%it.rowLength
	it.ahead = min(p.runs, it.rowLength-column)
	it.later = p.runs - it.ahead
	for axis := rowAxis - 1; axis >= 0; axis-- {
		row, it.index[axis] = row/plan.Dims[axis], row%plan.Dims[axis]
	}
	for k, step := range it.step {
		it.positions[k] += (column - 1) * step // one short, since Next steps first
		reach := (it.rowLength - 1) * step
		for axis := rowAxis - 1; axis >= 0; axis-- {
			stride := plan.Stride(axis, k)
			it.positions[k] += it.index[axis] * stride
			it.jumps[axis*n+k] = stride - reach
			reach += (plan.Dims[axis] - 1) * stride
		}
	}
}

// InnerSize returns the number of elements in every run.
func (it *Iter) InnerSize() int { return it.innerSize }

// InnerStrides returns, for each layout, the distance between neighbours in a
// run. It may be 0 or negative. Every call refills the same slice.
func (it *Iter) InnerStrides() []int {
	if rank := len(it.plan.Dims); rank > 0 {
		copy(it.lentStrides, it.plan.Strides(rank-1))
	} else {
		clear(it.lentStrides)
	}
	return it.lentStrides
}

// Offsets returns, for each layout, the position at which the current run starts.
// [Iter.Next] refills the same slice.
func (it *Iter) Offsets() []int { return it.lentOffsets }

// Len returns the number of runs left, not counting the current one.
func (it *Iter) Len() int { return it.ahead + it.later }

// Next moves to the next run. Once there is none it keeps returning false.
func (it *Iter) Next() bool {
	move := it.step
	if it.ahead == 0 {
		if it.later == 0 {
			return false
		}
		move = it.nextRow()
	}
	it.ahead--
	positions, offsets := it.positions[:len(move)], it.lentOffsets[:len(move)]
	for k, distance := range move {
		position := positions[k] + distance
		positions[k], offsets[k] = position, position
	}
	return true
}

// nextRow advances the index like an odometer, and returns the move to that row.
func (it *Iter) nextRow() []int {
	axis := len(it.index) - 1
	for ; it.index[axis] == it.plan.Dims[axis]-1; axis-- {
		it.index[axis] = 0
	}
	it.index[axis]++
	it.ahead = min(it.later, it.rowLength)
	it.later -= it.ahead
	n := len(it.positions)
	return it.jumps[axis*n:][:n]
}
