package engine

import (
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Sharing says how a destination and an input lie in memory.
type Sharing int

// The kinds of sharing.
const (
	Apart   Sharing = iota // no byte in common
	InPlace                // the same elements at the same indices
	Tangled                // anything else, or not known
)

// Overlap returns how dst and src, neither of which is empty, lie in memory.
// Unlike the rest of the engine, it serves elements that hold pointers too.
func Overlap(dst, src *Operand) Sharing {
	if distance := dst.data.Address() - src.data.Address(); distance >= uintptr(src.storage) && -distance >= uintptr(dst.storage) {
		return Apart
	}
	dstFrom, dstTo := dst.addresses()
	srcFrom, srcTo := src.addresses()
	switch {
	case dstTo <= srcFrom || srcTo <= dstFrom:
		return Apart
	case dstFrom == srcFrom && dst.size == src.size && sameMapping(dst.layout, src.layout):
		return InPlace
	case interleaved(dst, src, int(srcFrom-dstFrom)):
		return Apart
	}
	return Tangled
}

func (o *Operand) addresses() (from, to uintptr) {
	low, high := o.layout.Extent()
	base := o.data.Address()
	return base + uintptr(low*o.size), base + uintptr((high+1)*o.size)
}

// sameMapping reports whether src, broadcast to dst, steps as dst does.
func sameMapping(dst, src *strided.Layout) bool {
	extra := dst.Rank() - src.Rank()
	if extra < 0 || dst.Size() != src.Size() {
		return false
	}
	dims, strides := dst.Dims()[extra:], dst.Strides()[extra:]
	for axis, n := range src.Dims() {
		if n != dims[axis] || n > 1 && src.Strides()[axis] != strides[axis] {
			return false
		}
	}
	return true
}

// interleaved reports whether a and b, which starts distance bytes after it,
// keep to different parts of some period: other columns of one matrix, or other
// channels of one image. The periods tried are a's strides.
func interleaved(a, b *Operand, distance int) bool {
	for axis, n := range a.layout.Dims() {
		period := strided.Abs(a.layout.Strides()[axis]) * a.size
		if n == 1 || period == 0 {
			continue
		}
		start := (distance%period + period) % period
		if a.reachWithin(period) <= start && b.reachWithin(period) <= period-start {
			return true
		}
	}
	return false
}

// reachWithin returns the bytes that o spans along the axes that do not step by
// whole periods.
func (o *Operand) reachWithin(period int) int {
	reach := o.size
	for axis, n := range o.layout.Dims() {
		if step := strided.Abs(o.layout.Strides()[axis]) * o.size; n > 1 && step%period != 0 {
			reach += (n - 1) * step
		}
	}
	return reach
}

// detour has compute write to new memory, and copies that to dst unless it faults.
func detour(dst *Operand, compute func(result *Operand) raw.Fault) raw.Fault {
	var layout strided.Layout
	result := dst.scratchLike(&layout)
	fault := compute(raw.Borrow(&result))
	if fault == raw.NoFault {
		Copy(dst, &result)
	}
	return fault
}

// worstSharing returns the most entangled that dst is with any input.
func worstSharing(dst *Operand, inputs []Operand) Sharing {
	worst := Apart
	for i := range inputs {
		worst = max(worst, Overlap(dst, &inputs[i]))
	}
	return worst
}
