package main

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/ndarray/ndarray/nd"
)

// onEveryCore returns the seconds in which every core does the work that its
// own call of prepare returns, once.
func onEveryCore(repeats int, prepare func() func()) float64 {
	work := make([]func(), runtime.GOMAXPROCS(0))
	for i := range work {
		work[i] = prepare()
	}
	return measure(func() {
		var group sync.WaitGroup
		for _, f := range work {
			group.Go(func() {
				for range repeats {
					f()
				}
			})
		}
		group.Wait()
	}) / float64(repeats)
}

func adding(n int) func() {
	a, b, dst := nd.Ones[float32](n), nd.Ones[float32](n), nd.Ones[float32](n)
	return func() { nd.AddInto(dst, a, b) }
}

// measureMachine prints the limits of the hardware, and how calls share it.
func measureMachine() {
	const large, side = 32 << 20, 2048
	cores := float64(runtime.GOMAXPROCS(0))
	copying := onEveryCore(1, func() func() {
		src, dst := nd.Ones[float32](large).ToSlice(), make([]float32, large)
		return func() { copy(dst, src) }
	})
	fmt.Printf("memory: Go's copy on every core moves %.0f GB/s, and Add %.0f\n", cores*8*large/copying/1e9, 12*large/measure(adding(large))/1e9)
	fmt.Printf("memory takes writes at %.0f GB/s\n", writeRate()/1e9)
	fmt.Printf("ten times the elements take %.1f times as long\n", measure(adding(100_000_000))/measure(adding(10_000_000)))

	runtime.GC() // or the heap would grow to twice those operands, and only page faults would be timed
	for _, n := range []int{8_000, 64_000, 1_000_000} {
		a, kept := nd.Ones[float32](n), nd.Ones[float32](n)
		bare, fresh, into := measure(func() { kept = nd.Of(make([]float32, n)...) }), measure(func() { kept = nd.Add(a, a) }), measure(adding(n))
		runtime.KeepAlive(kept)
		fmt.Printf("new memory: for %d float32, make alone takes %s µs, Add %s, and AddInto %s\n", n, microseconds(bare), microseconds(fresh), microseconds(into))
	}

	a, product := nd.Ones[float32](side, side), nd.Ones[float32](side, side)
	square := 2 * side * side * side / measure(func() { nd.MatMulInto(product, a, a) })
	fmt.Printf("arithmetic: the cores peak at %.0f GFLOP/s, and MatMul of %d does %.0f\n", peakRate()/1e9, side, square/1e9)

	previous := nd.SetMaxThreads(1)
	for _, n := range []int{50_000, 1_000_000} {
		serve := func() float64 { return onEveryCore(50_000_000/n, func() func() { return adding(n) }) }
		var ratios []float64
		for range 7 {
			nd.SetMaxThreads(1)
			single := serve()
			nd.SetMaxThreads(previous)
			ratios = append(ratios, single/serve())
		}
		fmt.Printf("a caller on every core, adding %d: %.2f of the throughput with SetMaxThreads(1)\n", n, nd.Median(nd.Of(ratios...)).Item())
	}
}
