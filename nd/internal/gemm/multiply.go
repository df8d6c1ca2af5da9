package gemm

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Multiply sets c to the product of a and b converted to its type, by NumPy's
// rules for vectors and batches. None is empty, and c overlaps neither input.
func Multiply(c, a, b Operand) {
	var (
		layouts [3]strided.Layout
		dropped uint64 // of the last two axes of the result, those that a vector lacks
	)
	if a.Layout().Rank() == 1 {
		a.insert(&layouts[left], 1)
		dropped |= 1
	}
	if b.Layout().Rank() == 1 {
		b.insert(&layouts[right], 2)
		dropped |= 2
	}
	if dropped != 0 {
		c.insert(&layouts[result], dropped<<(c.Layout().Rank()+bits.OnesCount64(dropped)-2))
	}
	if !multiplyVectors(&c, &a, &b) {
		multiplyMatrices(&c, &a, &b)
	}
}

// insert gives o axes of length 1, in a layout that it keeps in l.
func (o *Operand) insert(l *strided.Layout, mask uint64) {
	o.Layout().Restore(l, mask)
	o.Operand = o.Relaid(l)
}

// multiplyVectors serves products of a long vector and a matrix, and reports
// whether this is one. They read each element once, so they are reductions.
func multiplyVectors(c, a, b *Operand) bool {
	const long = 32
	t, dims := c.Type, c.Layout().Dims()
	rank, k := len(dims), a.Layout().Dims()[a.Layout().Rank()-1]
	m, n := dims[rank-2], dims[rank-1]
	if min(m, n) > 1 || k < long || a.Type != t || b.Type != t || t.IsComplex() || rank == strided.MaxRank {
		return false
	}
	// A batch of vectors times one matrix is a matrix product after all.
	if m == 1 && n > 1 && c.Layout().Size() > n && b.Layout().Size() == k*n {
		return false
	}
	var layouts [2]strided.Layout
	a.insert(&layouts[0], 1<<a.Layout().Rank())
	b.insert(&layouts[1], 1<<(b.Layout().Rank()-2))
	shape := append(append(make([]int, 0, strided.InlineRank), dims[:rank-1]...), k, n)
	var r recipe.Reduction
	recipe.Dot(&r, r.Input(t), r.Input(t), t)
	p := r.Program()
	engine.Reduce(&c.Operand, []engine.Operand{a.Operand, b.Operand}, shape, 1<<(rank-1), &p, &r.Reducer)
	return true
}
