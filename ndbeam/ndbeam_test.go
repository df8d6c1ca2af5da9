package ndbeam_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/testing/ptest"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/ndbeam"
)

func TestMain(m *testing.M) { ptest.MainWithDefault(m, "prism") }

func init() {
	ndbeam.Register[int32]()
	register.Function1x1(halve)
	register.DoFn1x1[beam.X, error](&keepFn{})
}

func halve(a nd.Array[int32]) nd.Array[float64] { return nd.DivScalar(nd.Cast[float64](a), 2) }

type keepFn struct{ Path string }

func (f *keepFn) ProcessElement(a beam.X) error { return npy.Save(f.Path, a.(nd.AnyArray)) }

func TestMatchesTheResultInMemory(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	whole := random.Integers[int32](random.New(1), 1_000_000, 1_000_100, 1000, 3, 2)
	for i, part := range nd.SplitAt(whole, []int{1, 1, 450}, 0) {
		if err := npy.Save(filepath.Join(in, fmt.Sprint(i, ".npy")), part.T().Clone().T()); err != nil {
			t.Fatal(err)
		}
	}
	p, s := beam.NewPipelineWithRoot()
	blocks := ndbeam.Read[int32](s, filepath.Join(in, "*.npy"), 128)
	ndbeam.Write[float64](s, out, ndbeam.Map(s, halve, blocks))
	values := nd.Cast[float64](whole)
	wants := []nd.Array[float64]{nd.Sum(values, 0), nd.Min(values, 0), nd.Max(values, 0), nd.Mean(values, 0), nd.Var(values, 0)}
	for i, combine := range []func(beam.Scope, beam.PCollection) beam.PCollection{ndbeam.Sum[int32], ndbeam.Min[int32], ndbeam.Max[int32], ndbeam.Mean[int32], ndbeam.Var[int32]} {
		beam.ParDo0(s, &keepFn{filepath.Join(out, fmt.Sprint(i))}, combine(s, blocks))
	}
	ptest.RunAndValidate(t, p)

	for i, want := range wants {
		if got := nd.Must(nd.Convert[float64](nd.Must(npy.LoadAny(filepath.Join(out, fmt.Sprint(i)))))); got.Rank() != 2 || !nd.AllClose(got, want, 1e-10, 0) {
			t.Errorf("statistic %d is %v, want %v", i, got, want)
		}
	}
	var written []nd.Array[float64]
	for _, path := range nd.Must(filepath.Glob(filepath.Join(out, "part-*"))) {
		written = append(written, nd.Must(npy.Load[float64](path)))
	}
	if !slices.Equal(nd.Concat(0, written...).ToSlice(), halve(whole).ToSlice()) {
		t.Error("the blocks that were written differ from the mapped input")
	}
}

func TestBadInputFailsThePipeline(t *testing.T) {
	folder := t.TempDir()
	if err := npy.Save(filepath.Join(folder, "a.npy"), nd.Of(1.0)); err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{"*.npy": "float64", "*.missing": "no file matches"} {
		p, s := beam.NewPipelineWithRoot()
		ndbeam.Sum[int32](s, ndbeam.Read[int32](s, filepath.Join(folder, pattern), 10))
		if err := ptest.Run(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}
