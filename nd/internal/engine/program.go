package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// A Program is a chain of elementwise kernels, run on one tile after another so
// that its temporaries stay in first-level cache.
//
// Its values live in slots: 0 is the destination, the inputs follow, and then
// the temporaries. Only the last step may write slot 0.
type Program struct {
	Steps    []Step
	Temps    int
	TempSize int // bytes in the widest element of a temporary
	Cost     int // for each element, beyond its memory traffic; see parallel.Grain
}

// A Step is a kernel, and the slots of its destination and inputs.
type Step struct {
	Kernel raw.Kernel
	Slots  [raw.MaxOperands]int
}
