// Package move copies a strided block of elements to another, by the fastest
// kernel that its strides allow: a register transpose, a byte shuffle, or plain
// rows. It knows the size of an element and not its type.
//
// A mover pays no heed to the cache, so its caller cuts large copies into tiles.
package move

import (
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// An Axis is a length, and the bytes of one step in the destination and source.
type Axis struct{ Len, Dst, Src int }

// unit stands in where a kernel takes more axes than the block has.
var unit = Axis{Len: 1}

// A Mover copies blocks of one shape and strides. It keeps its memory from one
// Prepare to the next, and serves one goroutine at a time.
type Mover struct {
	given     []Axis // as passed to Prepare
	givenSize int

	axes     []Axis // simplified, outermost in the destination first
	size     int    // of an element, or of a run that is dense on both sides
	dst, src int    // from the first element to where the simplified axes start
	passes   []pass
	outer    []Axis // storage for the passes
	pattern  pattern
	lists    [2]list
}

// A pass is a kernel, and the axes around it that are walked in Go.
type pass struct {
	kernel   raw.Kernel
	block    raw.Block
	dst, src int
	outer    []Axis
}

// Prepare plans copies of elements of size bytes along axes, whose lengths are
// at least 1. No two indices may name one element of the destination.
func (m *Mover) Prepare(size int, axes []Axis) {
	if m.isPreparedFor(size, axes) {
		return
	}
	m.givenSize, m.given = size, append(m.given[:0], axes...)
	m.simplify()
	m.passes, m.outer = m.passes[:0], m.outer[:0]
	if !m.planPlanes() && !m.planFill() && !m.planRearranging() {
		m.planRows(m.axes, 0, 0)
	}
}

func (m *Mover) isPreparedFor(size int, axes []Axis) bool {
	if size != m.givenSize || len(axes) != len(m.given) {
		return false
	}
	for i, a := range axes {
		if a != m.given[i] {
			return false
		}
	}
	return true
}

// Run copies the block whose first element is at src to that at dst. The two
// must share no element.
func (m *Mover) Run(dst, src raw.Pointer) {
	for i := range m.passes {
		p := &m.passes[i]
		p.run(p.outer, dst.Add(p.dst), src.Add(p.src))
	}
}

// Copy is Prepare and then Run.
func (m *Mover) Copy(size int, dst, src raw.Pointer, axes ...Axis) {
	m.Prepare(size, axes)
	m.Run(dst, src)
}

func (p *pass) run(outer []Axis, dst, src raw.Pointer) {
	b := &p.block
	a := unit
	if len(outer) > 0 {
		a = outer[0]
	}
	for i := range a.Len {
		if len(outer) > 1 {
			p.run(outer[1:], dst.Add(i*a.Dst), src.Add(i*a.Src))
			continue
		}
		b.Ptr[0], b.Ptr[1] = dst.Add(i*a.Dst), src.Add(i*a.Src)
		p.kernel(b)
	}
	// A mover outlives the arrays that it copied, and must not keep them alive.
	b.Ptr[0], b.Ptr[1] = raw.Pointer{}, raw.Pointer{}
}

// simplify makes the destination run forward and in order, merges axes, and
// takes a run that is dense on both sides as one element.
func (m *Mover) simplify() {
	axes := m.axes[:0]
	m.size, m.dst, m.src = m.givenSize, 0, 0
	for _, a := range m.given {
		if a.Len == 1 {
			continue
		}
		if a.Dst < 0 {
			m.turnRound(&a)
		}
		axes = append(axes, a)
		for i := len(axes) - 1; i > 0 && axes[i-1].Dst < a.Dst; i-- {
			axes[i-1], axes[i] = a, axes[i-1]
		}
	}
	kept := 0
	for _, a := range axes {
		if kept > 0 && axes[kept-1].Dst == a.Len*a.Dst && axes[kept-1].Src == a.Len*a.Src {
			kept--
			a.Len *= axes[kept].Len
		}
		axes[kept] = a
		kept++
	}
	if kept > 0 && axes[kept-1].Dst == m.size && axes[kept-1].Src == m.size {
		kept--
		m.size *= axes[kept].Len
	}
	m.axes = axes[:kept]
}

// addPass adds a kernel whose columns and rows are two of axes, either of which
// may be -1 for none. Its start is dst and src bytes past that of the axes.
func (m *Mover) addPass(kernel raw.Kernel, axes []Axis, cols, rows, dst, src int) *pass {
	first := len(m.outer)
	for i, a := range axes {
		if i != cols && i != rows {
			m.outer = append(m.outer, a)
		}
	}
	c, r := axisAt(axes, cols), axisAt(axes, rows)
	m.passes = append(m.passes, pass{kernel: kernel, dst: m.dst + dst, src: m.src + src, outer: m.outer[first:]})
	p := &m.passes[len(m.passes)-1]
	b := &p.block
	b.Cols, b.Aux[0], b.Aux[1], b.Aux[2] = c.Len, c.Dst, c.Src, m.size
	b.Rows, b.Step[0], b.Step[1] = r.Len, r.Dst, r.Src
	return p
}

func axisAt(axes []Axis, i int) Axis {
	if i < 0 {
		return unit
	}
	return axes[i]
}

// bestLoop returns the axis, other than taken, that a kernel should loop over:
// the innermost that is long enough to repay a call, or else the longest.
func bestLoop(axes []Axis, taken int) int {
	const longEnough = 8
	best := -1
	for i := len(axes) - 1; i >= 0; i-- {
		if i != taken && (best < 0 || axes[best].Len < longEnough && axes[i].Len > axes[best].Len) {
			best = i
		}
	}
	return best
}

// runForwardInSource turns an axis round if it runs backward there.
func (m *Mover) runForwardInSource(axis int) {
	if a := &m.axes[axis]; a.Src < 0 {
		m.turnRound(a)
	}
}

func (m *Mover) turnRound(a *Axis) {
	m.dst, m.src = m.dst+(a.Len-1)*a.Dst, m.src+(a.Len-1)*a.Src
	a.Dst, a.Src = -a.Dst, -a.Src
}

// sourceUnit returns the axis along which the source is dense, or -1.
func (m *Mover) sourceUnit() int {
	for i, a := range m.axes {
		if strided.Abs(a.Src) == m.size {
			return i
		}
	}
	return -1
}
