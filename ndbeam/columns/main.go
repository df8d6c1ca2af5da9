// Columns prints the statistics of each column of many .npy files of float64.
//
//	go run ./columns [-input 'data/*.npy'] [Beam's flags]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	beamlog "github.com/apache/beam/sdks/v2/go/pkg/beam/log"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/ndbeam"
)

var input = flag.String("input", "", "a pattern of files; by default, some that it makes")

func main() {
	flag.Parse()
	beam.Init()
	if err := run(context.Background(), *input); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, pattern string) error {
	if pattern == "" {
		folder, err := os.MkdirTemp("", "columns")
		defer os.RemoveAll(folder)
		for i := uint64(0); i < 8 && err == nil; i++ {
			err = npy.Save(filepath.Join(folder, fmt.Sprint(i, ".npy")), random.Normal[float64](random.New(i), 10, 2, 100_000, 4))
		}
		if pattern = filepath.Join(folder, "*.npy"); err != nil {
			return err
		}
	}
	p, s := beam.NewPipelineWithRoot()
	blocks := ndbeam.Read[float64](s, pattern, 50_000)
	beam.ParDo0(s, &printFn{"mean"}, ndbeam.Mean[float64](s, blocks))
	beam.ParDo0(s, &printFn{"variance"}, ndbeam.Var[float64](s, blocks))
	beam.ParDo0(s, &printFn{"min"}, ndbeam.Min[float64](s, blocks))
	beam.ParDo0(s, &printFn{"max"}, ndbeam.Max[float64](s, blocks))
	return beamx.Run(ctx, p)
}

type printFn struct{ Name string }

func init() { register.DoFn2x0[context.Context, nd.Array[float64]](&printFn{}) }

func (f *printFn) ProcessElement(ctx context.Context, a nd.Array[float64]) {
	beamlog.Infof(ctx, "%s: %v", f.Name, a)
}
