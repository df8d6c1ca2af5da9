package gemm

import (
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A slicing lets threads share a deep product with a small result, such as a
// covariance. It becomes a batch of shallower ones, whose results are then added.
type slicing struct {
	slices    int // 0 for none
	fullDepth int
	final     matrix
	partials  []byte
}

func (j *job) sliceDepth() {
	const leastDepth, mostSlices, mostBytes = 256, 32, 512 << 10
	j.slices = 0
	if j.k < 2*leastDepth || strided.Product(j.plan.Dims) > 1 {
		return
	}
	bytes := strided.MulOrMax(j.m*j.n, j.size)
	if bytes > mostBytes/8 || strided.MulOrMax(bytes, j.k) < parallel.Grain {
		return
	}
	slices := min(j.k/leastDepth, mostSlices, mostBytes/bytes) &^ 1 // at least 2, and even to share out evenly
	j.fullDepth, j.final = j.k, j.matrices[result]
	j.k = strided.CeilDiv(j.k, slices)
	j.slices = strided.CeilDiv(j.fullDepth, j.k)
	j.plan.Dims[len(j.plan.Dims)-1] = j.slices
	sums, a, b := dense(&j.partials, extent{j.slices, j.m, j.n}, j.size), &j.matrices[left], &j.matrices[right]
	j.matrices[result] = matrix{data: sums.first, size: j.size, batch: sums.batch, row: sums.row, col: sums.col}
	a.batch, b.batch = j.k*a.col, j.k*b.row
	j.plan.Offsets[result], j.final.data = 0, j.final.data.Add(j.plan.Offsets[result]*j.final.size)
}

// depthOf returns that of the nth product of the batch. The last slice may be shallower.
func (j *job) depthOf(nth int) int {
	if j.slices == 0 {
		return j.k
	}
	return min(j.k, j.fullDepth-nth*j.k)
}

// addSlices writes the result of a job that was sliced.
func (j *job) addSlices() {
	if j.slices == 0 {
		return
	}
	sums := j.matrices[result]
	b := raw.Block{Rows: j.slices - 1, Cols: j.m * j.n * j.parts}
	b.Ptr[0], b.Ptr[1], b.Ptr[2], b.Step[2] = sums.data, sums.data, sums.data.Add(sums.batch), sums.batch
	j.kernels.Add.Run(&b)
	c := &j.matrices[result]
	*c, j.final = j.final, matrix{}
	j.workers[0].deliver(extent{1, j.m, j.n}, block{c.data, 0, c.row, c.col}, block{sums.data, 0, sums.row, sums.col})
}
