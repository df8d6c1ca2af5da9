package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// A Reducer says how to make one value of a lane. Each tile gives a state for
// each of its lanes, the states of a lane are merged pairwise, and the last is
// finished. A state is up to three values, each kept in a plane of its own.
type Reducer struct {
	Inputs    [2]int  // the program's slots that are folded; the second may be 0 for none
	InputSize int     // bytes in an element of the first
	Passes    [2]Pass // the second may have no kernels
	Sizes     [3]int  // bytes in the values of each plane, or 0 for none
	// Merge is elementwise on the states at Ptr[1] and, later in the lane,
	// Ptr[2]. Aux[0] is the bytes between planes, and Ptr[3] a raw.Counts.
	Merge raw.Kernel
	// Finish turns plane 0 into the results, in place, so no step may widen. Its
	// first count is the lane's length less Correction.
	Finish     [3]raw.Kernel
	Correction int
	// Ordered says that positions matter. There must then be one folded axis.
	Ordered bool
	// InOrder says that only neighbours may be combined. Every other factor of
	// 10, 0.1, 10, 0.1 and so on would overflow, where no run of them does.
	InOrder bool
}

// A Pass is a fold that writes a plane. It gets planes 1 and 2 after its inputs, to read or to write too.
type Pass struct {
	Across, Down raw.Kernel
	Plane        int
}

// planes returns how many a state has.
func (r *Reducer) planes() int { return 1 + min(r.Sizes[1], 1) + min(r.Sizes[2], 1) }

// size returns the bytes in the widest value of a state.
func (r *Reducer) size() int { return max(r.Sizes[0], r.Sizes[1], r.Sizes[2]) }

// fitsResults reports whether results of that size can be their own states.
func (r *Reducer) fitsResults(size int) bool { return r.Sizes == [3]int{size} }

// A state is those of some lanes.
type state struct {
	first   raw.Pointer
	covered int // elements of each lane
}

// fold makes the states at first from the inputs that b already holds.
func (r *Reducer) fold(b *raw.Block, across bool, first raw.Pointer, planeBytes int) {
	planes, param := r.planes(), 2
	if r.Inputs[1] != 0 {
		param++
	}
	for plane := 1; param < len(b.Ptr); plane, param = plane+1, param+1 {
		if b.Ptr[param] = (raw.Pointer{}); plane < planes {
			b.Ptr[param] = first.Add(plane * planeBytes)
		}
	}
	for i := 0; i < len(r.Passes) && r.Passes[i].Across != nil; i++ {
		pass := &r.Passes[i]
		if b.Ptr[0] = first.Add(pass.Plane * planeBytes); across {
			pass.Across.Run(b)
		} else {
			pass.Down.Run(b)
		}
	}
}

// finish turns the states of count lanes into results.
func (r *Reducer) finish(b *raw.Block, counts *raw.Counts, s state, count, planeBytes int) {
	if r.Finish[0] == nil {
		return
	}
	counts.Set(max(s.covered-r.Correction, 0), 0)
	b.Ptr = [...]raw.Pointer{s.first, s.first, {}, raw.To(counts)}
	b.Rows, b.Cols, b.Aux[0] = 1, count, planeBytes
	for i := 0; i < len(r.Finish) && r.Finish[i] != nil; i++ {
		r.Finish[i].Run(b)
	}
}
