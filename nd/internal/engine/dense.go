package engine

import (
	"slices"
	"sync/atomic"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// applyDense runs the kernel on one row of all the elements, and reports whether
// they lie so, apart from operands of one element.
func applyDense(kernel raw.Kernel, b *raw.Block, cost int, operands []Operand) bool {
	var s scalarBlock
	dst, sharing := &operands[0], Apart
	n, traffic := dst.layout.Size(), 0
	for k := range operands {
		o := &operands[k]
		b.Ptr[k], s.sizes[k] = o.First(), o.size
		if o.layout.Size() == n && o.layout.IsContiguous() {
			traffic += o.size
		} else if s.scalars |= 1 << k; o.layout.Size() != 1 || o.size > 8 {
			return false
		}
		if k > 0 {
			sharing = max(sharing, Overlap(dst, o))
		}
	}
	if sharing == Tangled {
		return false
	}
	if b.Rows, b.Cols = 1, n; n*dst.size < mem.ColdFrom && n*(cost+traffic) <= smallCost {
		s.run(kernel, b)
		return true
	}
	threads := parallel.Threads(strided.MulOrMax(n, cost+traffic))
	// A kernel can write around the cache only whole vectors, at aligned places.
	if b.Ptr[0].Address()%cacheLine == 0 && dst.size == slices.Max(s.sizes[:]) {
		b.Aux[raw.Streamed] = loops.OneIf(worthStreaming(dst, n*traffic, sharing))
	} else if n*dst.size >= threads*secondLevel {
		return false
	}
	s.runShared(kernel, b, threads)
	return true
}

// A denseJob is all that the threads of such a call share. It is small, since
// each cache line of it takes a worker as long to fetch as thousands of elements.
type denseJob struct {
	kernel raw.Kernel
	first  [raw.MaxOperands]raw.Pointer
	scalarBlock
	length, parts int
	streamed      int
	values        [raw.MaxOperands]uint64 // of the scalars, which may be on the caller's stack
	fault         atomic.Int32
}

var denseJobs mem.Pool[denseJob]

// runShared is run for a row of any length, on that many threads.
func (s *scalarBlock) runShared(kernel raw.Kernel, b *raw.Block, threads int) {
	j := denseJobs.Get()
	j.kernel, j.scalarBlock, j.length, j.streamed = kernel, *s, b.Cols, b.Aux[raw.Streamed]
	for k, size := range s.sizes {
		first := b.Ptr[k]
		if s.scalars>>k&1 != 0 {
			first = raw.To(&j.values[k])
			copy(raw.Slice[byte](first, size), raw.Slice[byte](b.Ptr[k], size))
		}
		j.first[k] = first
	}
	j.parts = parallel.Parts(max(strided.CeilDiv(b.Cols, s.tile()), 2*threads), threads)
	parallel.Run(j, j.parts, threads)
	if b.Fault = raw.Fault(j.fault.Load()); b.Fault != raw.NoFault {
		j.fault.Store(0)
	}
	clear(j.first[:])
	denseJobs.Put(j)
}

// tile returns the elements of one call of the kernel.
func (s *scalarBlock) tile() int { return directTile / slices.Max(s.sizes[:]) }

func (j *denseJob) Do(_, part int) {
	// Parts start on cache lines, whatever the size of an element.
	from, to := parallel.Share(strided.CeilDiv(j.length, cacheLine), j.parts, part)
	var b raw.Block
	b.Aux[raw.Ahead], b.Aux[raw.Streamed] = aheadFor(j.length, slices.Max(j.sizes[:]), j.streamed != 0), j.streamed
	for at, end, tile := from*cacheLine, min(to*cacheLine, j.length), j.tile(); at < end; at += tile {
		b.Rows, b.Cols = 1, min(tile, end-at)
		for k, size := range j.sizes {
			b.Ptr[k] = j.first[k].Add(at * size * int(^j.scalars>>k&1))
		}
		if j.run(j.kernel, &b); b.Fault != raw.NoFault {
			j.fault.Store(int32(b.Fault))
		}
	}
	if j.streamed != 0 {
		loops.Fence().Run(&b)
	}
}
