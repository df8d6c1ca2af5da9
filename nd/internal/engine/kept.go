package engine

import (
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Kept is the plan of a small Map, for a caller who runs one program on the
// same inputs again and again. It serves one goroutine at a time.
type Kept struct {
	job    *job
	dst    raw.Pointer
	layout strided.Layout
}

// Map is the function of that name.
func (k *Kept) Map(dst *Operand, inputs []Operand, p *Program) {
	if k.job == nil || k.dst != dst.data || k.layout != *dst.layout {
		sharing := worstSharing(dst, inputs)
		if k.job != nil {
			k.job.release()
			k.job = nil
		}
		if sharing == Tangled || dst.layout.Size() > smallCost/(2*dst.size+p.Cost) {
			Map(dst, inputs, p)
			return
		}
		k.job, _ = newMapJob(dst, inputs, p, sharing)
		k.dst, k.layout = dst.data, *dst.layout
		k.job.tileForMap(1)
		k.job.runTiles((*mapTask)(k.job), 1)
		return
	}
	// Packed constants are still good, and nothing else is.
	w := k.job.workers[0]
	for i := range inputs {
		if w.ready && !inputs[i].isConstant() {
			w.slots[1+i].held = 0
		}
	}
	(*mapTask)(k.job).Do(0, 0)
}
