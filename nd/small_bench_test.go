package nd_test

import (
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/view"
)

// BenchmarkSmall shows the fixed cost of a call.
func BenchmarkSmall(b *testing.B) {
	x, y, dst := nd.Ones[float32](5, 4), nd.Ones[float32](5, 4), nd.Zeros[float32](5, 4)
	row, total, square, yT := nd.Ones[float32](4), nd.Zeros[float32](), nd.Zeros[float32](5, 5), nd.Ones[float32](4, 5)
	xT := x.T()
	for _, c := range []struct {
		name string
		call func()
	}{
		{"AddInto", func() { nd.AddInto(dst, x, y) }},
		{"Add", func() { dst = nd.Add(x, y) }},
		{"AddIntoRow", func() { nd.AddInto(dst, x, row) }},
		{"MulScalarInto", func() { nd.MulScalarInto(dst, x, 3) }},
		{"ExpInto", func() { nd.ExpInto(dst, x) }},
		{"SumInto", func() { nd.SumInto(total, x) }},
		{"CopyTransposed", func() { nd.Copy(yT, xT) }},
		{"View", func() { xT = x.Slice(view.All(), view.From(0)).T() }},
		{"MatMulInto", func() { nd.MatMulInto(square, x, yT) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.call()
			}
		})
	}
}
