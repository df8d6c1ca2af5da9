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
	plan                 strided.Plan
	loop                 Loop
	data                 [3]raw.Pointer
	sizes                [3]int
	block                block // a whole one, without its pointers
	down, across         int   // blocks along the last two axes
	total, groups, parts int
	inStrips             bool // a group is the blocks of some columns
	failed               atomic.Bool
}

var jobs mem.Pool[job]

const (
	blockSize   = 8 << 10 // elements
	shortRow    = 8       // elements below which starting a row costs more than moving it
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
	cost := 2 * size
	if !b.adjacent(size) || j.plan.Dims[outer+1] < shortRow {
		cost += elementCost
	}
	threads := parallel.Threads(strided.MulOrMax(l.Size(), cost))
	j.cut(threads, size)
	j.parts = parallel.Parts(j.groups, threads)
	parallel.Run(j, j.parts, threads)
	ok := !j.failed.Load()
	if !ok {
		j.failed.Store(false)
	}
	j.data = [3]raw.Pointer{}
	jobs.Put(j)
	return ok
}

// cut sizes the blocks, and puts those that may write the same place in one
// group. Two blocks cannot if they differ along an axis that the indexed array has too.
func (j *job) cut(threads, size int) {
	const wideStrip = 512 // bytes from which threads seldom share a cache line
	b, dims, outer := &j.block, j.plan.Dims, len(j.plan.Dims)-2
	apart := len(dims)
	for axis := len(dims) - 1; axis >= 0 && j.loop.ordered(); axis-- {
		if j.plan.Stride(axis, base) == 0 && dims[axis] > 1 {
			apart = axis
		}
	}
	most := blockSize
	if threads > 1 && !j.loop.ordered() {
		most = min(most, strided.CeilDiv(strided.Product(dims), 4*threads))
	}
	b.cols = min(dims[outer+1], most)
	// Other operations share out rows, so strips first move half of the array between caches.
	// Dense rows are over too soon to repay that.
	j.inStrips = apart == 0 && threads > 1 && b.col[base] != 0 && dims[outer+1]*size >= threads*wideStrip && !b.adjacent(size)
	if j.inStrips {
		b.cols = min(b.cols, strided.CeilDiv(dims[outer+1], threads))
	}
	b.rows = min(dims[outer], most/b.cols)
	j.down, j.across = strided.CeilDiv(dims[outer], b.rows), strided.CeilDiv(dims[outer+1], b.cols)
	j.total = strided.Product(dims[:outer]) * j.down * j.across
	switch {
	case j.inStrips:
		j.groups = j.across
	case apart <= outer:
		j.groups = strided.Product(dims[:apart])
	case apart == outer+1:
		j.groups = j.total / j.across
	default:
		j.groups = j.total
	}
}

func (j *job) Do(_, part int) {
	outer, each := len(j.plan.Dims)-2, j.total/j.groups
	from, to := parallel.Share(j.groups, j.parts, part)
	for nth := from * each; nth < to*each && !j.failed.Load(); nth++ {
		band, strip := nth/j.across, nth%j.across
		if j.inStrips {
			band, strip = nth%each, nth/each
		}
		var offsets [3]int
		j.plan.Locate(band/j.down, outer, offsets[:])
		b := j.block
		row, col := band%j.down*b.rows, strip*b.cols
		b.rows, b.cols = min(b.rows, j.plan.Dims[outer]-row), min(b.cols, j.plan.Dims[outer+1]-col)
		for k, offset := range offsets {
			b.first[k] = j.data[k].Add(offset*j.sizes[k] + row*b.row[k] + col*b.col[k])
		}
		if !j.loop.run(raw.Borrow(&b)) {
			j.failed.Store(true)
		}
	}
}
