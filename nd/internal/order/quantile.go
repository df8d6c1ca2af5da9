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
	keys, done := j.sortShort(w, count, src)
	if !done {
		keys = rowsOf(scratch[K](&w.memory, count*j.length), j.length)
		j.encode(count, j.length, keys, src)
	}
	whole, weight := math.Modf(j.probability * float64(j.length-1))
	at, results := int(whole), scratch[float64](&w.spare, count)
	next := min(at+1, j.length-1)
	for lane := range results {
		lane, result := raw.Slice[K](keys.At(lane), j.length), &results[lane]
		last := lane[j.length-1]
		if !done {
			w.keys.one().sort(lane, span{at, next + 1})
			last = slices.Max(lane[next:])
		}
		if *result = floatOf(last); *result == *result {
			*result = interpolate(floatOf(lane[at]), floatOf(lane[next]), weight)
		}
	}
	loops.CastTo(j.t).For(dtype.TypeFloat64).Over(count, 1, dst, rowsOf(results, 1))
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
