package gemm

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Multiply sets c to the product of a and b converted to its type, by NumPy's
// rules for vectors and batches. None is empty, and c overlaps neither input.
func Multiply(c, a, b *Operand) {
	if !multiplySmall(c, a, b) {
		multiplyAnyRank(*c, *a, *b)
	}
}

// multiplyAnyRank takes a vector as a matrix of one row or column.
func multiplyAnyRank(c, a, b Operand) {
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
	if !multiplyVectors(&c, &a, &b) && !multiplySmall(&c, &a, &b) {
		multiplyMatrices(&c, &a, &b)
	}
}

// multiplySmall serves one product that is over before a plan could be made, if
// nothing needs packing, and reports whether this is one.
func multiplySmall(c, a, b *Operand) bool {
	const most = 48
	t, dims := c.Type, c.Layout().Dims()
	if len(dims) != 2 || a.Layout().Rank() != 2 || b.Layout().Rank() != 2 || t < dtype.TypeFloat32 || t.IsComplex() || a.Type != t || b.Type != t {
		return false
	}
	var using arithmetic
	using.chooseKernels(t)
	blockOf := func(o *Operand) block {
		strides := o.Layout().Strides()
		return block{o.First(), 0, strides[0] * using.size, strides[1] * using.size}
	}
	k, sums, panels := a.Layout().Dims()[1], blockOf(c), blockOf(b)
	if max(dims[0], dims[1], k) > most || dims[1] > 1 && (sums.col != using.size || panels.col != using.size) || using.overreads(dims[1]) {
		return false
	}
	panels.col = using.kernels.Cols * using.size
	using.accumulate(extent{1, dims[0], dims[1]}, k, false, sums, blockOf(a), panels)
	return true
}

func (o *Operand) hasDenseRows() bool    { return o.Layout().Strides()[o.Layout().Rank()-1] == 1 }
func (o *Operand) hasDenseColumns() bool { return o.Layout().Strides()[o.Layout().Rank()-2] == 1 }

// insert gives o axes of length 1, in a layout that it keeps in l.
func (o *Operand) insert(l *strided.Layout, mask uint64) {
	o.Layout().Restore(l, mask)
	o.Operand = o.Relaid(l)
}

// multiplyVectors serves, as reductions, the products of a long vector and a matrix
// that no product kernel suits, and reports whether this is one.
func multiplyVectors(c, a, b *Operand) bool {
	const long = 32
	t, dims := c.Type, c.Layout().Dims()
	rank, k := len(dims), a.Layout().Dims()[a.Layout().Rank()-1]
	m, n := dims[rank-2], dims[rank-1]
	if min(m, n) > 1 || k < long || a.Type != t || b.Type != t || t.IsComplex() && max(m, n) > 1 || rank == strided.MaxRank {
		return false
	}
	// The micro-kernels do better where they can add up whole rows of the matrix or
	// take several inner products at once, and on a batch of vectors times one matrix.
	var using arithmetic
	using.chooseKernels(t)
	inner := a.hasDenseRows() && using.suitsInner(m, k, n) || b.hasDenseColumns() && using.suitsInner(n, k, m)
	wholeRows := n >= long && b.hasDenseRows() || m >= long && a.hasDenseColumns()
	if inner || wholeRows || n > 1 && c.Layout().Size() > n && b.Layout().Size() == k*n {
		return false
	}
	var layouts [2]strided.Layout
	a.insert(&layouts[0], 1<<a.Layout().Rank())
	b.insert(&layouts[1], 1<<(b.Layout().Rank()-2))
	shape := append(append(make([]int, 0, strided.InlineRank), dims[:rank-1]...), k, n)
	var r recipe.Reduction
	recipe.SumOfProducts(&r, r.Input(t), r.Input(t), t)
	engine.Reduce(&c.Operand, []engine.Operand{a.Operand, b.Operand}, shape, 1<<(rank-1), r.Program(), &r.Reducer)
	return true
}
