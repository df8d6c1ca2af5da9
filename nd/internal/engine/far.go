package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// What to do about operands that are in no cache.
const (
	// streamFrom is the traffic from which the last cache cannot hold a call's
	// operands, so that reading the destination in, only to overwrite it, is waste.
	streamFrom  = 32 << 20
	secondLevel = 1 << 20 // bytes in a core's cache
)

// worthStreaming reports whether a call that moves that many bytes should write dst around the cache.
func worthStreaming(dst *Operand, traffic int, sharing Sharing) bool {
	// A new array would be read in from memory, only to be overwritten. That costs as much as its next user's reading it.
	cold := dst.layout.Size()*dst.size >= mem.ColdFrom && mem.ClaimCold(dst.data.Address())
	return (cold || traffic >= streamFrom) && sharing == Apart && loops.Stream() != nil
}

// aheadFor returns the raw.Ahead for an input of n elements. Prefetching slows one
// that is in cache, but the inputs of a streamed result were often streamed too.
func aheadFor(n, size int, streams bool) int {
	return raw.Lead * loops.OneIf(streams || strided.MulOrMax(n, size) >= secondLevel)
}

// ahead returns the raw.Ahead for a slot. Past the end of a short row may lie elements that nobody wants.
func (j *job) ahead(slot int) int {
	if slot == 0 || slot >= len(j.operands) {
		return 0
	}
	o := &j.operands[slot]
	ahead := aheadFor(j.size, o.size, j.stream || j.streamsItself)
	if ahead == 0 || !o.direct {
		return 0
	}
	row := j.plan.Dims[len(j.plan.Dims)-1] * o.size
	return ahead * loops.OneIf(row >= raw.Lead || o.step <= 2*row)
}

// NewResult is mem.Raw for elements that are about to be written.
//
// The allocator hands out memory that was last used before a collection, and stores
// alone fetch few lines at a time. It works upward, so the memory that follows is
// asked for too, and arrives before the next result of this size.
func NewResult[T any](n int) []T {
	const least, lead = 256, 2 << 10 // in bytes
	s := mem.Raw[T](n)
	if bytes := n * mem.SizeOf[T](); bytes >= least && bytes < mem.ColdFrom && loops.Prefetch() != nil && !mem.HasPointers[T]() {
		b := raw.Block{Rows: 2, Cols: bytes}
		b.Ptr[0], b.Step[0] = raw.Start(s), max(bytes, lead)
		loops.Prefetch().Run(&b)
	}
	return s
}
