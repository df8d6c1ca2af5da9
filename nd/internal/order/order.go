// Package order sorts, ranks and searches. Every real type is first turned into
// keys, signed integers of 32 or 64 bits in the same order with NaN last, so
// that one vector quicksort serves them all.
package order

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A coding turns elements into keys and back, each by one or two kernels.
type coding struct {
	widen, flip    raw.Kernel
	unflip, narrow raw.Kernel
	isFloat, isKey bool
	alone          bool // one thread has all the lanes, and may call on others
}

func codingOf(t dtype.DType) (c coding) {
	switch c.isFloat = t.IsFloat(); {
	case c.isFloat:
		c.flip, c.unflip = loops.FlipNegatives.For(recipe.Working(t)), loops.UnflipNegatives.For(recipe.Working(t))
		if recipe.IsHalf(t) {
			c.widen, c.narrow = loops.FromHalf(t), loops.ToHalf(t)
		}
	case t == dtype.TypeUint32:
		c.flip, c.unflip = loops.FlipSign[int32], loops.FlipSign[int32]
	case t == dtype.TypeUint64:
		c.flip, c.unflip = loops.FlipSign[int64], loops.FlipSign[int64]
	case t.Size() < 4:
		c.widen, c.narrow = loops.CastToInt32.For(t), loops.CastTo(t).For(dtype.TypeInt32)
	default:
		c.flip, c.unflip, c.isKey = loops.Positive.For(t), loops.Positive.For(t), true
	}
	return c
}

// convert runs an elementwise kernel, on several threads for one long lane.
func (c *coding) convert(kernel raw.Kernel, rows, cols int, dst, src raw.Rows) {
	if c.isKey && dst == src {
		return
	}
	if !c.alone || rows > 1 || cols < parallel.Grain {
		kernel.Over(rows, cols, dst, src)
		return
	}
	var lane strided.Layout
	lane.SetDense([]int{cols})
	engine.Apply(kernel, 0, []engine.Operand{
		engine.Bytes(raw.Slice[byte](dst.First, cols*dst.Size), &lane, dst.Size),
		engine.Bytes(raw.Slice[byte](src.First, cols*src.Size), &lane, src.Size),
	})
}

func (c *coding) encode(rows, cols int, keys, src raw.Rows) {
	if c.widen != nil {
		c.convert(c.widen, rows, cols, keys, src)
		src = keys
	}
	if c.flip != nil {
		c.convert(c.flip, rows, cols, keys, src)
	}
}

// decode may overwrite the keys.
func (c *coding) decode(rows, cols int, dst, keys raw.Rows) {
	if c.narrow == nil {
		c.convert(c.unflip, rows, cols, dst, keys)
		return
	}
	if c.unflip != nil {
		c.convert(c.unflip, rows, cols, keys, keys)
	}
	c.convert(c.narrow, rows, cols, dst, keys)
}

// A goal is what a job makes of each lane.
type goal int

const (
	sorted goal = iota
	ranked
	top
	quantile
)

// A request is a goal and its arguments.
type request struct {
	goal
	t           dtype.DType
	length      int     // of a lane of the input
	outputs     int     // in a lane of the result
	probability float64 // of a quantile
}

// A job is the engine.LaneKernel of all goals.
type job[K key] struct {
	request
	coding
	abreast network
	workers []*worker[K]
}

type worker[K key] struct {
	keys          team[K]
	pairs         team[int64]
	memory, spare []byte
	table         []byte // of pairs that are ranked abreast
	in, out       move.Mover
}

var (
	narrowJobs mem.Pool[job[int32]]
	wideJobs   mem.Pool[job[int64]]
)

// Sort writes the lanes of src, of type t, to dst in ascending order. Here and
// below, neither is empty.
func Sort(dst, src engine.Operand, axis int, t dtype.DType) {
	run(&dst, &src, axis, request{goal: sorted, t: t})
}

