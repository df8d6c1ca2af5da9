package gen

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Layout places the elements of an array in a buffer. Strides and offset count elements.
type Layout struct {
	Shape   []int `json:"shape"`
	Strides []int `json:"strides"`
	Offset  int   `json:"offset"`
}

// Position returns where the element at an index lies.
func (l Layout) Position(index []int) int { return naive.Position(index, l.Strides, l.Offset) }

// Store puts elements, given in row-major order, at their positions in buffer.
func (l Layout) Store(buffer, elements []naive.Value) {
	for nth, index := range naive.Indices(l.Shape) {
		buffer[l.Position(index)] = elements[nth]
	}
}

// Arrangement is a recipe that lays out any shape. A case keeps the recipe and
// not the strides, so that what was dense, or one short of dense, stays so
// while its shape shrinks. The zero Arrangement is row-major.
type Arrangement struct {
	Axes       []Axis // last axis first; missing ones are plain
	Lead, Tail int    // spare elements before and after the array
}

// Axis says how one axis departs from row-major.
type Axis struct {
	Depth  int  // axes lie in memory from the least Depth outward; ties go to the later axis
	Skip   int  // elements skipped after each one taken
	Pad    int  // added to the stride of the next axis out; if negative, rows may overlap
	Flip   bool // negative stride
	Repeat bool // zero stride
}

// Lay returns the layout of a shape and the length of its buffer. In a
// writable layout no two indices share an element.
func (a Arrangement) Lay(shape []int, writable bool) (l Layout, length int) {
	l = Layout{Shape: append([]int{}, shape...), Strides: make([]int, len(shape)), Offset: a.Lead}
	unit, extent := 1, 1
	for _, fromEnd := range a.inward(len(shape)) {
		axis, plan := len(shape)-1-fromEnd, a.Axis(fromEnd)
		if plan.Repeat && !writable {
			continue
		}
		n, stride := max(1, shape[axis]), unit*(1+plan.Skip)
		extent += (n - 1) * stride
		if l.Strides[axis] = stride; plan.Flip {
			l.Strides[axis] = -stride
			l.Offset += (n - 1) * stride
		}
		if n > 1 { // so the stride of an axis of length 1 can be odd, and change nothing
			unit = n * stride
		}
		if unit = max(1, unit+plan.Pad); writable {
			unit = max(unit, extent)
		}
	}
	if naive.Size(shape) == 0 {
		l.Offset, extent = a.Lead, 0
	}
	return l, a.Lead + extent + a.Tail
}

// Axis returns the plan of an axis counted from the end.
func (a Arrangement) Axis(fromEnd int) Axis {
	if fromEnd < len(a.Axes) {
		return a.Axes[fromEnd]
	}
	return Axis{}
}

// inward lists the axes, counted from the end, from the innermost in memory.
func (a Arrangement) inward(rank int) []int {
	order := make([]int, rank)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return a.Axis(i).Depth - a.Axis(j).Depth })
	return order
}

// Features lists how the layout of a shape of that rank departs from row-major.
func (a Arrangement) Features(rank int) (features []Feature) {
	note := func(f Feature, has bool) {
		if has {
			features = append(features, f)
		}
	}
	note(Offsets, a.Lead > 0)
	note(Permuted, !slices.IsSorted(a.inward(rank)))
	for i := range rank {
		plan := a.Axis(i)
		note(NegativeStrides, plan.Flip)
		note(ZeroStrides, plan.Repeat)
		note(Steps, plan.Skip > 0)
		note(Padding, plan.Pad > 0)
		note(SelfOverlap, plan.Pad < 0)
	}
	return features
}

// vector is the most elements in a vector register, and so the reach of a stray load or store.
const vector = 64

// Arrangement draws a recipe. Most depart from row-major in one or two ways
// only, since those are the layouts that get a fast path, or just miss one.
func (s *Source) Arrangement(rank int) Arrangement {
	a := Arrangement{Axes: make([]Axis, rank), Tail: []int{1, vector}[s.Weighted(1, 3)]}
	if s.lays(Offsets) {
		a.Lead = s.Int(0, []int{0, 3, vector}[s.Weighted(2, 2, 1)])
	}
	if rank == 0 {
		return a
	}
	if s.lays(Permuted) && s.OneIn(3) {
		depths := s.Permutation(rank)
		if slices.IsSorted(depths) {
			slices.Reverse(depths)
		}
		for i, depth := range depths {
			a.Axes[i].Depth = depth
		}
	}
	for range s.Weighted(8, 6, 2, 1) {
		s.depart(&a.Axes[s.Int(0, rank-1)*s.Weighted(1, 3)])
	}
	return a
}

func (s *Source) depart(plan *Axis) {
	switch f := []Feature{NegativeStrides, Steps, Padding, ZeroStrides, SelfOverlap}[s.Weighted(4, 4, 4, 2, 1)]; {
	case !s.lays(f):
	case f == NegativeStrides:
		plan.Flip = true
	case f == Steps:
		plan.Skip = 1 + s.Weighted(6, 3, 2, 1)
	case f == Padding:
		plan.Pad = 1 + s.Weighted(3, 1)*s.Int(0, 8)
	case f == ZeroStrides:
		plan.Repeat = true
	default:
		plan.Pad = -s.Int(1, 3)
	}
}

// Guard returns the value that fills a position of the nth buffer wherever no
// input lies. It is finite and differs between buffers, so that a stray write
// of anything computed from stray reads still changes it. Its sign alternates,
// so that a stray read shows in a minimum as well as in a maximum.
func Guard(t naive.Type, buffer, position int) naive.Value {
	if t == naive.Bool {
		return naive.Truth((position+buffer)%3 != 0)
	}
	guard := int64(101 + 2*(buffer%13))
	if position%2 == 1 {
		guard = -guard
	}
	return naive.Cast(naive.Value{Int: guard}, naive.Int8, t)
}

// Guarded extends data, the nth buffer, with guards to at least the given length.
func Guarded(data []naive.Value, t naive.Type, buffer, length int) []naive.Value {
	var guards [6]naive.Value // they repeat
	for position := range guards {
		guards[position] = Guard(t, buffer, position)
	}
	data = slices.Grow(data, max(0, length-len(data)))
	for len(data) < length {
		data = append(data, guards[len(data)%len(guards)])
	}
	return data
}
