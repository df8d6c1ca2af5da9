package strided

import "slices"

// Plan describes one walk over several operands of a common shape. Its stages,
// Flip, Sort and Merge, make the walk cheaper while every step still visits
// matching elements of all operands. A Plan keeps its memory across Resets.
type Plan struct {
	Dims    []int // outermost first
	Offsets []int // of each operand's first element
	strides []int // one row per axis, one column per operand
}

// Reset starts a plan over shape, which must not be empty of elements, for n
// operands whose strides and offsets are all zero.
func (p *Plan) Reset(shape []int, n int) {
	p.Dims = p.Dims[:0]
	for _, length := range shape { // a loop beats memmove at these sizes
		p.Dims = append(p.Dims, length)
	}
	p.Offsets = append(p.Offsets[:0], make([]int, n)...)
	p.strides = append(p.strides[:0], make([]int, n*len(shape))...)
}

// Clone returns a plan with memory of its own.
func (p *Plan) Clone() Plan {
	return Plan{slices.Clone(p.Dims), slices.Clone(p.Offsets), slices.Clone(p.strides)}
}

// Strides returns every operand's stride along axis.
func (p *Plan) Strides(axis int) []int {
	n := len(p.Offsets)
	return p.strides[axis*n : axis*n+n]
}

// Stride returns one operand's stride along axis.
func (p *Plan) Stride(axis, operand int) int { return p.strides[axis*len(p.Offsets)+operand] }

// Set gives an operand the layout l, which must broadcast to the plan's shape.
// It must come before any stage.
func (p *Plan) Set(operand int, l *Layout) {
	dims, strides, n := l.Dims(), l.Strides(), len(p.Offsets)
	at := (len(p.Dims)-len(dims))*n + operand
	for axis, length := range dims {
		if length != 1 {
			p.strides[at] = strides[axis]
		}
		at += n
	}
	p.Offsets[operand] = l.offset
}

// SetWithout is Set for the axes of l that are not in mask. They must
// broadcast to the plan's shape.
func (p *Plan) SetWithout(operand int, l *Layout, mask uint64) {
	axis := len(p.Dims)
	for from := l.Rank() - 1; from >= 0; from-- {
		if mask>>from&1 == 0 {
			if axis--; l.Dims()[from] != 1 {
				p.Strides(axis)[operand] = l.Strides()[from]
			}
		}
	}
	p.Offsets[operand] = l.offset
}

// Flip reverses each axis along which the lead operand runs backward.
func (p *Plan) Flip(lead int) {
	for axis := range p.Dims {
		if p.Stride(axis, lead) < 0 {
			p.Reverse(axis)
		}
	}
}

// Reverse makes every operand walk axis from its other end.
func (p *Plan) Reverse(axis int) {
	strides := p.Strides(axis)
	for k, stride := range strides {
		p.Offsets[k] += (p.Dims[axis] - 1) * stride
		strides[k] = -stride
	}
}

// Sort orders the axes as the lead operand lies in memory, longest stride
// first. Axes along which it stands still go outermost. Ties keep their order.
func (p *Plan) Sort(lead int) {
	// Subtracting one as unsigned wraps a zero stride to the top.
	key := func(axis int) uint { return uint(Abs(p.Stride(axis, lead))) - 1 }
	for i := 1; i < len(p.Dims); i++ {
		for j := i; j > 0 && key(j-1) < key(j); j-- {
			p.Swap(j-1, j)
		}
	}
}

// Swap exchanges two axes.
func (p *Plan) Swap(i, j int) {
	p.Dims[i], p.Dims[j] = p.Dims[j], p.Dims[i]
	a, b := p.Strides(i), p.Strides(j)
	for k := range a {
		a[k], b[k] = b[k], a[k]
	}
}

// SwapOperands exchanges two operands.
func (p *Plan) SwapOperands(a, b int) {
	p.Offsets[a], p.Offsets[b] = p.Offsets[b], p.Offsets[a]
	for axis := range p.Dims {
		strides := p.Strides(axis)
		strides[a], strides[b] = strides[b], strides[a]
	}
}

// Merge drops the axes of length 1, and joins neighbours that every operand
// walks as one axis. A plan of one element ends with no axes.
func (p *Plan) Merge() {
	kept := 0
	for axis, length := range p.Dims {
		if length == 1 {
			continue
		}
		if kept > 0 && p.continues(kept-1, axis) {
			p.Dims[kept-1] *= length
		} else {
			p.Dims[kept] = length
			kept++
		}
		if kept-1 != axis {
			to := p.Strides(kept - 1)
			for k, stride := range p.Strides(axis) {
				to[k] = stride
			}
		}
	}
	p.Dims, p.strides = p.Dims[:kept], p.strides[:kept*len(p.Offsets)]
}

// continues reports whether one step along outer is, for every operand, one
// step past the end of inner.
func (p *Plan) continues(outer, inner int) bool {
	outerStrides := p.Strides(outer)
	for k, stride := range p.Strides(inner) {
		if outerStrides[k] != stride*p.Dims[inner] {
			return false
		}
	}
	return true
}

// Locate writes each operand's offset at the nth position of the first few axes.
func (p *Plan) Locate(nth, axes int, offsets []int) {
	for k := range offsets {
		offsets[k] = p.Offsets[k]
	}
	for axis := axes - 1; nth > 0; axis-- {
		at := nth
		if nth = 0; axis > 0 {
			at, nth = at%p.Dims[axis], at/p.Dims[axis]
		}
		for k, stride := range p.Strides(axis) {
			offsets[k] += at * stride
		}
	}
}

// PadTo puts axes of length 1 in front until there are at least rank.
func (p *Plan) PadTo(rank int) {
	for len(p.Dims) < rank {
		p.Dims, p.strides = append(p.Dims, 1), append(p.strides, make([]int, len(p.Offsets))...)
		for axis := len(p.Dims) - 1; axis > 0; axis-- {
			p.Swap(axis-1, axis)
		}
	}
}
