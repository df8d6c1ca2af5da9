package fuse

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// longestChain bounds the time of one call of assembly, in steps.
const longestChain = 24

// A scheduler writes the steps of a formula as a program. A run of cheap ones
// becomes one chain, whose values stay in registers.
type scheduler struct {
	*engine.Program
	inputs  int
	slots   map[*node]int // of the inputs, and the stored values that are still needed; see engine.Link
	lastUse map[*node]int // the number of a step
	// A slot is free once read for the last time, and then takes the next value
	// of its type, which may be that of the same step.
	freeTemps  map[dtype.DType][]int
	freeSpills []int
}

// schedule writes steps to p, given the slots of their inputs, and returns that of the last.
func schedule(p *engine.Program, steps []*node, slots map[*node]int, inputs int, end ending) int {
	s := scheduler{Program: p, inputs: inputs, slots: slots, lastUse: map[*node]int{}, freeTemps: map[dtype.DType][]int{}}
	p.Links = make([]engine.Link, 0, 2*len(steps)+1)
	for i, n := range steps {
		for _, in := range n.inputs {
			s.lastUse[in] = i
		}
		p.Cost += n.cost
	}
	for from := 0; from < len(steps); {
		var step engine.Step
		to := from + chainLength(steps[from:])
		if to > from {
			step = s.chain(steps, from, to)
		} else {
			step, to = s.call(steps[from], from), from+1
		}
		if last := steps[to-1]; to < len(steps) || end == folded {
			slots[last] = s.temp(last.t)
			step.Slots[0] = slots[last]
		}
		p.Steps, from = append(p.Steps, step), to
	}
	return slots[steps[len(steps)-1]]
}

func chainLength(steps []*node) (n int) {
	for n < min(len(steps), longestChain) && steps[n].link != 0 && steps[n].t == steps[0].t && loops.Chain.For(steps[n].t) != nil {
		n++
	}
	return n
}

// call returns the step that runs the ith node's own kernel.
func (s *scheduler) call(n *node, i int) engine.Step {
	step := engine.Step{Kernel: n.kernel}
	for k, in := range n.inputs {
		step.Slots[1+k] = s.slots[in]
	}
	s.release(n, i)
	return step
}

// chain returns the step that runs a range of nodes as links.
func (s *scheduler) chain(steps []*node, from, to int) engine.Step {
	step := engine.Step{Kernel: loops.Chain.For(steps[from].t), Chain: 1 + len(s.Links)}
	add := func(code int, operand *node) {
		s.Links = append(s.Links, engine.Link{Code: code, Slot: s.slots[operand]})
	}
	var held *node // in the accumulator
	for i := from; i < to; i++ {
		n := steps[i]
		first, second, code := n.inputs[0], (*node)(nil), n.link
		if len(n.inputs) > 1 {
			if second = n.inputs[1]; second == held {
				first, second, code = second, first, code|raw.LinkSwapped
			}
		}
		if held != nil && (first != held || second == held || s.lastUse[held] > i) {
			s.slots[held] = s.keep(held, s.lastUse[held] < to)
			add(raw.LinkStore, held)
		}
		if first != held {
			add(raw.LinkLoad, first)
		}
		add(code, second)
		s.release(n, i)
		held = n
	}
	add(raw.LinkEnd, nil)
	return step
}

// keep returns a slot for a value that is still needed, by its own chain alone or by a later step.
func (s *scheduler) keep(n *node, withinChain bool) int {
	if !withinChain {
		return s.temp(n.t)
	}
	if last := len(s.freeSpills) - 1; last >= 0 {
		slot := s.freeSpills[last]
		s.freeSpills = s.freeSpills[:last]
		return slot
	}
	s.Spills++
	return -s.Spills
}

func (s *scheduler) temp(t dtype.DType) int {
	if free := s.freeTemps[t]; len(free) > 0 {
		s.freeTemps[t] = free[:len(free)-1]
		return free[len(free)-1]
	}
	s.Temps, s.TempSize = s.Temps+1, max(s.TempSize, t.Size())
	return s.inputs + s.Temps
}

// release frees the slots that the ith node is the last to read.
func (s *scheduler) release(n *node, i int) {
	for _, in := range n.inputs {
		if s.lastUse[in] != i {
			continue
		}
		if slot := s.slots[in]; slot < 0 {
			s.freeSpills = append(s.freeSpills, slot)
		} else if slot > s.inputs {
			s.freeTemps[in.t] = append(s.freeTemps[in.t], slot)
		}
		delete(s.slots, in)
	}
}
