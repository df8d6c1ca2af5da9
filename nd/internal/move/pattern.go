package move

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A pattern is the elements that one shuffle moves: as many as fit in one
// vector of the destination and a few vectors, or windows, of the source. They
// are all of the innermost axes, and count indices of the next one.
//
// Reversal, steps, interleaving, de-interleaving, mirroring and changing the
// order of channels are all such patterns.
type pattern struct {
	axis, count int
	size        int
	elements    []element
	windows     [loops.MaxWindows]window
	windowCount int
	shuffle     loops.ShuffleTable
}

// An element has its place in bytes from the pattern's first.
type element struct{ dst, src, window int }

// A window is a range of the source, in bytes.
type window struct{ from, to int }

// find makes p the largest pattern of axes, and returns how many elements it
// moves for each load or store, rounded down. That is 0 if there is none.
func (p *pattern) find(axes []Axis, size int) (gain int) {
	if 2*size > loops.ShuffleBytes() {
		return 0
	}
	p.size, p.elements = size, append(p.elements[:0], element{})
	p.windows[0], p.windowCount = window{0, size}, 1
	for p.axis = len(axes) - 1; ; p.axis-- {
		a, inner := axes[p.axis], len(p.elements)
		for p.count = 1; p.count < a.Len && p.extend(inner, p.count*a.Dst, p.count*a.Src, size); {
			p.count++
		}
		if p.count < a.Len || p.axis == 0 {
			break
		}
	}
	along := axes[p.axis]
	if !loops.ShuffleIsExact() && (p.count*along.Dst != len(p.elements)*size || p.repeats(along) < 1) {
		return 0
	}
	return len(p.elements) / (p.windowCount + 1)
}

// extend adds the first n elements again, further on, if they all fit.
func (p *pattern) extend(n, dst, src, size int) bool {
	width := loops.ShuffleBytes()
	before, windows, windowCount := len(p.elements), p.windows, p.windowCount
	for _, e := range p.elements[:n] {
		e.dst, e.src = e.dst+dst, e.src+src
		if e.window = p.cover(window{e.src, e.src + size}, width); e.window < 0 || e.dst+size > width {
			p.elements, p.windows, p.windowCount = p.elements[:before], windows, windowCount
			return false
		}
		p.elements = append(p.elements, e)
	}
	return true
}

// cover returns a window that it has stretched or opened to hold bytes, or -1.
func (p *pattern) cover(bytes window, width int) int {
	for i, w := range p.windows[:p.windowCount] {
		if w = (window{min(w.from, bytes.from), max(w.to, bytes.to)}); w.to-w.from <= width {
			p.windows[i] = w
			return i
		}
	}
	if p.windowCount == len(p.windows) {
		return -1
	}
	p.windows[p.windowCount] = bytes
	p.windowCount++
	return p.windowCount - 1
}

// isExact reports whether the kernel touches nothing beyond the pattern's elements and the gaps between them.
func (p *pattern) isExact() bool {
	if loops.ShuffleIsExact() {
		return true
	}
	for _, w := range p.windows[:p.windowCount] {
		if w.to-w.from != loops.ShuffleBytes() {
			return false
		}
	}
	return len(p.elements)*p.size == loops.ShuffleBytes()
}

// repeats returns how often the pattern may run along its axis. A CPU without
// byte masks loads and stores whole vectors, so there it stops while those
// still end short of the last elements.
func (p *pattern) repeats(along Axis) int {
	if p.isExact() {
		return along.Len / p.count
	}
	width, step := loops.ShuffleBytes(), strided.Abs(along.Src)
	if step == 0 {
		return 0
	}
	spare := strided.CeilDiv(width, along.Dst) - p.count
	for _, w := range p.windows[:p.windowCount] {
		spare = max(spare, strided.CeilDiv(width-(w.to-w.from), step))
	}
	return (along.Len - spare) / p.count
}

// build writes the kernel's table. The unused part of a window lies ahead, on
// the side to which the source moves.
func (p *pattern) build(size int, backward bool) (firstWindow int) {
	var starts [loops.MaxWindows]int
	for i, w := range p.windows[:p.windowCount] {
		starts[i] = w.from
		if backward && !loops.ShuffleIsExact() {
			starts[i] = w.to - loops.ShuffleBytes()
		}
	}
	p.shuffle.Reset(&starts)
	for _, e := range p.elements {
		p.shuffle.Route(e.dst, e.window, e.src-starts[e.window], size)
	}
	p.shuffle.Seal(p.windowCount)
	return starts[0]
}

func (p *pattern) table() raw.Pointer { return raw.To(&p.shuffle) }
