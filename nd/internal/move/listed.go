package move

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A list is several axes that are dense as one on one side of a copy, and the
// offsets of their elements on the other.
type list struct {
	axes    []int // innermost first
	length  int
	offsets []int64
}

// planListed transposes axes that are too short for a register by taking several as one.
func (m *Mover) planListed() bool {
	const longEnough, longest = 128, 512 // bytes and elements of a list
	if len(m.axes) < 3 || loops.NarrowTranspose(m.size).Kernel == nil || m.hasAmpleBlocks() {
		return false
	}
	cols, rows := &m.lists[0], &m.lists[1]
	cols.axes, cols.length, rows.axes, rows.length = cols.axes[:0], 1, rows.axes[:0], 1
	isFree := func(axis int) bool { return !slices.Contains(cols.axes, axis) && !slices.Contains(rows.axes, axis) }
	grow := func(l *list, step func(Axis) int) bool {
		axis := slices.IndexFunc(m.axes, func(a Axis) bool { return step(a) == l.length*m.size })
		if axis < 0 || !isFree(axis) || l.length*m.size >= longEnough || l.length*m.axes[axis].Len > longest {
			return false
		}
		l.axes, l.length = append(l.axes, axis), l.length*m.axes[axis].Len
		return true
	}
	// The shorter has the first choice, since both may want the same axis.
	for cols.length <= rows.length && grow(cols, dstStep) || grow(rows, srcStep) || grow(cols, dstStep) {
	}
	t := loops.ListedTranspose(m.size, cols.length*m.size >= loops.VectorBytes())
	if len(cols.axes)+len(rows.axes) < 3 || cols.length < t.Cols || rows.length < t.Rows {
		return false
	}
	cols.tabulate(m.axes, srcStep)
	rows.tabulate(m.axes, dstStep)
	outer := m.axes[:0]
	for axis, a := range m.axes {
		if isFree(axis) {
			outer = append(outer, a)
		}
	}
	b := &m.addPass(t.Kernel, outer, -1, -1, 0, 0).block
	b.Cols, b.Rows, b.Ptr[2], b.Ptr[3] = cols.length, rows.length, raw.Start(cols.offsets), raw.Start(rows.offsets)
	return true
}

// hasAmpleBlocks reports whether two axes alone repay a call of the plain transpose, which reads no lists.
func (m *Mover) hasAmpleBlocks() bool {
	const ampleBytes = 1 << 10
	t, cols, rows := loops.WideTranspose(m.size), m.axes[len(m.axes)-1].Len, axisAt(m.axes, m.sourceUnit()).Len
	return cols >= t.Cols && rows >= t.Rows && cols*rows*m.size >= ampleBytes
}

func dstStep(a Axis) int { return a.Dst }
func srcStep(a Axis) int { return a.Src }

func (l *list) tabulate(axes []Axis, step func(Axis) int) {
	l.offsets = append(l.offsets[:0], 0)
	for _, axis := range l.axes {
		inner, bytes := len(l.offsets), int64(step(axes[axis]))
		for i := range inner * (axes[axis].Len - 1) {
			l.offsets = append(l.offsets, l.offsets[i]+bytes)
		}
	}
}
