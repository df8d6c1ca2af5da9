package order

import (
	"math"
	"math/bits"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// rankLanes serves ArgSort and Top, which is ArgSort of the inverted keys that
// make the cut.
func (j *job[K]) rankLanes(w *worker[K], count int, dst, src raw.Rows) {
	all := scratch[K](&w.memory, count*j.length)
	j.encode(count, j.length, rowsOf(all, j.length), src)
	var invert K
	if j.goal == top {
		invert = -1
	}
	if j.isFloat {
		leastNaN := infinity[K]() + 1
		for i, k := range all {
			if k == -1 { // -0 ties with 0, as each NaN does with the others
				k = 0
			}
			all[i] = min(k, leastNaN) ^ invert
		}
	} else if j.goal == top {
		loops.BitwiseInvert.For(dtype.Of[K]()).Over(1, len(all), rowsOf(all, 0), rowsOf(all, 0))
	}
	if j.suitsAbreast(count) {
		j.rankAbreast(w, count, dst, all)
		return
	}
	for lane := range count {
		j.rankLane(w, raw.Slice[int](dst.At(lane), j.outputs), all[lane*j.length:][:j.length])
	}
}

// infinity returns the key of +Inf.
func infinity[K key]() K {
	if mem.SizeOf[K]() == 4 {
		return K(math.Float32bits(float32(math.Inf(1))))
	}
	return K(math.Float64bits(math.Inf(1)))
}

func (j *job[K]) rankLane(w *worker[K], dst []int, keys []K) {
	if j.goal == ranked && !j.isFloat && w.rankByCounting(dst, keys) {
		return
	}
	positions := scratch[int64](&w.spare, len(keys))
	if len(dst) < len(keys) {
		positions = w.leastPositions(keys, positions, len(dst))
	} else {
		for i := range positions {
			positions[i] = int64(i)
		}
	}
	w.rank(keys, positions, j.alone)
	for i := range dst {
		dst[i] = int(positions[i])
	}
}

// rankByCounting is ArgSort for keys in a narrow range, such as labels or bytes,
// and reports whether these are.
func (w *worker[K]) rankByCounting(dst []int, keys []K) bool {
	low, high, widest := keys[0], keys[0], uint64(min(4*len(keys), 1<<16))
	for _, k := range keys {
		if low, high = min(low, k), max(high, k); uint64(high)-uint64(low) >= widest {
			return false
		}
	}
	next := scratch[int](&w.spare, int(high-low)+1)
	clear(next)
	for _, k := range keys {
		next[k-low]++
	}
	before := 0
	for i, count := range next {
		next[i], before = before, before+count
	}
	for position, k := range keys {
		dst[next[k-low]] = position
		next[k-low]++
	}
	return true
}

// leastPositions returns those of the k least keys, the first among equals, in
// the memory of room.
func (w *worker[K]) leastPositions(keys []K, room []int64, k int) []int64 {
	if k <= few && len(keys) >= few*k {
		return fewLeastPositions(keys, room[:0], k)
	}
	selected := mem.FromBytes[K](mem.Bytes(room))[:len(keys)]
	copy(selected, keys)
	w.keys.one().sort(selected, span{k - 1, k})
	cut, ties := selected[k-1], 0
	for _, key := range selected[:k] {
		ties += loops.OneIf(key == cut)
	}
	positions := room[:0]
	for i, key := range keys {
		if key <= cut && (key < cut || ties > 0) {
			ties -= loops.OneIf(key == cut)
			positions = append(positions, int64(i))
		}
	}
	return positions
}

// few is how many keys are worth keeping in order during one pass.
const few = 16

// fewLeastPositions is leastPositions by insertion, which most keys never reach:
// a kernel finds the least of each run, and that rules out the whole of most.
func fewLeastPositions[K key](keys []K, positions []int64, k int) []int64 {
	const run = 64
	var (
		cut   K
		least [64]K
	)
	for from := 0; from < len(keys); from += run {
		nth, whole := from/run%len(least), (len(keys)-from)/run
		if nth == 0 && whole > 0 {
			b := raw.Block{Rows: min(whole, len(least)), Cols: run}
			b.Ptr[0], b.Ptr[1], b.Step[1] = raw.To(&least), raw.Start(keys[from:]), run*mem.SizeOf[K]()
			loops.MinAcross.For(dtype.Of[K]()).Run(&b)
		}
		if from >= k && whole > 0 && least[nth] >= cut {
			continue
		}
		for i := from; i < min(from+run, len(keys)); i++ {
			key := keys[i]
			if i >= k && key >= cut {
				continue
			}
			at := min(i, k-1)
			for positions = positions[:at+1]; at > 0 && keys[positions[at-1]] > key; at-- {
				positions[at] = positions[at-1]
			}
			positions[at] = int64(i)
			cut = keys[positions[len(positions)-1]]
		}
	}
	return positions
}

// A pairing puts a position in one int64 with as many leading bits of its key as fit.
type pairing struct {
	low                   uint64
	dropped, positionBits int
}

// pairingFor returns that for lanes of a length, with keys from low to high.
func pairingFor[K key](low, high K, length int) pairing {
	positionBits := bits.Len(uint(length - 1))
	return pairing{uint64(low), max(bits.Len64(uint64(high)-uint64(low))+positionBits-63, 0), positionBits}
}

// anyKeys is the pairing that suits every key of the type.
func anyKeys[K key](length int) pairing { return pairingFor(-greatest[K]()-1, greatest[K](), length) }

func (p pairing) pair(key, position int64) int64 {
	return int64((uint64(key)-p.low)>>(p.dropped&63))<<(p.positionBits&63) | position
}

func (p pairing) positionMask() int64 { return 1<<p.positionBits - 1 }

// rank sorts positions by their keys, and equal keys by position. Runs whose
// pairs tie on their leading bits are ranked again, on their own narrower range.
func (w *worker[K]) rank(keys []K, positions []int64, alone bool) {
	using := anyKeys[K](len(keys))
	if using.dropped > 0 {
		low, high := keys[positions[0]], keys[positions[0]]
		for _, p := range positions {
			low, high = min(low, keys[p]), max(high, keys[p])
		}
		using = pairingFor(low, high, len(keys))
	}
	for i, p := range positions {
		positions[i] = using.pair(int64(keys[p]), p)
	}
	w.pairs.sort(positions, alone)
	mask := using.positionMask()
	for from := 0; from < len(positions); {
		leading, to := positions[from]|mask, from+1
		for positions[from] &= mask; using.dropped > 0 && to < len(positions) && positions[to]|mask == leading; to++ {
			positions[to] &= mask
		}
		if to-from > 1 {
			w.rank(keys, positions[from:to], alone)
		}
		from = to
	}
}
