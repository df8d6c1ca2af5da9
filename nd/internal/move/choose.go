package move

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// worthPlanning is the least number of elements for which looking for a better
// kernel than plain rows saves time.
const worthPlanning = 64

// planRows copies element by element, which suits any strides.
func (m *Mover) planRows(axes []Axis, dst, src int) {
	cols := bestLoop(axes, -1)
	kernel := loops.CopyElements(m.size)
	if a := axisAt(axes, cols); a.Dst == m.size && a.Len*m.size >= loops.GatherBytes && loops.Gather(m.size) != nil {
		kernel = loops.Gather(m.size)
	}
	b := &m.addPass(kernel, axes, cols, bestLoop(axes, cols), dst, src).block
	b.Aux[3] = readAhead(b)
}

// planFill serves rows that repeat one element.
func (m *Mover) planFill() bool {
	last := len(m.axes) - 1
	inner := axisAt(m.axes, last)
	if inner.Src != 0 || inner.Dst != m.size || inner.Len*m.size < min(loops.ShuffleBytes(), 2*loops.LaneBytes) {
		return false
	}
	kernel := loops.Fill(m.size)
	if kernel != nil {
		m.addPass(kernel, m.axes, last, bestLoop(m.axes, last), 0, 0)
	}
	return kernel != nil
}

// planRearranging picks a kernel that moves many elements in one register.
func (m *Mover) planRearranging() bool {
	count := 1
	for _, a := range m.axes {
		count *= a.Len
	}
	if count < worthPlanning {
		return false
	}
	if m.planListed() || m.planTranspose(loops.WideTranspose(m.size)) {
		return true
	}
	// The gain of a shuffle is the elements that it moves for each load or store.
	gain := m.pattern.find(m.axes, m.size)
	if gain < loops.LaneBytes/m.size && m.planTranspose(loops.NarrowTranspose(m.size)) {
		return true
	}
	if gain < 1 {
		return m.planShuffleInGroups()
	}
	m.planShuffle()
	return true
}

// planShuffleInGroups interleaves more rows than a shuffle has windows, some at
// a time. The last group may write a few of the one before again.
func (m *Mover) planShuffleInGroups() bool {
	const group = loops.MaxWindows
	last := len(m.axes) - 1
	whole := m.axes[last]
	if !loops.ShuffleIsExact() || whole.Len <= group {
		return false
	}
	m.axes[last].Len = group
	// Each group passes over the destination, so it must gain well. That takes more than this axis.
	if gain := m.pattern.find(m.axes, m.size); gain < 2 {
		m.axes[last] = whole
		return false
	}
	dst, src, along := m.dst, m.src, m.axes[m.pattern.axis]
	for from := 0; from < whole.Len; from += group {
		first := min(from, whole.Len-group)
		m.dst, m.src = dst+first*whole.Dst, src+first*whole.Src
		m.planShuffle()
		m.axes[m.pattern.axis] = along // which that has overwritten
	}
	return true
}

// planTranspose serves blocks in which the destination is dense along one axis
// and the source along another.
func (m *Mover) planTranspose(t loops.Transpose) bool {
	cols, rows := len(m.axes)-1, m.sourceUnit()
	if t.Kernel == nil || rows < 0 || rows == cols || m.axes[cols].Dst != m.size ||
		m.axes[cols].Len < t.Cols || m.axes[rows].Len < t.Rows {
		return false
	}
	m.runForwardInSource(rows)
	// Crowded rows are written only a few at a time, or they would push each other out of the cache.
	band := m.axes[rows].Len
	if crowding(m.axes[rows].Dst) >= max(crowding(m.axes[cols].Src), Crowded) {
		band = mem.CacheLine / m.size
	}
	b := &m.addPass(t.Kernel, m.axes, cols, rows, 0, 0).block
	b.Aux[raw.Ahead], b.Aux[3] = raw.Lead*loops.OneIf(b.Aux[1] == b.Rows*m.size), band
	return true
}

// Crowded is the bytes whose multiples, as the step between rows, put them in too few sets of the cache.
const Crowded = 1 << 10

// crowding returns the power of two in a step. The larger that is, up to a page,
// the fewer sets of the cache its rows fall in.
func crowding(step int) int {
	const page = 4 << 10
	step |= page
	return step & -step
}

// readAhead returns the bytes from a place in the source to one that is read a
// little later: further along a long row, or some rows on.
func readAhead(b *raw.Block) int {
	step := max(strided.Abs(b.Aux[1]), 1)
	if b.Rows == 1 || b.Cols*step >= 4*raw.Lead {
		return raw.Lead / step * b.Aux[1]
	}
	return strided.CeilDiv(raw.Lead, b.Cols*step) * b.Step[1]
}

// planShuffle repeats the pattern along its axis, and then deals with the
// indices that are left over.
func (m *Mover) planShuffle() {
	p := &m.pattern
	axes := m.axes[:p.axis+1]
	along := axes[p.axis]
	repeats := p.repeats(along)
	start := p.build(m.size, along.Src < 0)
	add := func(first, repeats int) {
		axes[p.axis] = Axis{repeats, p.count * along.Dst, p.count * along.Src}
		pass := m.addPass(loops.Shuffle(p.windowCount), axes, p.axis, bestLoop(axes, p.axis), first*along.Dst, start+first*along.Src)
		pass.block.Ptr[2], pass.block.Aux[3] = p.table(), readAhead(&pass.block)
	}
	add(0, repeats)
	switch done := repeats * p.count; {
	case done == along.Len:
	case p.isExact(): // one more, which writes some elements again
		add(along.Len-p.count, 1)
	default:
		axes[p.axis] = Axis{along.Len - done, along.Dst, along.Src}
		m.planRows(m.axes, done*along.Dst, done*along.Src)
	}
}
