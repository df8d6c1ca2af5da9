package main

import (
	"flag"
	"slices"
	"time"
)

// Both sides are timed alike: the median of a few batches of calls, once a
// batch is long enough for the clock.
const (
	batchTime = 4 * time.Millisecond
	batches   = 7
	settle    = 300 * time.Millisecond // for the peers' threads to stop spinning
)

var warmUp = flag.Duration("warm", 60*time.Millisecond, "run each case this long first, for the heap to reach its steady size; longer suits a profile")

// measure returns the seconds of one call of f.
func measure(f func()) float64 {
	count := 1
	batch := func() time.Duration {
		start := time.Now()
		for range count {
			f()
		}
		return time.Since(start)
	}
	for start := time.Now(); ; {
		if batch() < batchTime {
			count *= 2
		} else if time.Since(start) > *warmUp {
			break
		}
	}
	var times []time.Duration
	for len(times) < batches && (len(times) < 3 || times[0] < 100*time.Millisecond) {
		times = append(times, batch())
	}
	slices.Sort(times)
	return times[len(times)/2].Seconds() / float64(count)
}
