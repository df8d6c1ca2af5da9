package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// A Program is a list of elementwise kernels, run on one tile after another so
// that its temporaries stay in first-level cache.
//
// Its values live in slots: 0 is the destination, the inputs follow, and then
// the temporaries. Only the last step may write slot 0.
type Program struct {
	Steps    []Step
	Links    []Link // of the steps that are chains
	Spills   int
	Temps    int
	TempSize int // bytes in the widest element of a temporary
	Cost     int // for each element, beyond its memory traffic; see parallel.Grain
}

// A Step is a kernel, and the slots of its destination and inputs. A chain has
// its inputs in links.
type Step struct {
	Kernel raw.Kernel
	Slots  [raw.MaxOperands]int
	Chain  int // its first link, counted from 1, or 0 if it is no chain
}
