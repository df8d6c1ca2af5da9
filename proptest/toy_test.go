package proptest_test

import (
	"iter"
	"math"
	"slices"

	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

// toy is a small strided library. It is right when empty, and otherwise has the
// one bug that it names.
type toy string

type array = proptest.Strided[float32]

// run is a stretch of a walk: its length, and each array's start and stride.
type run struct {
	length          int
	starts, strides []int
}

// merge drops axes of length 1 and joins those that every array allows.
func (bug toy) merge(arrays []array) (shape []int, strides [][]int) {
	strides = make([][]int, len(arrays))
	for axis, length := range arrays[0].Shape {
		if length == 1 {
			continue
		}
		last, joins := len(shape)-1, len(shape) > 0
		for i, a := range arrays {
			if !joins || bug == "merges on the first layout alone" && i > 0 {
				break
			}
			outer, inner := strides[i][last], length*a.Strides[axis]
			joins = outer == inner || bug == "merges whatever the signs" && outer == -inner || bug == "merges across a gap of one" && outer == inner+1
		}
		if !joins {
			shape, last = append(shape, 1), last+1
		}
		shape[last] *= length
		for i, a := range arrays {
			strides[i] = append(strides[i][:last], a.Strides[axis])
		}
	}
	return shape, strides
}

func (bug toy) runs(arrays ...array) iter.Seq[run] {
	return func(yield func(run) bool) {
		shape, strides := bug.merge(arrays)
		if bug == "skips rank 0" && len(arrays[0].Shape) == 0 {
			return
		}
		if len(shape) == 0 {
			shape, strides = []int{1}, slices.Repeat([][]int{{0}}, len(arrays))
		}
		outer := len(shape) - 1
		for _, index := range naive.Indices(shape[:outer]) {
			r := run{length: shape[outer]}
			if bug == "takes one step of an empty array" {
				r.length = max(1, r.length)
			}
			for i, a := range arrays {
				stride := strides[i][outer]
				switch {
				case bug == "ignores the offset":
					a.Offset = 0
				case bug == "takes a zero stride as dense" && stride == 0, bug == "assumes a unit inner stride":
					stride = 1
				case bug == "loses the carry past three axes" && outer > 2:
					index = append([]int{0}, index[1:]...)
				case bug == "mixes up arrays past the fourth":
					stride = strides[i%4][outer]
				}
				r.starts, r.strides = append(r.starts, naive.Position(index, strides[i], a.Offset)), append(r.strides, stride)
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (bug toy) zip(arrays ...array) iter.Seq[[]float32] {
	return func(yield func([]float32) bool) {
		for r := range bug.runs(arrays...) {
			for k := 0; k < r.length || bug == "never ends"; k++ {
				step := make([]float32, len(arrays))
				for i, a := range arrays {
					step[i] = a.Data[r.starts[i]+k%r.length*r.strides[i]]
				}
				if !yield(step) {
					return
				}
			}
		}
	}
}

func (bug toy) values(a array) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		for step := range bug.zip(a) {
			if !yield(step[0]) {
				return
			}
		}
	}
}

func (bug toy) toSlice(a array) []float32 {
	if bug == "takes any gapless array as row-major" && len(a.Span()) == a.Size() {
		return a.Span()
	}
	return slices.Collect(bug.values(a))
}

func dense(data []float32, shape []int) array {
	strides := make([]int, len(shape))
	for axis := range shape {
		strides[axis] = naive.Size(shape[axis+1:])
	}
	return array{Data: data, Shape: shape, Strides: strides}
}

// apart returns src, or a copy of it if writing dst could change it.
func (bug toy) apart(dst, src array) array {
	shared := dst.Size() > 0 && &dst.Data[0] == &src.Data[0]
	switch {
	case !shared, bug == "ignores overlap",
		bug == "takes the same start as in place" && dst.Offset == src.Offset,
		bug == "takes the same strides as in place" && slices.Equal(dst.Strides, src.Strides):
		return src
	}
	return dense(src.ToSlice(), src.Shape)
}

func (bug toy) copy(dst, src array) {
	src = bug.apart(dst, src)
	if bug == "clears the gaps" {
		clear(dst.Span())
	}
	for r := range bug.runs(dst, src) {
		for k := range r.length {
			dst.Data[r.starts[0]+k*r.strides[0]] = src.Data[r.starts[1]+k*r.strides[1]]
		}
	}
}

const lanes = 8

func (bug toy) maximum(dst array, in ...array) {
	a, b := bug.apart(dst, in[0]), bug.apart(dst, in[1])
	for r := range bug.runs(dst, a, b) {
		vector := slices.Equal(r.strides, []int{1, 1, 1}) && r.length >= lanes
		whole := r.length / lanes * lanes
		switch {
		case vector && bug == "drops the tail":
			r.length = whole
		case vector && bug == "writes past the end":
			r.length = (r.length + lanes - 1) / lanes * lanes
		case vector && bug == "assumes aligned loads":
			r.starts[1] &^= 3
		case r.length >= 32 && bug == "takes long runs as dense":
			r.strides[1] = 1
		}
		for k := range r.length {
			x, y := &a.Data[r.starts[1]+k*r.strides[1]], b.Data[r.starts[2]+k*r.strides[2]]
			result := max(*x, y)
			switch {
			case math.IsNaN(float64(*x)) && (bug == "drops NaN" || bug == "drops NaN in whole vectors" && vector && k < whole):
				result = y
			case bug == "loses the sign of zero":
				result += 0
			case bug == "uses an input as scratch":
				*x = result
			}
			dst.Data[r.starts[0]+k*r.strides[0]] = result
		}
	}
}

// reduce applies f to a copy of each lane.
func (bug toy) reduce(f func([]float32) float32) func(dst, src array, axes []int) {
	return func(dst, src array, axes []int) {
		if bug == "assumes that the axes are adjacent" && len(axes) == 2 {
			axes = []int{min(axes[0], axes[1]), min(axes[0], axes[1]) + 1}
		}
		results := naive.Reduce(naive.Array[float32]{Shape: src.Shape, Data: bug.toSlice(src)}, axes, f)
		for nth, index := range naive.Indices(dst.Shape) {
			switch to := &dst.Data[dst.Position(index...)]; {
			case bug == "adds to what was in dst":
				*to += results.Data[nth]
			case bug == "leaves dst alone when there is nothing to add" && src.Size() == 0:
			default:
				*to = results.Data[nth]
			}
		}
	}
}

func (bug toy) sum(lane []float32) (total float32) {
	for i, x := range lane {
		if bug != "forgets the last accumulator" || i%lanes != lanes-1 {
			total += x
		}
	}
	return total
}

func (bug toy) argMax(lane []float32) float32 {
	best := 0
	for i, x := range lane {
		inTail := len(lane) > lanes && i >= len(lane)/lanes*lanes
		seesNaN := bug != "misses NaN" && (bug != "misses NaN in the tail" || !inTail)
		if x > lane[best] || x == lane[best] && bug == "gives the last of equals" ||
			seesNaN && math.IsNaN(float64(x)) && !math.IsNaN(float64(lane[best])) {
			best = i
		}
	}
	return float32(best)
}

func (bug toy) matMul(dst, a, b array) {
	if bug == "trusts the stride of a length-1 axis" && a.Shape[0] == 1 && a.Strides[0] == a.Shape[1] {
		a.Strides[1] = 1
	}
	for _, at := range naive.Indices(dst.Shape) {
		var total float32
		for k := range a.Shape[1] {
			if x := a.Data[a.Position(at[0], k)]; x != 0 || bug != "skips zeros" {
				total += x * b.Data[b.Position(k, at[1])]
			}
		}
		dst.Data[dst.Position(at...)] = total
	}
}

func (bug toy) views() proptest.Views[array, float32] {
	return proptest.Views[array, float32]{
		Wrap: func(a array) array { return a },
		Read: func(a array) ([]int, []float32) { return a.Shape, a.ToSlice() },
		Permute: func(a array, axes ...int) array {
			b := array{Data: a.Data, Shape: slices.Clone(a.Shape), Strides: slices.Clone(a.Strides), Offset: a.Offset}
			for to, from := range axes {
				if bug == "inverts the permutation" {
					to, from = from, to
				}
				b.Shape[to], b.Strides[to] = a.Shape[from], a.Strides[from]
			}
			return b
		},
		Slice: bug.slice,
		Index: func(a array, axis, i int) array {
			a.Offset += i * a.Strides[axis]
			for j := len(a.Shape) - 1; j >= 0; j-- {
				if j == axis || a.Shape[j] == 1 && bug == "drops every length-1 axis on indexing" {
					a.Shape, a.Strides = slices.Delete(a.Shape, j, j+1), slices.Delete(a.Strides, j, j+1)
				}
			}
			return a
		},
		Reshape: func(a array, shape ...int) array {
			if bug == "reshapes in memory order" && len(a.Span()) == a.Size() {
				return dense(a.Span(), shape)
			}
			return dense(a.ToSlice(), shape)
		},
		Windows: func(a array, axis, size int) array {
			a.Shape[axis] -= size - 1
			stride := a.Strides[axis]
			if bug == "walks windows forward" {
				stride = max(stride, -stride)
			}
			a.Shape, a.Strides = append(a.Shape, size), append(a.Strides, stride)
			return a
		},
	}
}

func (bug toy) slice(a array, axis, start, stop, step int) array {
	first, by := start, max(step, -step)
	if step < 0 {
		if first = stop - 1; bug == "starts a negative step off by one" {
			first = stop
		}
	}
	if a.Shape[axis] = (stop - start + by - 1) / by; bug == "rounds a slice's length down" {
		a.Shape[axis] = (stop - start) / by
	}
	a.Offset += first * a.Strides[axis]
	if a.Strides[axis] *= step; a.Size() == 0 {
		a.Offset = 0
	}
	return a
}
