package move

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// planPlanes serves blocks that are a few dense planes on one side, and their
// elements in turn on the other. A plane that is repeated counts as several.
func (m *Mover) planPlanes() bool {
	last := len(m.axes) - 1
	if last < 1 || m.axes[last].Dst != m.size {
		return false
	}
	inner, next := m.axes[last], m.axes[last-1]
	suitsFill := inner.Src == 0 && m.fillsVector(last)
	if next.Src == m.size && next.Dst == inner.Len*m.size && m.fillsVector(last-1) && !suitsFill {
		if kernel := loops.Interleave(inner.Len, m.size); kernel != nil {
			m.addPlanes(kernel, last-1, last, inner.Src)
			return true
		}
	}
	planes := m.sourceUnit()
	if planes < 0 || inner.Src != m.axes[planes].Len*m.size || !m.fillsVector(last) {
		return false
	}
	kernel := loops.Deinterleave(m.axes[planes].Len, m.size)
	if kernel != nil {
		m.runForwardInSource(planes)
		m.addPlanes(kernel, last, planes, m.axes[planes].Dst)
	}
	return kernel != nil
}

func (m *Mover) fillsVector(axis int) bool { return m.axes[axis].Len*m.size >= loops.VectorBytes() }

func (m *Mover) addPlanes(kernel raw.Kernel, cols, planes, apart int) {
	axes := slices.Delete(m.axes, planes, planes+1) // the kernel walks it
	cols -= loops.OneIf(cols > planes)
	b := &m.addPass(kernel, axes, cols, bestLoop(axes, cols), 0, 0).block
	b.Aux[raw.Ahead], b.Aux[3] = raw.Lead, apart
}
