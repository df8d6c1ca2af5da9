package gemm

import (
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Sizes that suit cores with 32 KiB or more of first-level cache, and 512 KiB of second.
const (
	packedDepth  = 384       // real numbers of a row of a in one pass
	streamDepth  = 32        // the same when b is read once, where it lies, as that many streams
	panelsBytes  = 384 << 10 // of a packed block of b
	packedRows   = 96        // of a packed block of a
	scratchRows  = 384       // of a result that is not written where it lies
	compactBytes = 32 << 10  // of a matrix whose strides do not matter, since it all stays in cache
)

// A blocking cuts a job into items: blocks of the result, over the whole depth.
// Only the depth of a pass affects the results, and threads do not affect that.
type blocking struct {
	count, rows, cols, depth int    // of a whole item, and of a pass
	along                    [3]int // items along the last batch axis, rows and columns
	items, shares            int
}

func (j *job) chooseBlocks() (threads int) {
	j.chooseDirect()
	panel, batch := j.kernels.Cols/j.parts, j.plan.Dims[len(j.plan.Dims)-1]
	depth := packedDepth / j.parts
	if b := &j.matrices[right]; b.direct && j.k*strided.Abs(b.row) > 2*compactBytes {
		depth = streamDepth
	}
	j.depth = evenly(j.k, depth, 1)
	j.count, j.rows, j.cols = 1, j.m, evenly(j.n, max(min(panelsBytes/(j.depth*j.parts*j.size), 4096), panel), panel)
	if !j.matrices[result].direct {
		j.rows = evenly(j.m, scratchRows, j.kernels.Rows)
	}
	if bytes := strided.MulOrMax(j.m*j.k+j.k*j.parts*strided.RoundUp(j.n, j.kernels.Lanes)+j.m*j.n, j.size); j.m <= packedRows {
		j.count = max(min(compactBytes/bytes, batch), 1)
	}
	matrices := strided.Product(j.plan.Dims)
	// A vector of multiplications costs about as much as moving 16 bytes.
	vectors := strided.MulOrMax(matrices*j.m*strided.CeilDiv(j.n*j.parts, j.kernels.Lanes), j.k*j.parts+4)
	threads = parallel.Threads(strided.MulOrMax(vectors, 16))
	j.countItems()
	// Narrower blocks share out the packing of b, and shorter ones that of a.
	for wanted := 4 * threads; threads > 1 && j.items < wanted && j.items%threads != 0; j.countItems() {
		if j.count > 1 {
			j.count = strided.CeilDiv(j.count, 2)
		} else if j.cols > panel && 2*j.cols >= j.rows {
			j.cols = evenly(j.n, strided.CeilDiv(j.n, j.along[2]+1), panel)
			j.cols = min(j.cols, max((strided.CeilDiv(j.n, j.along[2])-1)/panel, 1)*panel)
		} else if j.rows > 2*j.kernels.Rows {
			j.rows = min(strided.RoundUp(strided.CeilDiv(j.m, j.along[1]+1), j.kernels.Rows), j.rows-j.kernels.Rows)
		} else {
			break
		}
	}
	j.shares = parallel.Parts(j.items, threads)
	return min(threads, j.items)
}

// evenly returns the length of the fewest pieces of about most that cover n.
func evenly(n, most, multiple int) int {
	if n <= most {
		return n
	}
	return strided.RoundUp(strided.CeilDiv(n, strided.CeilDiv(n, most)), multiple)
}

func (j *job) countItems() {
	last := len(j.plan.Dims) - 1
	j.along = [...]int{strided.CeilDiv(j.plan.Dims[last], j.count), strided.CeilDiv(j.m, j.rows), strided.CeilDiv(j.n, j.cols)}
	j.items = strided.Product(j.plan.Dims[:last]) * strided.Product(j.along[:])
}

func (j *job) chooseDirect() {
	c, a, b := &j.matrices[result], &j.matrices[left], &j.matrices[right]
	c.direct = c.casts[0] == nil && (c.col == c.size || j.n == 1)
	// A kernel reads a an element at a time, so any strides will do while they stay in cache.
	fewReads := j.n <= j.kernels.Cols || j.k*strided.Abs(a.col) <= compactBytes
	a.direct = a.casts[0] == nil && (a.col == a.size || j.parts == 1 && fewReads)
	fewReads = j.m <= 2*j.kernels.Rows || j.k*strided.Abs(b.row) <= 2*compactBytes && j.m <= packedRows
	b.direct = b.casts[0] == nil && (b.col == b.size || j.n == 1) && j.parts == 1 && fewReads && !j.overreads(j.n)
}

// overreads reports whether the kernels would read past rows of b of that length.
func (a *arithmetic) overreads(cols int) bool {
	return a.kernels.Overreads && cols%a.kernels.Lanes != 0
}
