package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/order"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// BinCount returns how often each of 0, 1, 2 and so on occurs in a, up to its
// greatest element or for minLength numbers if that is more. It panics with
// [ErrIndex] for a negative element. For weighted counts, see [ScatterAdd].
func BinCount[T dtype.Integer](a Array[T], minLength int) Array[int] {
	const op = "nd.BinCount"
	if minLength < 0 {
		fail(op, errs.Shape, "the least length %d is negative", minLength)
	}
	if a.Size() > 0 {
		least, greatest := Min(a).Item(), Max(a).Item()
		if least < 0 {
			fail(op, errs.Index, "the element %d is negative", least)
		}
		if uint64(greatest) >= math.MaxInt {
			fail(op, errs.TooLarge, "counts up to the element %d overflow int", greatest)
		}
		minLength = max(minLength, int(greatest)+1)
	}
	counts, toInt := zeros[int](op, []int{minLength}), loops.CastTo(dtype.Of[int]()).For(a.DType())
	tally(counts.data, a.operand(), 0, func(t *engine.Tile, bins []int) {
		toInt.Over(1, t.Len, raw.Rows{First: raw.Start(bins)}, raw.Rows{First: t.Ptr[1]})
	})
	return counts
}

// Histogram returns how many elements of a lie between each pair of neighbouring
// edges, such as those from [Linspace]. A bin includes its lower edge, and the
// last one its upper edge too. It panics with [ErrShape] unless edges has one
// axis, and at least one edge, and never falls.
func Histogram[T dtype.Real](a Array[T], edges Array[float64]) (result Array[int]) {
	histogram("nd.Histogram", &result, fresh, &a, edges)
	return
}

// HistogramInto writes [Histogram] to dst. Unlike other Into forms, it allocates
// counts for each thread.
func HistogramInto[T dtype.Real](dst Array[int], a Array[T], edges Array[float64]) {
	histogram("nd.HistogramInto", &dst, given, &a, edges)
}

func histogram[T any](op string, dst *Array[int], where target, a *Array[T], edges Array[float64]) {
	mustBeVector(op, &edges.layout)
	edges = edges.clone(op)
	n := edges.Size()
	if n == 0 {
		fail(op, errs.Shape, "there are no edges")
	}
	for i, edge := range edges.data {
		if !(edge >= edges.data[max(i-1, 0)]) {
			fail(op, errs.Shape, "the edges do not ascend: edge %d is %v", i, edge)
		}
	}
	dst.receive(op, where, []int{n - 1})
	// Two more bins take what is outside, and are cut off.
	counts, last, even := zeros[int](op, []int{n + 1}), edges.data[n-1], areEven(edges.data)
	table, toFloat := order.NewTable(edges.operand(), dtype.TypeFloat64, order.AtMost), loops.CastToFloat64.For(a.DType())
	tally(counts.data, a.operand(), table.Cost(), func(t *engine.Tile, bins []int) {
		values := mem.FromBytes[float64](t.Scratch)[t.Len:][:t.Len]
		toFloat.Over(1, t.Len, raw.Rows{First: raw.Start(values)}, raw.Rows{First: t.Ptr[1]})
		if even {
			placeAmongEven(bins, values, edges.data)
			return
		}
		table.Answer(raw.Start(bins), raw.Start(values), t.Len)
		for i, v := range values {
			bins[i] -= loops.OneIf(v == last)
		}
	})
	inside := counts.narrow(0, 1, n-1)
	copyInto(dst, &inside)
}

func binsPerUnit(edges []float64) float64 {
	return float64(len(edges)-1) / (edges[len(edges)-1] - edges[0])
}

// areEven reports whether each edge is within a bin of where even spacing would put it.
func areEven(edges []float64) bool {
	scale := binsPerUnit(edges)
	for i, edge := range edges {
		if !(math.Abs((edge-edges[0])*scale-float64(i)) < 1) {
			return false
		}
	}
	return true
}

// placeAmongEven works out each value's bin, from 1, and corrects it by the edges. 0 is outside.
func placeAmongEven(bins []int, values, edges []float64) {
	first, last, scale, top := edges[0], edges[len(edges)-1], binsPerUnit(edges), len(edges)-2
	for i, v := range values {
		bin := -1
		if first <= v && v <= last {
			for bin = min(int((v-first)*scale), top); v < edges[bin]; {
				bin--
			}
			for bin < top && v >= edges[bin+1] {
				bin++
			}
		}
		bins[i] = bin + 1
	}
}

// tally adds one to the count of the bin that place finds for each element of
// src. Threads keep counts of their own, unless those would outweigh src.
func tally(counts []int, src engine.Operand, cost int, place func(t *engine.Tile, bins []int)) {
	size := src.Layout().Size()
	if size == 0 {
		return
	}
	sweep := engine.NewSweep(nil, []engine.Operand{src}, cost+16)
	if len(counts) > size/sweep.Threads() {
		sweep.KeepToOneThread()
	}
	own := append([][]int{counts}, make([][]int, sweep.Threads()-1)...)
	sweep.Run(engine.VisitFunc(func(t *engine.Tile) {
		if own[t.Worker] == nil {
			own[t.Worker] = make([]int, len(counts), len(counts)+16) // past the next one's cache line
		}
		bins, mine := mem.FromBytes[int](t.Scratch)[:t.Len], own[t.Worker]
		place(t, bins)
		for _, bin := range bins {
			mine[bin]++
		}
	}), 1)
	sweep.Release()
	for _, theirs := range own[1:] {
		for bin, n := range theirs {
			counts[bin] += n
		}
	}
}
