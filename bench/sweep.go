package main

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/ndarray/ndarray/nd/dtype"
)

// A family is a kind of work, its goal, and how to draw a case of it.
type family struct {
	name string
	goal float64 // 0 for the families that are no part of the overall figure
	draw func(d drawer) benchCase
}

var families = []family{
	{"layout", 4, drawer.layout}, {"reduce", 5, drawer.reduce}, {"dense", 1.1, drawer.dense},
	{"math", 2, drawer.math}, {"small", 8, drawer.small}, {"select", 3, drawer.selection},
	{"matmul", 1.3, drawer.matMul}, {"fused", 2, drawer.fused}, {"alloc", 1.5, drawer.alloc},
	{"programs", 0, drawer.program}, {"interfaces", 0, drawer.throughInterface}, {"other", 0, drawer.other},
}

// sweep draws n cases of each family, and one of each operation that is in none.
func sweep(seed uint64, n int) (cases []benchCase) {
	for i, f := range families {
		d, count := drawer{rand.New(rand.NewPCG(seed, uint64(i))), new(int)}, n
		if f.name == "other" {
			count = len(otherNames())
		}
		for *d.nth = 0; *d.nth < count; *d.nth++ {
			c := f.draw(d)
			c.family = f.name
			cases = append(cases, c)
		}
	}
	return cases
}

type drawer struct {
	*rand.Rand
	nth *int // of this case in its family
}

func pick[T any](d drawer, from ...T) T { return from[d.IntN(len(from))] }

// inTurn takes each choice as often as the others.
func inTurn[T any](d drawer, from ...T) T { return from[*d.nth%len(from)] }

// between draws evenly on a logarithmic scale.
func (d drawer) between(low, high int) int {
	return int(float64(low) * math.Pow(float64(high+1)/float64(low), d.Float64()))
}

// size is from first-level cache to far past the last.
func (d drawer) size() int { return d.between(2_000, 16_000_000) }

func (d drawer) float() dtype.DType   { return pick(d, f32, f32, f64) }
func (d drawer) anyType() dtype.DType { return pick(d, f32, f32, f32, f64, f64, u8, i16, i32, i64) }

// shape has about size elements, on axes of similar lengths.
func (d drawer) shape(size, rank int) (shape []int) {
	for left := rank; left > 0; left-- {
		n := size
		if even := math.Pow(float64(size), 1/float64(left)); left > 1 {
			n = max(int(even*math.Exp2(2*d.Float64()-1)), 2)
		}
		if d.IntN(5) == 0 { // powers of two are common, and hard on caches
			n = 1 << bits.Len(uint(n*2/3))
		}
		shape, size = append(shape, max(n, 2)), max(size/n, 1)
	}
	return shape
}

func (d drawer) shuffled(rank int) []int {
	for {
		if order := d.Perm(rank); !slices.IsSorted(order) {
			return order
		}
	}
}

func (d drawer) layout() benchCase {
	t, size := d.anyType(), d.size()
	matrix, rank := of(t, d.shape(size, 2)...), 3+d.IntN(4)
	side, channels := d.shape(size/3, 2), pick(d, 3, 3, 4)
	image, narrow := of(pick(d, u8, u8, f32), side[0], side[1], channels), 2+d.IntN(7)
	return inTurn(d,
		named("copy", matrix.inOrder(1, 0)),
		named("copy", of(t, d.shape(size, rank)...).inOrder(d.shuffled(rank)...)),
		named("copy", matrix.stepped(pick(d, 1, -1), -1)),
		named("copy", of(t, d.shape(size/2, 2)...).stepped(pick(d, 1, 2), pick(d, 2, 3))),
		pick(d, named("copy", of(image.t, channels, side[0], side[1]).inOrder(1, 2, 0)), named("copy", image.inOrder(2, 0, 1))),
		named("copy", pick(d, image.stepped(1, -1, 1), image.stepped(1, 1, -1))),
		named("add", matrix, matrix.inOrder(1, 0)),
		named(pick(d, "add", "multiply"), of(t, size/narrow, narrow), pick(d, of(t, narrow), of(t, size/narrow, 1))),
	)
}

func (d drawer) reduce() benchCase {
	name, t, size := pick(d, "sum", "sum", "mean", "max", "min", "argmax", "var", "std"), d.anyType(), d.size()
	if name == "var" || name == "std" {
		t = d.float()
	}
	narrow, rank := d.between(2, 16), 3+d.IntN(2)
	several := d.Perm(rank)[:2]
	return inTurn(d,
		alongAxes(name, of(t, size/narrow, narrow), 0),
		alongAxes(name, of(t, size/narrow, narrow), 1),
		alongAxes(name, of(t, d.shape(size, 2)...), d.IntN(2)),
		alongAxes(name, of(t, d.shape(size/2, 2)...).stepped(1, 2), d.IntN(2)),
		alongAxes(name, of(t, d.shape(size, rank)...), several...),
		alongAxes(name, of(t, d.shape(size, rank)...).inOrder(d.shuffled(rank)...), several[0]),
	)
}

