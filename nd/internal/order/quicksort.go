package order

import (
	"math/bits"
	"slices"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A key is an element as a signed integer in the same order.
type key interface{ int32 | int64 }

const (
	// block is the keys that a partition reads from one end at a time.
	block = 512
	// sampleLarge is the keys from which a pivot is worth a larger sample.
	sampleLarge = 4096
	mostHeights = 6
)

// A quicksort is one thread's vector quicksort: partitions down to the size of
// a sorting network. It can leave ranges that nobody wants unsorted.
type quicksort[K key] struct {
	networks  [mostHeights]raw.Kernel
	partition raw.Kernel
	lanes     int // of a vector of the networks
	step      int // keys that the partition takes at once
	leaf      int // the most keys that need no partition
	pivot     K
	scratch   [2 * block]K
	waiting   []byte // the networks' scratch
	block     raw.Block
}

func greatest[K key]() K { return K(uint64(1)<<(8*mem.SizeOf[K]()-1) - 1) }

func (q *quicksort[K]) setUp() {
	if q.partition != nil {
		return
	}
	size := mem.SizeOf[K]()
	q.partition, q.step, q.lanes, q.leaf = loops.Partition.For(dtype.Of[K]()), loops.PartitionLanes(size), loops.VectorBytes()/size, 12
	q.waiting = mem.Raw[byte](raw.NetworkBytes)
	for height := range q.networks {
		if q.networks[height] = loops.Network(size, height); q.networks[height] != nil {
			q.leaf = q.lanes << height
		}
	}
}

// network returns the smallest that holds n keys, and its width, or nil.
func (q *quicksort[K]) network(n int) (kernel raw.Kernel, width int) {
	for height, kernel := range q.networks {
		if n <= q.lanes<<height {
			return kernel, q.lanes << height
		}
	}
	return nil, n
}

func (q *quicksort[K]) runNetwork(kernel raw.Kernel, keys []K, width int) {
	b := raw.Block{Rows: len(keys) / width}
	b.Ptr[0], b.Ptr[1], b.Step[0] = raw.Start(keys), raw.Start(q.waiting), width*mem.SizeOf[K]()
	kernel.Run(&b)
}

// sortLeaf sorts keys[from:to]. The rest of keys is partitioned around that
// range, so a network that is too wide may take in the neighbours.
func (q *quicksort[K]) sortLeaf(keys []K, from, to int) {
	kernel, width := q.network(to - from)
	switch {
	case to-from < 2:
	case kernel == nil:
		slices.Sort(keys[from:to])
	case width <= len(keys):
		q.runNetwork(kernel, keys[min(from, len(keys)-width):][:width], width)
	default:
		padded := q.scratch[block:][:width]
		for i := copy(padded, keys[from:to]); i < width; i++ {
			padded[i] = greatest[K]()
		}
		q.runNetwork(kernel, padded, width)
		copy(keys[from:to], padded)
	}
}

// A span is the positions from one up to another.
type span struct{ from, to int }

func (s span) size() int             { return s.to - s.from }
func (s span) meets(other span) bool { return max(s.from, other.from) < min(s.to, other.to) }

// sort gives the wanted positions of keys the values that a full sort would.
func (q *quicksort[K]) sort(keys []K, wanted span) {
	q.sortSpan(keys, span{0, len(keys)}, wanted, 2*bits.Len(uint(len(keys))))
}

func (q *quicksort[K]) sortSpan(keys []K, s, wanted span, depth int) {
	for ; s.meets(wanted); depth-- {
		if s.size() <= q.leaf {
			q.sortLeaf(keys, s.from, s.to)
			return
		}
		if depth == 0 { // the pivots are being outwitted
			slices.Sort(keys[s.from:s.to])
			return
		}
		var low span
		low, s = q.split(keys, s)
		q.sortSpan(keys, low, wanted, depth-1)
	}
}

// split partitions a span, and returns the two parts that are left to sort.
func (q *quicksort[K]) split(keys []K, s span) (low, high span) {
	part := keys[s.from:s.to]
	pivot := q.choosePivot(part)
	below := q.deal(part, pivot)
	if below > 0 {
		return span{s.from, s.from + below}, span{s.from + below, s.to}
	}
	// The pivot is the least key, so all its equals are in place once they are in front.
	if pivot == greatest[K]() {
		return span{}, span{}
	}
	return span{}, span{s.from + q.deal(part, pivot+1), s.to}
}

func (q *quicksort[K]) choosePivot(keys []K) K {
	count := min(16, q.leaf/4)
	if len(keys) >= sampleLarge {
		count = min(64, q.leaf)
	}
	sample, gap := q.scratch[:count], len(keys)/count
	for i := range sample {
		sample[i] = keys[i*gap+gap/2]
	}
	q.sortLeaf(sample, 0, count)
	return sample[count/2]
}

// deal moves the keys below pivot to the front, and returns how many there are.
//
// A block from each end is put aside, which makes room. Each further block is
// read from the end that has less, so the other has room for all of it.
func (q *quicksort[K]) deal(keys []K, pivot K) int {
	size, b := mem.SizeOf[K](), &q.block
	aside, unread := q.scratch[:], span{block, len(keys) - block}
	if len(keys) <= len(aside) {
		aside, unread = aside[:copy(aside, keys)], span{}
	} else {
		copy(aside, keys[:block])
		copy(aside[block:], keys[unread.to:])
	}
	var odd []K // what does not fill a vector
	if n := len(keys) & (q.step - 1); unread.size() > 0 {
		odd, unread.from = keys[unread.from:][:n], unread.from+n
	} else {
		odd, aside = aside[:n], aside[n:]
	}
	front, back := 0, len(keys)
	for _, k := range odd {
		keys[front], keys[back-1] = k, k
		low := loops.OneIf(k < pivot)
		front, back = front+low, back+low-1
	}
	q.pivot = pivot
	b.Ptr = [...]raw.Pointer{raw.Start(keys), {}, raw.To(&q.pivot), loops.PartitionTable(size)}
	b.Aux[0], b.Aux[1] = front*size, back*size
	read := func(first *K, n, direction int) {
		b.Ptr[1], b.Step[1], b.Rows = raw.To(first), direction*q.step*size, n>>bits.TrailingZeros(uint(q.step))
		q.partition(b)
	}
	for unread.size() > 0 {
		n := min(block, unread.size())
		if unread.from*size-b.Aux[0] <= b.Aux[1]-unread.to*size {
			read(&keys[unread.from], n, 1)
			unread.from += n
		} else {
			read(&keys[unread.to-q.step], n, -1)
			unread.to -= n
		}
	}
	read(&aside[0], len(aside), 1)
	b.Ptr = [raw.MaxOperands]raw.Pointer{}
	return b.Aux[0] / size
}