// ArgSort writes the positions that sort each lane, stably.
func ArgSort(dst, src engine.Operand, axis int, t dtype.DType) {
	run(&dst, &src, axis, request{goal: ranked, t: t})
}

// Top writes the positions of the greatest elements, as many as dst's lanes hold.
func Top(dst, src engine.Operand, axis int, t dtype.DType) {
	run(&dst, &src, axis, request{goal: top, t: t})
}

// Quantile writes one value for each lane of floats.
func Quantile(dst, src engine.Operand, axis int, t dtype.DType, probability float64) {
	run(&dst, &src, axis, request{goal: quantile, t: t, probability: probability})
}

func run(dst, src *engine.Operand, axis int, r request) {
	r.length, r.outputs = src.Layout().Dims()[axis], dst.Layout().Dims()[axis]
	if r.t.Size() == 8 {
		runJob(&wideJobs, dst, src, axis, r)
	} else {
		runJob(&narrowJobs, dst, src, axis, r)
	}
}

func runJob[K key](pool *mem.Pool[job[K]], dst, src *engine.Operand, axis int, r request) {
	j := pool.Get()
	j.request, j.coding = r, codingOf(r.t)
	j.abreast.plan(r.length)
	const keyByteCost, rankCost = 16, 256 // see parallel.Grain
	cost := keyByteCost * mem.SizeOf[K]()
	if r.goal == ranked {
		cost = rankCost
	}
	engine.EachLane(dst, src, axis, cost, j)
	pool.Put(j)
}

func (j *job[K]) Threads(n int) {
	for j.alone = n == 1; len(j.workers) < n; {
		j.workers = append(j.workers, new(worker[K]))
	}
}

func (j *job[K]) Run(id, count int, dst, src raw.Rows) {
	switch w := j.workers[id]; j.goal {
	case sorted:
		j.sortLanes(w, count, dst, src)
	case quantile:
		j.findQuantiles(w, count, dst, src)
	default:
		j.rankLanes(w, count, dst, src)
	}
}

// scratch returns n values of unspecified content in memory that grows to hold them.
func scratch[T any](memory *[]byte, n int) []T {
	*memory = mem.Reserve(*memory, n*mem.SizeOf[T]())
	return mem.FromBytes[T](*memory)[:n]
}

func rowsOf[T any](values []T, width int) raw.Rows {
	return raw.Rows{First: raw.Start(values), Step: width * mem.SizeOf[T](), Size: mem.SizeOf[T]()}
}

// sortShort returns the sorted keys of all lanes, width apart, or nil if a lane does not fit a network.
func (j *job[K]) sortShort(w *worker[K], count int, src raw.Rows) (keys []K, width int) {
	q := w.keys.one()
	kernel, width := q.network(j.length)
	if kernel == nil {
		return nil, 0
	}
	keys = scratch[K](&w.memory, count*width)
	if width > j.length {
		keys[0] = greatest[K]()
		for n := 1; n < len(keys); {
			n += copy(keys[n:], keys[:n])
		}
	}
	j.encode(count, j.length, rowsOf(keys, width), src)
	q.runNetwork(kernel, keys, width)
	return keys, width
}

func (j *job[K]) sortLanes(w *worker[K], count int, dst, src raw.Rows) {
	if keys, width := j.sortAbreast(w, count, src); keys != nil {
		j.deliverAbreast(w, count, dst, keys, width)
		return
	}
	if keys, width := j.sortShort(w, count, src); keys != nil {
		j.decode(count, j.length, dst, rowsOf(keys, width))
		return
	}
	keys := dst
	if j.narrow != nil {
		keys = rowsOf(scratch[K](&w.memory, count*j.length), j.length)
	}
	j.encode(count, j.length, keys, src)
	for lane := range count {
		w.keys.sort(raw.Slice[K](keys.At(lane), j.length), j.alone)
	}
	j.decode(count, j.length, dst, keys)
}