func (d drawer) dense() benchCase {
	a, x := of(d.anyType(), d.size()), of(d.float(), d.size()).from(1, 2)
	return inTurn(d, named(pick(d, "add", "subtract", "multiply", "maximum"), a, a), named("scale", a), named("divide", x, x), named("add", x, x), named("sum", x))
}

func (d drawer) math() benchCase {
	name, in := inTurn(d, "exp", "log", "sin", "cos", "tanh"), of(pick(d, f32, f64), d.size())
	if name == "log" {
		in = in.from(1e-3, 100)
	}
	return named(name, in)
}

func (d drawer) small() benchCase {
	t, rows, cols := d.float(), d.between(2, 9), d.between(2, 10)
	a := of(t, rows, cols)
	return inTurn(d, named("add", a, a), alongAxes("sum", a, 0, 1), named("multiply", a, of(t, cols)), named("copy", a.inOrder(1, 0)),
		alongAxes(pick(d, "sum", "max", "mean"), a, d.IntN(2)), named("exp", a), named("scale", a), named("view", a).fresh(), named("matmul", a, of(t, cols, rows)))
}

func (d drawer) selection() benchCase {
	t, size, short := pick(d, f32, f32, f64, i32, i64), d.between(2_000, 4_000_000), d.between(4, 300)
	a, mask := of(t, size).from(-1e6, 1e6), of(dtype.TypeBool, size).from(-d.Float64()-0.1, 1)
	lanes := of(t, size/short+1, short).from(-1e6, 1e6)
	indices := func(n int) input { return of(i64, n).from(0, float64(n)) }
	return inTurn(d, named("sort", a), alongAxes("sort", lanes, 1), named("where", a, a, mask), named("mask", a, mask),
		pick(d, named("take", a, indices(size)), named("take", lanes, indices(lanes.shape[0])), operations(t, 1)["take"].on(lanes, indices(short))))
}

func (d drawer) matMul() benchCase {
	t, n, long, thin, tiny := pick(d, f32, f64), d.between(32, 1600), d.between(500, 20_000), d.between(2, 48), d.between(2, 12)
	m, k, batch := d.between(32, 1000), d.between(32, 1000), d.between(100, 50_000)
	return inTurn(d,
		named("matmul", of(t, n, n), of(t, n, n)),
		pick(d, named("matmul", of(t, long, k), of(t, k, thin)), named("matmul", of(t, thin, long), of(t, long, m)), named("matmul", of(t, long, thin), of(t, thin, m))),
		pick(d, named("matmul", of(t, m, k).inOrder(1, 0), of(t, k, n)), named("matmul", of(t, m, k), of(t, k, n).inOrder(1, 0))),
		named("matmul", of(t, batch, tiny, tiny), of(t, batch, tiny, tiny)),
		pick(d, named("matmul", of(t, long, k), of(t, k)), named("matmul", of(t, long), of(t, long, k))),
		named("matmul", of(t, thin, m/4, k/4), of(t, thin, k/4, n/4)),
	)
}

func (d drawer) fused() benchCase {
	a := of(d.float(), d.shape(d.between(2_000, 8_000_000), 2)...)
	return named(inTurn(d, formulaNames...), a, pick(d, a, a, of(a.t, a.shape[1])), a, a)
}

func (d drawer) alloc() benchCase {
	size := d.between(16, 16_000_000)
	a, matrix := of(d.float(), size), of(d.anyType(), d.shape(size, 2)...)
	return inTurn(d, named("add", a, a), named("exp", a), named("copy", matrix.inOrder(1, 0)), named("scale", matrix),
		alongAxes("sum", matrix, d.IntN(2)), named("to float32", of(u8, size))).fresh()
}

// other draws each remaining operation in turn, on any type and layout.
func (d drawer) other() benchCase {
	name, axis := inTurn(d, otherNames()...), d.IntN(2)
	for {
		t := pick(d, f32, f32, f32, f64, f64, u8, i16, i32, i64, f16, c64, dtype.TypeBool)
		op := operations(t, axis)[name]
		if op == nil || t == f16 && addsUp.MatchString(op.name) {
			continue
		}
		a := of(t, d.shape(d.between(2_000, 2_000_000), 2)...)
		if t.IsInteger() {
			a = a.from(1, 100)
		} else if t != dtype.TypeBool {
			a = a.from(0.1, 0.9)
		}
		return op.on(op.inputsLike(pick(d, a, a, a, a.inOrder(1, 0), a.stepped(1, 2)))...)
	}
}

// addsUp matches the operations that NumPy does in 16 bits for half floats, so that it is no check.
var addsUp = regexp.MustCompile(`sum|mean|var|std|prod|norm|softmax|dot|trace|scatter add`)
