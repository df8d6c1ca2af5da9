// Package strided holds what view, iter and the engine share: the storage of a
// layout, and the plan that simplifies a walk over several layouts.
package strided

import "slices"

// MaxRank is the most axes that a layout may have.
const MaxRank = 64

// InlineRank is the most axes that a layout holds without allocating.
const InlineRank = 6

// Layout is the storage behind view.Layout. The two convert by pointer, which
// lets hot paths read a layout without copying it. The zero value has shape (0).
//
// A layout is built by Reset, writes to Dims and Strides, and Seal. After that
// it must not change, since copies share the axes of a high rank.
//
// The product of the lengths that are not 0 fits in an int. So does every
// position, and the distance between any two. The stride of a length-1 axis may
// be anything.
type Layout struct {
	dims      [InlineRank]int // zero past the rank, and all zero when spilled
	strides   [InlineRank]int
	spill     *[]int // dims, then strides, when the rank is past InlineRank
	offset    int
	size      int
	lastAxis  int8 // rank-1, so that the zero value has rank 1
	scattered bool
}

// Reset makes room for rank axes, at most MaxRank, all zero.
func (l *Layout) Reset(rank int) {
	*l = Layout{lastAxis: int8(rank - 1)}
	if rank > InlineRank {
		axes := make([]int, 2*rank)
		l.spill = &axes
	}
}

// Seal finishes a layout whose size is known not to overflow. An empty layout
// gets offset 0, which lies within any storage.
func (l *Layout) Seal(offset int) {
	dims, strides := l.axes()
	size, scattered := 1, false
	for axis := len(dims) - 1; axis >= 0; axis-- {
		if dims[axis] != 1 && strides[axis] != size {
			scattered = true
		}
		size *= dims[axis]
	}
	if size == 0 {
		offset, scattered = 0, false
	}
	l.offset, l.size, l.scattered = offset, size, scattered
}

// open is Reset for a caller that goes on to write the axes.
func (l *Layout) open(rank int) (dims, strides []int) {
	l.Reset(rank)
	return l.axes()
}

func (l *Layout) axes() (dims, strides []int) {
	rank := l.Rank()
	if l.spill != nil {
		return (*l.spill)[:rank], (*l.spill)[rank:][:rank]
	}
	return l.dims[:rank], l.strides[:rank]
}

// Rank returns the number of axes.
func (l *Layout) Rank() int { return int(l.lastAxis) + 1 }

// Size returns the number of elements.
func (l *Layout) Size() int { return l.size }

// Offset returns the position of the first element.
func (l *Layout) Offset() int { return l.offset }

// IsContiguous reports whether the elements lie in row-major order with no gaps.
func (l *Layout) IsContiguous() bool { return !l.scattered }

// Dims returns the layout's own lengths, not a copy.
func (l *Layout) Dims() []int {
	if l.spill != nil {
		return (*l.spill)[:l.Rank()]
	}
	return l.dims[:l.Rank()]
}

// Strides returns the layout's own strides, not a copy.
func (l *Layout) Strides() []int {
	if l.spill != nil {
		return (*l.spill)[l.Rank():]
	}
	return l.strides[:l.Rank()]
}

// Extent returns the lowest and highest positions of a layout that is not empty.
func (l *Layout) Extent() (low, high int) {
	if !l.scattered {
		return l.offset, l.offset + l.size - 1
	}
	low, high = l.offset, l.offset
	strides := l.Strides()
	for axis, n := range l.Dims() {
		reach := (n - 1) * strides[axis]
		low, high = low+min(reach, 0), high+max(reach, 0)
	}
	return low, high
}

// SameShape reports whether l and m have equal shapes.
func (l *Layout) SameShape(m *Layout) bool { return l.HasShape(m.Dims()) }

// IsDenseLike reports whether l and m are both contiguous, with one shape of ordinary rank.
func (l *Layout) IsDenseLike(m *Layout) bool {
	type half = *[InlineRank / 2]int // short enough to compare without a call
	return *half(l.dims[:]) == *half(m.dims[:]) && *half(l.dims[InlineRank/2:]) == *half(m.dims[InlineRank/2:]) &&
		l.lastAxis == m.lastAxis && !l.scattered && !m.scattered && l.spill == nil
}

// HasShape reports whether l has that shape.
func (l *Layout) HasShape(shape []int) bool { return slices.Equal(l.Dims(), shape) }

// MayOverlap reports whether two indices may name one position. It is false
// when each axis steps past all that the axes of shorter stride can reach.
func (l *Layout) MayOverlap() bool {
	if !l.scattered {
		return false
	}
	dims, strides := l.axes()
	for axis, n := range dims {
		if n == 1 {
			continue
		}
		step, reach := Abs(strides[axis]), 0
		for other, m := range dims {
			if stride := Abs(strides[other]); other != axis && stride <= step {
				reach += (m - 1) * stride
			}
		}
		if step <= reach {
			return true
		}
	}
	return false
}
