package proptest

import (
	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

func generator[V any](options []Option, draw func(*gen.Source, *config) V) *rapid.Generator[V] {
	cfg := configure(options)
	return rapid.Custom(func(t *rapid.T) V { return draw(gen.AnySize(t, cfg.Limits), cfg) })
}

// Shapes draws shapes: mostly small, with lengths of 0 and 1 and around
// multiples of vector widths, and some large, narrow or of many tiny axes.
func Shapes(options ...Option) *rapid.Generator[[]int] {
	return generator(options, func(s *gen.Source, _ *config) []int { return s.Shape(0) })
}

// BroadcastShapes draws n shapes that broadcast together.
func BroadcastShapes(n int, options ...Option) *rapid.Generator[[][]int] {
	return generator(options, func(s *gen.Source, _ *config) [][]int { return s.Narrow(s.Shape(0), n) })
}

// Axes draws distinct axes from 0 to rank-1 in any order: at least one, unless rank is 0.
func Axes(rank int) *rapid.Generator[[]int] {
	return generator(nil, func(s *gen.Source, _ *config) []int { return s.Axes(rank) })
}

// Permutations draws an order of the axes 0 to rank-1.
func Permutations(rank int) *rapid.Generator[[]int] {
	return generator(nil, func(s *gen.Source, _ *config) []int { return s.Permutation(rank) })
}

// Subscripts draws slice specs that are valid for shape, in NumPy's notation:
// ranges with bounds omitted, negative or out of range, steps, positions, None
// and "...". [view.Parse] reads them, and [naive.Array.Subscript] applies them.
func Subscripts(shape []int, options ...Option) *rapid.Generator[naive.Subscript] {
	return generator(options, func(s *gen.Source, _ *config) naive.Subscript { return s.Subscript(shape) })
}

// Chains draws chains of up to five views of an array of the given shape.
// [naive.Array.Apply] and [Views.Apply] take them.
func Chains(shape []int, options ...Option) *rapid.Generator[[]naive.Step] {
	return generator(options, func(s *gen.Source, _ *config) []naive.Step { return s.Steps(shape) })
}

// Layout places an array in a buffer of Len elements, as [Strided] describes.
type Layout struct {
	Shape, Strides []int
	Offset, Len    int
}

// Layouts draws layouts of the given shape. Most are one or two steps from
// row-major: transposed, reversed, stepped, misaligned, or padded so that axes
// just fail to merge. Without(ZeroStrides, SelfOverlap) gives only writable ones.
func Layouts(shape []int, options ...Option) *rapid.Generator[Layout] {
	return generator(options, func(s *gen.Source, _ *config) Layout {
		l, length := s.Arrangement(len(shape)).Lay(shape, false)
		return Layout{l.Shape, l.Strides, l.Offset, length}
	})
}

// Values draws single elements: small ones, ones that use every bit, and ones
// at the limits of some type, with NaN, infinities, -0 and subnormals.
func Values[T any](options ...Option) *rapid.Generator[T] {
	return generator(options, func(s *gen.Source, cfg *config) T {
		m := s.Maker(TypeOf[T](), cfg.valueDomain())
		v := []func() naive.Value{m.Small, m.Wide, m.Edge}[s.Int(0, 2)]()
		return codecFor[T](cfg).slice([]naive.Value{v})[0]
	})
}

// Buffers draws arrays of the given shape in any of the [Layouts], with guard
// values in the gaps and margins.
func Buffers[T any](shape []int, options ...Option) *rapid.Generator[Strided[T]] {
	return generator(options, func(s *gen.Source, cfg *config) Strided[T] {
		values, l := cfg.drawBuffer(s, TypeOf[T](), shape)
		return over(codecFor[T](cfg).slice(values), l)
	})
}

// Arrays draws the arrays of [Buffers] as [nd.Array].
func Arrays[T any](shape []int, options ...Option) *rapid.Generator[nd.Array[T]] {
	return rapid.Map(Buffers[T](shape, options...), Strided[T].Array)
}

// Array returns s as an [nd.Array] that shares its data. It panics if s reaches outside Data.
func (s Strided[T]) Array() nd.Array[T] {
	return nd.Must(nd.FromLayout(s.Data, nd.Must(view.NewLayout(s.Shape, s.Strides, s.Offset))))
}

func (c *config) valueDomain() naive.Domain {
	if c.domain == nil {
		return naive.Domain{}
	}
	return *c.domain
}

func (c *config) drawBuffer(s *gen.Source, t naive.Type, shape []int) ([]naive.Value, gen.Layout) {
	l, length := s.Arrangement(len(shape)).Lay(shape, false)
	buffer := gen.Guarded(nil, t, 0, length)
	l.Store(buffer, s.Tensor(t, shape, c.valueDomain()).Data)
	return buffer, l
}
