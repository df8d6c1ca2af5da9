// Package indexing moves elements to and from the places that an array of
// indices names. It serves every element type, those with pointers too.
package indexing

import (
	"sync/atomic"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Selection pairs each element of a dense side with one of an indexed array.
// Both layouts broadcast to the dense side's shape.
type Selection struct {
	Indices []int
	Index   strided.Layout // of Indices
	Base    strided.Layout // of the indexed array, for an index of 0
	// The indexed axis. An index may count from its end.
	Length, Stride int
}

// A Loop moves one block of a selection, and reports whether its indices were in range.
type Loop interface {
	run(b *block) bool
	// ordered reports whether the indexed array is written, so that a repeated index makes order matter.
	ordered() bool
}

// The operands of a plan.
const (
	dense = iota
	base
	index
)

// A block has its steps in bytes.
type block struct {
	first          [3]raw.Pointer
	row, col       [3]int
	rows, cols     int
	length, stride int
}

type job struct {
	plan         strided.Plan
	loop         Loop
	data         [3]raw.Pointer
	sizes        [3]int
	block        block // a whole one, without its pointers
	down, across int   // blocks along the last two axes
	total, parts int
	failed       atomic.Bool
}

var jobs mem.Pool[job]

const (
	blockSize   = 8 << 10 // elements
	elementCost = 24      // of one that has an index to itself; see parallel.Grain
)

// Run moves the elements that s selects in indexed to or from those that l,
// which is not empty, lays out in data. It reports whether every index was in range.
func Run[T any](loop Loop, s *Selection, indexed, data []T, l *strided.Layout) bool {
	return s.Length > 0 && run(loop, s, raw.Start(indexed), raw.Start(data), l, mem.SizeOf[T]())
}

func run(loop Loop, s *Selection, indexed, data raw.Pointer, l *strided.Layout, size int) bool {
	j := jobs.Get()
	j.loop, j.data, j.sizes = loop, [...]raw.Pointer{data, indexed, raw.Start(s.Indices)}, [...]int{size, size, mem.SizeOf[int]()}
	j.plan.Reset(l.Dims(), 3)
	j.plan.Set(dense, l)
	j.plan.Set(base, &s.Base)
	j.plan.Set(index, &s.Index)
	if !loop.ordered() {
		j.plan.Sort(dense)
	}
	j.plan.Merge()
	j.plan.PadTo(2)
	b, outer := &j.block, len(j.plan.Dims)-2
	b.length, b.stride = s.Length, s.Stride*size
	for k, bytes := range j.sizes {
		b.row[k], b.col[k] = j.plan.Stride(outer, k)*bytes, j.plan.Stride(outer+1, k)*bytes
	}
	b.cols = min(j.plan.Dims[outer+1], blockSize)
	b.rows = min(j.plan.Dims[outer], blockSize/b.cols)
	j.down, j.across = strided.CeilDiv(j.plan.Dims[outer], b.rows), strided.CeilDiv(j.plan.Dims[outer+1], b.cols)
	j.total = strided.Product(j.plan.Dims[:outer]) * j.down * j.across
	threads, cost := 1, 2*size
	if b.col[index] != 0 || b.cols < 8 {
		cost += elementCost
	}
	if !loop.ordered() {
		threads = parallel.Threads(strided.MulOrMax(l.Size(), cost))
	}
	j.parts = min(j.total, 8*threads)
	parallel.Run(j, j.parts, threads)
	ok := !j.failed.Load()
	if !ok {
		j.failed.Store(false)
	}
	j.data = [3]raw.Pointer{}
	jobs.Put(j)
	return ok
}

func (j *job) Do(_, part int) {
	outer := len(j.plan.Dims) - 2
	from, to := parallel.Share(j.total, j.parts, part)
	for nth := from; nth < to && !j.failed.Load(); nth++ {
		var offsets [3]int
		j.plan.Locate(nth/j.across/j.down, outer, offsets[:])
		b := j.block
		row, col := nth/j.across%j.down*b.rows, nth%j.across*b.cols
		b.rows, b.cols = min(b.rows, j.plan.Dims[outer]-row), min(b.cols, j.plan.Dims[outer+1]-col)
		for k, offset := range offsets {
			b.first[k] = j.data[k].Add(offset*j.sizes[k] + row*b.row[k] + col*b.col[k])
		}
		if !j.loop.run(raw.Borrow(&b)) {
			j.failed.Store(true)
		}
	}
}
