package others

import (
	"testing"

	"gorgonia.org/tensor"

	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func gorgoniaViews() proptest.Views[*tensor.Dense, float64] {
	slice := func(a *tensor.Dense, axis int, s tensor.Slice) *tensor.Dense {
		return must(a.Slice(append(make([]tensor.Slice, axis), s)...)).(*tensor.Dense)
	}
	return proptest.Views[*tensor.Dense, float64]{
		Wrap: func(a strided) *tensor.Dense {
			return tensor.New(tensor.WithShape(a.Shape...), tensor.WithBacking(a.Span()))
		},
		Read: func(a *tensor.Dense) ([]int, []float64) {
			return a.Shape(), naive.Build(a.Shape(), func(index []int) float64 { return must(a.At(index...)).(float64) }).Data
		},
		Permute: func(a *tensor.Dense, axes ...int) *tensor.Dense { return must(a, a.T(axes...)) },
		Slice: func(a *tensor.Dense, axis, start, stop, step int) *tensor.Dense {
			return slice(a, axis, tensor.S(start, stop, step))
		},
		Index:   func(a *tensor.Dense, axis, i int) *tensor.Dense { return slice(a, axis, tensor.S(i)) },
		Reshape: func(a *tensor.Dense, shape ...int) *tensor.Dense { return must(a, a.Reshape(shape...)) },
	}
}

// checkGorgonia starts from row-major tensors. gorgonia has no empty tensors or
// negative steps, and by design drops an axis that slicing leaves with length 1.
func checkGorgonia(t proptest.TB, options ...proptest.Option) {
	t.Helper()
	proptest.CheckViews(t, gorgoniaViews(), append(options, proptest.Ranks(1, 6), proptest.Contiguous(),
		proptest.Without(proptest.Empty, proptest.NegativeStrides, proptest.UnitAxes))...)
}

func TestGorgoniaSlices(t *testing.T) {
	slicing := proptest.OnlyViews(naive.Slice, naive.Index)
	checkGorgonia(t, slicing, proptest.Without(proptest.Steps))
	// 1:4:2 of four elements has two, and gorgonia gives one.
	finds(t, "got shape", func(t proptest.TB) { checkGorgonia(t, slicing) })
}

// A second T can give the elements in the wrong order.
func TestGorgoniaPermutes(t *testing.T) {
	finds(t, "at index", func(t proptest.TB) { checkGorgonia(t, proptest.OnlyViews(naive.Permute)) })
}

func TestGorgoniaReshapes(t *testing.T) {
	checkGorgonia(t, proptest.OnlyViews(naive.Reshape))
	// After T, Reshape moves the elements within the caller's backing slice. Six
	// elements are too few for the fault of permutes to show first.
	finds(t, "stray write", func(t proptest.TB) {
		checkGorgonia(t, proptest.OnlyViews(naive.Permute, naive.Reshape), proptest.MaxSize(6))
	})
}
