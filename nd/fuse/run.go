package fuse

import (
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A run is the memory of one evaluation.
type run struct {
	early  [][]engine.Operand // the destination and inputs of each early step
	inputs []engine.Operand
	kept   engine.Kept
	lasts  bool // for later evaluations to use again
}

// start does the early steps, and returns the run that holds their values.
func (f *formula) start() (r *run) {
	// Many formulas are evaluated only once, and keeping a run would cost more than that.
	if f.started.Load() {
		r = f.runs.Get()
		r.lasts = true
	} else {
		r = new(run)
		f.started.Store(true)
	}
	if r.inputs == nil {
		r.allocate(f)
	}
	for i, operands := range r.early {
		engine.Apply(f.early[i].kernel, f.early[i].cost, operands)
	}
	return r
}

func (f *formula) finish(r *run) {
	if r.lasts {
		f.runs.Put(r)
	}
}

// allocate finds memory for the early steps, and shares it where their values
// are not needed at the same time.
func (r *run) allocate(f *formula) {
	uses, values, free := map[*node]int{}, map[*node][]byte{}, map[int][][]byte{}
	for _, n := range f.early {
		for _, in := range n.inputs {
			uses[in]++
		}
	}
	for _, in := range f.inputs {
		uses[in]++
	}
	operand := func(n *node) engine.Operand {
		if n.kernel != nil {
			return engine.Bytes(values[n], &n.extent, n.t.Size())
		}
		if n.isConstant {
			return engine.Unchanging(n.data)
		}
		return engine.Bytes(n.data, &n.extent, n.t.Size())
	}
	for _, n := range f.early {
		bytes := max(n.extent.Size()*n.t.Size(), 8)
		if last := len(free[bytes]) - 1; last >= 0 {
			values[n], free[bytes] = free[bytes][last], free[bytes][:last]
		} else {
			values[n] = mem.Bytes(mem.Raw[uint64](strided.CeilDiv(bytes, 8)))[:bytes]
		}
		operands := []engine.Operand{operand(n)}
		for _, in := range n.inputs {
			operands = append(operands, operand(in))
			if uses[in]--; uses[in] == 0 && in.kernel != nil {
				free[len(values[in])] = append(free[len(values[in])], values[in])
			}
		}
		r.early = append(r.early, operands)
	}
	r.inputs = make([]engine.Operand, 0, len(f.inputs))
	for _, in := range f.inputs {
		r.inputs = append(r.inputs, operand(in))
	}
}
