package strided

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

// Abs returns the magnitude of a stride.
func Abs(stride int) int { return max(stride, -stride) }
