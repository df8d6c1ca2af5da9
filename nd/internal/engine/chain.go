package engine

import (
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A Link is a raw.Link whose operand is a slot. Slots below 0 are spills: values
// that their own chain has done with before it moves on to other columns.
type Link struct{ Code, Slot int }

// findSplatting notes which inputs only chains read. Those need no packing where
// they repeat along a row.
func (j *job) findSplatting() {
	for k := 1; k < len(j.operands); k++ {
		j.operands[k].maySplat = true
	}
	for _, step := range j.program.Steps {
		for _, k := range step.Slots[1:] {
			if k < len(j.operands) {
				j.operands[k].maySplat = false
			}
		}
	}
}

// setUpLinks fills in what stays the same from tile to tile.
func (w *worker) setUpLinks() {
	w.links = mem.Resize(w.links, len(w.program.Links))
	w.spills = mem.Reserve(w.spills, w.program.Spills*raw.ChainBytes)
	for i, l := range w.program.Links {
		switch {
		case l.Slot < 0:
			w.links[i] = raw.Link{Code: l.Code, First: raw.Start(w.spills[^l.Slot*raw.ChainBytes:])}
		case l.Code == raw.LinkEnd: // which prefetches the destination
			fetched := len(w.program.Steps) == 1 && w.program.Temps == 0 && w.operands[0].direct && !w.stream && !w.streamsItself
			w.links[i] = raw.Link{Code: l.Code, Mask: -1, Ahead: raw.Lead * loops.OneIf(fetched && w.size*w.widest >= mem.ColdFrom)}
		case l.Slot < len(w.operands) && w.operands[l.Slot].splats:
			w.links[i] = raw.Link{Code: l.Code | raw.LinkSplat}
		default:
			w.links[i] = raw.Link{Code: l.Code, Mask: -1, Ahead: w.ahead(l.Slot)}
		}
	}
}

// aimLinks points the links at their slots.
func (w *worker) aimLinks() {
	for i, l := range w.program.Links {
		if l.Slot >= 0 {
			w.links[i].First, w.links[i].Step = w.slots[l.Slot].first, w.slots[l.Slot].step
		}
	}
}
