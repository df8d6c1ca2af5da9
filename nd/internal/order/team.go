package order

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A team sorts one long lane on several threads. Each round splits every span
// at once, until there are enough for the threads to finish on their own.
type team[K key] struct {
	sorts       []*quicksort[K]
	keys        []K
	spans, next []span
	finishing   bool
}

// teamCost is the work on each byte of keys, less what is lost in sharing a lane; see parallel.Grain.
const teamCost = 12

// one returns the quicksort of the calling thread.
func (t *team[K]) one() *quicksort[K] {
	t.hire(1)
	return t.sorts[0]
}

func (t *team[K]) hire(threads int) {
	for len(t.sorts) < threads {
		q := new(quicksort[K])
		q.setUp()
		t.sorts = append(t.sorts, q)
	}
}

// sort sorts keys, on several threads if the caller has none of its own.
func (t *team[K]) sort(keys []K, alone bool) {
	threads := 1
	if alone {
		threads = parallel.Threads(strided.MulOrMax(len(keys), teamCost*mem.SizeOf[K]()))
	}
	if threads == 1 {
		t.one().sort(keys, span{0, len(keys)})
		return
	}
	t.hire(threads)
	t.keys, t.spans, t.finishing = keys, append(t.spans[:0], span{0, len(keys)}), false
	for range bits.Len(uint(threads)) + 2 {
		t.next = mem.Resize(t.next, 2*len(t.spans))
		parallel.Run(t, len(t.spans), threads)
		t.spans, t.next = t.next, t.spans
	}
	t.finishing = true
	parallel.Run(t, len(t.spans), threads)
	t.keys = nil
}

func (t *team[K]) Do(worker, part int) {
	switch q, s := t.sorts[worker], t.spans[part]; {
	case t.finishing:
		q.sort(t.keys[s.from:s.to], span{0, s.size()})
	case s.size() <= q.leaf:
		t.next[2*part], t.next[2*part+1] = s, span{}
	default:
		t.next[2*part], t.next[2*part+1] = q.split(t.keys, s)
	}
}
