// Tour shows the library on one array: views, walking, copying and reducing.
//
//	go run ./examples/tour [FILE.npy]
package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/kernels"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
)

func main() {
	a, err := load(os.Args[1:])
	if err == nil {
		err = nd.Try(func() { tour(os.Stdout, a) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// load reads the file, whatever its real type, or makes a stack of images.
func load(args []string) (nd.Array[float32], error) {
	if len(args) == 0 {
		return nd.Floor(random.Uniform[float32](random.New(1), 0, 256, 64, 128, 128)), nil
	}
	loaded, err := npy.LoadAny(args[0])
	if err != nil {
		return nd.Array[float32]{}, err
	}
	return nd.Convert[float32](loaded)
}

func tour(w io.Writer, a nd.Array[float32]) {
	show := func(what string, step func() any) {
		step() // once to warm up
		start := time.Now()
		result := step()
		_, _ = fmt.Fprintf(w, "%-34s %10v  %v\n", what, time.Since(start), result)
	}
	for a.Rank() < 2 {
		a = a.Unsqueeze(-1)
	}
	_, _ = fmt.Fprintf(w, "An array of shape %v, on the %s kernels\n\n", a.Shape(), kernels.Tier())

	// A view is new strides over the same elements.
	show("transpose", func() any { return a.T().Layout() })
	show("slice [::-1, ..., ::2]", func() any { return a.View("::-1, ..., ::2").Layout() })
	mean := nd.Mean(a, 0)
	show("broadcast the mean", func() any { return mean.BroadcastTo(a.Shape()...).Layout() })

	show("walk both: count those above it", func() any {
		count := 0
		for x, m := range nd.Zip(a, mean) {
			if x > m {
				count++
			}
		}
		return count
	})
	show("the same, vectorised", func() any { return nd.CountNonzero(nd.Greater(a, mean)) })

	transposed := nd.ZerosLike(a.T())
	show("copy the transpose", func() any { nd.Copy(transposed, a.T()); return transposed.Layout() })
	show("sum", func() any { return nd.SumAs[float64](a) })
	show("sum of squared deviations, fused", func() any { return fuse.In(a).Sub(fuse.In(mean)).Square().Sum() })
	show("first few maxima of the last axis", func() any { return nd.Max(a, -1).Reshape(-1).View(":4") })
}
