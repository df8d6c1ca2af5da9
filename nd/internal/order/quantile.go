package order

import (
	"math"
	"slices"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// findQuantiles interpolates between the two keys around each lane's quantile.
func (j *job[K]) findQuantiles(w *worker[K], count int, dst, src raw.Rows) {
	whole, weight := math.Modf(j.probability * float64(j.length-1))
	at, last := int(whole), j.length-1
	next := min(at+1, last)
	keys, between, along := j.placeKeys(w, count, src, span{at, next + 1})
	results := scratch[float64](&w.spare, count)
	for lane := range results {
		keys, result := keys[lane*between:], &results[lane]
		if *result = floatOf(keys[last*along]); *result == *result {
			*result = interpolate(floatOf(keys[at*along]), floatOf(keys[next*along]), weight)
		}
	}
	rows, cols := count, 1
	if dst.Step == dst.Size {
		rows, cols = 1, count
	}
	loops.CastTo(j.t).For(dtype.TypeFloat64).Over(rows, cols, dst, rowsOf(results, 1))
}

// placeKeys returns lanes in which the wanted positions and the last have the keys
// that a sort would give them, and the strides between those lanes and along them.
func (j *job[K]) placeKeys(w *worker[K], count int, src raw.Rows, wanted span) (keys []K, between, along int) {
	if keys, width := j.sortAbreast(w, count, src); keys != nil {
		return keys, 1, width
	}
	if keys, width := j.sortShort(w, count, src); keys != nil {
		return keys, width, 1
	}
	keys = scratch[K](&w.memory, count*j.length)
	j.encode(count, j.length, rowsOf(keys, j.length), src)
	for lane := range slices.Chunk(keys, j.length) {
		w.keys.one().sort(lane, wanted)
		lane[j.length-1] = slices.Max(lane[wanted.to-1:])
	}
	return keys, j.length, 1
}

func floatOf[K key](k K) float64 {
	if mem.SizeOf[K]() == 4 {
		return float64(math.Float32frombits(uint32(loops.FlipNegative(k))))
	}
	return math.Float64frombits(uint64(loops.FlipNegative(k)))
}

// interpolate never falls as the weight grows, and at one half is the mean.
func interpolate(low, high, weight float64) float64 {
	if weight == 0 {
		return low
	}
	switch gap, mean := high-low, (low+high)/2; {
	case math.IsInf(low, 0) || math.IsInf(high, 0):
		return mean
	case math.IsInf(gap, 0) || math.IsInf(mean, 0):
		return 2 * interpolate(low/2, high/2, weight)
	case weight < 0.5:
		return min(low+float64(gap*weight), mean)
	case weight > 0.5:
		return max(high-float64(gap*(1-weight)), mean)
	default:
		return mean
	}
}
