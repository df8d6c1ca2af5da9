package nd_test

import (
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/view"
)

var intSink int

func BenchmarkAt(b *testing.B) {
	a := counting(64, 64)
	for i := range b.N {
		intSink += a.At(i&63, 5)
	}
}

func BenchmarkSet(b *testing.B) {
	a := counting(64, 64)
	for i := range b.N {
		a.Set(i, i&63, 5)
	}
}

func BenchmarkView(b *testing.B) {
	a := counting(4, 6, 8)
	for _, c := range []struct {
		name string
		take func()
	}{
		{"T", func() { arraySink = a.T() }},
		{"Permute", func() { arraySink = a.Permute(2, 0, 1) }},
		{"Slice", func() { arraySink = a.Slice(view.Index(1), view.Range(1, 5)) }},
		{"Reshape", func() { arraySink = a.Reshape(-1, 8) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for range b.N {
				c.take()
			}
		})
	}
}

// BenchmarkStep times one element of a walk over a transposed matrix.
func BenchmarkStep(b *testing.B) {
	a, dst := counting(60, 60).T(), counting(60, 60)
	for _, c := range []struct {
		name string
		walk func() (sum int)
	}{
		{"Values", func() (sum int) {
			for v := range a.Values() {
				sum += v
			}
			return sum
		}},
		{"All", func() (sum int) {
			for index, v := range a.All() {
				sum += index[1] + v
			}
			return sum
		}},
		{"Zip", func() (sum int) {
			for x, y := range nd.Zip(a, dst) {
				sum += x * y
			}
			return sum
		}},
		{"ZipN", func() (sum int) {
			for v := range nd.ZipN(a, dst) {
				sum += v[0] * v[1]
			}
			return sum
		}},
		{"MapInto", func() int { nd.MapInto(dst, a, func(v int) int { return v + 1 }); return 0 }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; i < b.N; i += a.Size() {
				intSink += c.walk()
			}
		})
	}
}
