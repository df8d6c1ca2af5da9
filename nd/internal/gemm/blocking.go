package gemm

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Sizes that suit cores with 32 KiB or more of first-level cache, and 512 KiB of second.
const (
	packedDepth  = 384       // real numbers of a row of a in one pass
	streamDepth  = 32        // the same when b is read once, where it lies, as that many streams
	farDepth     = 12        // and when it is too large for any cache, since memory serves only so many well
	farBytes     = 16 << 20  // of such a b
	panelsBytes  = 384 << 10 // of a packed block of b
	packedRows   = 96        // of a packed block of a
	scratchRows  = 384       // of a result that is not written where it lies
	compactBytes = 32 << 10  // of a matrix whose strides do not matter, since it all stays in cache
)

// A blocking cuts a job into items: blocks of the result, over the whole depth.
// Only the depths of a pass and a slice affect the results, and threads affect neither.
type blocking struct {
	count, rows, cols, depth int    // of a whole item, and of a pass
	band                     int    // rows of a that are packed at once
	along                    [3]int // items along the last batch axis, rows and columns
	items, shares            int
}

func (j *job) chooseBlocks() (threads int) {
	j.chooseDirect()
	panel, batch := j.kernels.Cols/j.parts, j.plan.Dims[len(j.plan.Dims)-1]
	depth := packedDepth / j.parts
	if b := &j.matrices[right]; j.inner {
		depth = innerBytes / (j.n * j.size)
	} else if b.direct && j.k*strided.Abs(b.row) > 2*compactBytes {
		streams := streamDepth
		if strided.MulOrMax(j.k*max(j.slices, 1), j.n) >= farBytes/j.size {
			streams = farDepth
		}
		depth = min(max(compactBytes/strided.Abs(b.row), streams), depth)
	}
	j.depth, j.band = evenly(j.k, depth, 1), packedRows
	if j.inner && !j.matrices[left].direct {
		j.band = strided.RoundUp(strided.CeilDiv(innerBytes, j.depth*j.size), loops.InnerRows)
	}
	j.count, j.rows, j.cols = 1, j.m, evenly(j.n, max(min(panelsBytes/(j.depth*j.parts*j.size), 4096), panel), panel)
	if !j.matrices[result].direct {
		j.rows = evenly(j.m, scratchRows, j.kernels.Rows)
	}
	bytes := strided.MulOrMax(j.m*j.k+j.k*j.parts*strided.RoundUp(j.n, j.kernels.Lanes)+j.m*j.n, j.size)
	if j.m <= packedRows && j.slices == 0 {
		j.count = max(min(compactBytes/bytes, batch), 1)
	}
	matrices := strided.Product(j.plan.Dims)
	// A vector of multiplications costs about as much as moving 16 bytes.
	vectors := strided.MulOrMax(matrices*j.m*strided.CeilDiv(j.n*j.parts, j.kernels.Lanes), j.k*j.parts+4)
	if j.inner {
		vectors /= j.kernels.Lanes / j.n
	}
	threads = parallel.Threads(max(strided.MulOrMax(vectors, 16), strided.MulOrMax(bytes, matrices)))
	j.countItems()
	for ; threads > 1 && j.count > 1 && j.items < 4*threads && j.items%threads != 0; j.countItems() {
		j.count = strided.CeilDiv(j.count, 2)
	}
	if threads > 1 && j.count == 1 && j.items < 16*threads {
		j.balance(threads, panel)
	}
	j.shares = parallel.Parts(j.items, threads)
	return min(threads, j.items)
}

// balance cuts the items smaller, in the way that lets the threads finish soonest.
// Narrower ones share out the packing of b, and shorter ones the reading of a.
func (j *job) balance(threads, panel int) {
	matrices, least := strided.Product(j.plan.Dims), math.Inf(1)
	tallest, bestRows, bestCols := j.rows, j.rows, j.cols
	for cols := j.cols; ; cols = evenly(j.n, (cols-1)/panel*panel, panel) {
		across := strided.CeilDiv(j.n, cols)
		for _, down := range [...]int{1, strided.CeilDiv(threads, matrices*across), threads / gcd(threads, matrices*across)} {
			rows := min(strided.RoundUp(strided.CeilDiv(j.m, down), j.kernels.Rows), tallest)
			each := strided.CeilDiv(matrices*across*strided.CeilDiv(j.m, rows), threads)
			if cost := j.cost(each, rows, each/across*j.n+each%across*cols); cost < least {
				least, bestRows, bestCols = cost, rows, cols
			}
		}
		if cols <= panel || across >= j.along[2]+threads {
			break
		}
	}
	j.rows, j.cols = bestRows, bestCols
	j.countItems()
}

// cost estimates the time of some items with that many rows, and columns in all, in multiplications.
func (j *job) cost(items, rows, cols int) float64 {
	const reading, packing = 4, 12 // of one element
	fetching := func(operand int) float64 {
		if j.matrices[operand].direct {
			return reading
		}
		return packing
	}
	return float64(cols)*(float64(rows)+fetching(right)) + float64(items)*float64(rows)*fetching(left)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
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
	if j.inner {
		c.direct, a.direct, b.direct = c.casts[0] == nil, a.casts[0] == nil, b.casts[0] == nil && b.row == b.size
		return
	}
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
