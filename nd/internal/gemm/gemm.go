// Package gemm multiplies batches of matrices of any strides and numeric types.
//
// A block of b is packed into panels that stay in second-level cache, and a few
// rows of a at a time are multiplied by all of them, by the micro-kernels of
// package loops. Operands that a kernel can read where they lie are not packed.
// Packing also converts: half floats to float32, narrow integers to int32, and a
// complex row of b to two real ones, z and iz, which makes the whole product real.
package gemm

import (
	"sync/atomic"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// An Operand is a batch of matrices: its last two axes are rows and columns.
type Operand struct {
	engine.Operand
	Type dtype.DType
}

// The operands of a job.
const (
	result = iota
	left
	right
)

// A matrix is an operand as a job sees it. Its steps are in bytes.
type matrix struct {
	data            raw.Pointer
	size            int
	batch, row, col int
	direct          bool          // the kernels use it where it lies
	casts           [2]raw.Kernel // to the working type, or from it for the result
	between         int           // bytes in an element between two casts
}

type job struct {
	plan     strided.Plan // over the batch axes, of which there is at least one
	matrices [3]matrix
	m, k, n  int
	inner    bool // see inner.go
	arithmetic
	blocking
	slicing
	workers []*worker
}

// An arithmetic is the kernels for one type of result.
type arithmetic struct {
	kernels *loops.Product
	size    int        // of a working element
	parts   int        // of one: 2 if it is complex
	timesI  raw.Kernel // if so
}

var (
	jobs     mem.Pool[job]
	products [dtype.TypeComplex128]atomic.Pointer[loops.Product]
)

// multiplyMatrices is Multiply for operands of two axes or more.
func multiplyMatrices(c, a, b *Operand) {
	j := jobs.Get()
	dims := c.Layout().Dims()
	j.m, j.k, j.n = dims[len(dims)-2], a.Layout().Dims()[a.Layout().Rank()-1], dims[len(dims)-1]
	j.plan.Reset(dims[:len(dims)-2], 3)
	working := j.chooseKernels(c.Type)
	for i, o := range [...]*Operand{c, a, b} {
		l, size := o.Layout(), o.Type.Size()
		last := l.Rank() - 1
		j.plan.SetWithout(i, l, 3<<(last-1))
		j.matrices[i] = matrix{data: o.Data(), size: size, row: l.Strides()[last-1] * size, col: l.Strides()[last] * size, between: c.Type.Size()}
		if i == result {
			j.matrices[i].casts[0] = cast(c.Type, working)
		} else if j.matrices[i].casts = [...]raw.Kernel{cast(c.Type, o.Type), cast(working, c.Type)}; o.Type == c.Type {
			j.matrices[i].casts = [...]raw.Kernel{cast(working, c.Type), nil}
		}
	}
	j.simplify()
	j.sliceDepth()
	threads := j.chooseBlocks()
	for len(j.workers) < threads {
		j.workers = append(j.workers, &worker{job: j})
	}
	parallel.Run(j, j.shares, threads)
	j.addSlices()
	j.matrices = [3]matrix{}
	jobs.Put(j)
}

// cast returns nil where the bits stay as they are.
func cast(to, from dtype.DType) raw.Kernel {
	if to == from {
		return nil
	}
	return loops.CastTo(to).For(from)
}

// chooseKernels returns the type in which products of type t are computed.
func (a *arithmetic) chooseKernels(t dtype.DType) (working dtype.DType) {
	working, a.parts, a.timesI = recipe.Working(t), 1, nil
	part := working
	switch {
	case t == dtype.TypeComplex64:
		part, a.parts, a.timesI = dtype.TypeFloat32, 2, loops.TimesI[complex64]
	case t == dtype.TypeComplex128:
		part, a.parts, a.timesI = dtype.TypeFloat64, 2, loops.TimesI[complex128]
	case t.IsInteger() && t.Size() < 4:
		working, part = dtype.TypeInt32, dtype.TypeInt32
	case t == dtype.TypeUint32:
		part = dtype.TypeInt32
	case t == dtype.TypeUint64:
		part = dtype.TypeInt64
	}
	if a.kernels, a.size = products[part].Load(), working.Size(); a.kernels == nil {
		a.kernels = loops.NewProduct(part)
		products[part].Store(a.kernels)
	}
	return working
}

// simplify merges batch axes, takes a batch that shares one b as more rows, and
// transposes the whole product if that fills more of each vector.
func (j *job) simplify() {
	j.plan.Merge()
	j.plan.PadTo(1)
	c, a, b := &j.matrices[result], &j.matrices[left], &j.matrices[right]
	last := len(j.plan.Dims) - 1
	for i := range j.matrices {
		j.matrices[i].batch = j.plan.Stride(last, i) * j.matrices[i].size
	}
	if j.m == 1 && b.batch == 0 {
		a.row, c.row = a.batch, c.batch
	}
	if b.batch == 0 && a.batch == j.m*a.row && c.batch == j.m*c.row {
		j.m, j.plan.Dims[last] = j.m*j.plan.Dims[last], 1
	}
	innerAsItIs := a.col == a.size && j.suitsInner(j.m, j.k, j.n)
	innerTransposed := b.row == b.size && j.suitsInner(j.n, j.k, j.m)
	if j.inner = innerAsItIs || innerTransposed; innerAsItIs {
		return
	}
	narrow := j.n*j.parts*2 <= j.kernels.Lanes && j.m > 4*j.n && j.k > 16 && (a.row == a.size || j.k >= 64)
	if innerTransposed || narrow || c.col != c.size && c.row == c.size && j.n > 1 && j.m > 1 {
		j.m, j.n, *a, *b = j.n, j.m, *b, *a
		for i := range j.matrices {
			j.matrices[i].row, j.matrices[i].col = j.matrices[i].col, j.matrices[i].row
		}
		j.plan.SwapOperands(left, right)
	}
}
