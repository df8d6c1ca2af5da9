package main

import (
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/ndarray/ndarray/nd"
)

// writeRate is the bytes a second at which all cores together fill memory, around the cache.
var writeRate = sync.OnceValue(func() (fastest float64) {
	const n = 64 << 20
	a := nd.Ones[float32](n)
	for range 5 {
		fastest = max(fastest, 4*n/measure(func() { a.Fill(0.3) })) // zeros go faster on some CPUs
	}
	return fastest
})

// peakRate is the float32 operations a second of all cores together. It runs the
// micro-kernel of MatMul on operands that repeat along the depth, so that only its multiply-adds take time.
var peakRate = sync.OnceValue(func() (fastest float64) {
	const rows, depth, cols = 48, 1 << 16, 64
	defer nd.SetMaxThreads(nd.SetMaxThreads(1))
	for range 5 {
		fastest = max(fastest, 2*rows*depth*cols*float64(runtime.GOMAXPROCS(0))/onEveryCore(2, func() func() {
			a, b := nd.Ones[float32](rows, 1).BroadcastTo(rows, depth), nd.Ones[float32](cols).BroadcastTo(depth, cols)
			product := nd.Ones[float32](rows, cols)
			return func() { nd.MatMulInto(product, a, b) }
		}))
	}
	return fastest
})

var allocated strings.Builder

// allocate has Go's allocator and collector do their part for a new array, whose memory nothing touches.
func allocate(bytes int) {
	allocated.Reset()
	allocated.Grow(bytes)
}

// limitOf returns the seconds that a case would take if only the hardware and Go's runtime held it back, or 0 if that is not known.
func limitOf(c benchCase, ours prepared) float64 {
	switch c.family {
	case "layout":
		_, _, dense := prepare(c.onDenseInputs())
		return measure(dense.run)
	case "reduce":
		in := c.inputs[0]
		bytes := in.t.Size() * product(in.shape) * product(in.steps) // the gaps share its cache lines
		_, _, dense := prepare(named("sum", of(f32, bytes/4)))
		return measure(dense.run)
	case "programs":
		return c.arithmetic/peakRate() + c.newBytes/writeRate()
	case "alloc":
		c.allocating = false
		_, _, into := prepare(c)
		bytes := ours.result().Size() * ours.result().DType().Size()
		return measure(func() { allocate(bytes) }) + max(measure(into.run), float64(bytes)/writeRate())
	}
	return 0
}

func product(factors []int) int { return nd.Prod(nd.Of(factors...)).Item() }

// printLimits says what those families would score at their limits.
func printLimits(results []result) {
	ratios := map[string][]float64{}
	for _, r := range results {
		if r.Limit > 0 {
			ratios[r.Family] = append(ratios[r.Family], r.ratio()*r.Ours/r.Limit)
		}
	}
	if layout := ratios["layout"]; layout != nil {
		fmt.Printf("\nAt the speed of dense operands, layout would be %.2f.\n", geometricMean(layout))
	}
	if reduce := ratios["reduce"]; reduce != nil {
		fmt.Printf("\nAt the speed of one dense sum over the same cache lines, reduce would be %.2f.\n", geometricMean(reduce))
	}
	if alloc := ratios["alloc"]; alloc != nil {
		fmt.Printf("\nWith only Go's allocator and collector to wait for, and results written at memory's full %.0f GB/s, alloc would be %.2f.\n",
			writeRate()/1e9, geometricMean(alloc))
	}
}
