package x86

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ndarray/ndarray/gen/vec"
)

// An x86 instruction can add two registers for its address, and read its last input
// from memory. That saves an instruction, and on AMD a widening one runs at twice the rate.

// lowerAll lowers code, and leaves such sums and loads to the instructions that use them.
func (e *emitter) lowerAll(code []vec.Instr) {
	mentions := map[int]int{}
	for _, in := range code {
		mentions[in.Out.ID]++
		for _, r := range in.In {
			mentions[r.ID]++
		}
	}
	sources := map[int][]vec.Reg{} // of the sums that were left
	for i, in := range code {
		needs := in.In
		if len(needs) > 0 {
			needs = append(slices.Clone(needs), sources[needs[0].ID]...)
		}
		user, found := onlyUser(in, needs, code[i+1:])
		switch found = found && mentions[in.Out.ID] == 2; {
		case found && isSum(in) && takesAddress(user, in.Out):
			e.postponed[in.Out.ID], sources[in.Out.ID] = operand.Mem{Base: e.reg(in.In[0]), Index: e.reg(in.In[1]), Scale: 1}, in.In
		case found && in.Op == vec.OpLoad && e.takesMemory(user, in.Out):
			e.postponed[in.Out.ID] = e.address(in)
		default:
			e.lower(in)
		}
	}
}

// onlyUser returns the next instruction that reads the result of in, if in could wait until then.
func onlyUser(in vec.Instr, needs []vec.Reg, later []vec.Instr) (user vec.Instr, found bool) {
	among := func(regs []vec.Reg, r vec.Reg) bool {
		return slices.ContainsFunc(regs, func(other vec.Reg) bool { return other.ID == r.ID })
	}
	for _, next := range later {
		if among(next.In, in.Out) {
			return next, true
		}
		writesMemory := next.Op == vec.OpStore || next.Op == vec.OpStoreIf || next.Op == vec.OpStream
		if next.Op == vec.OpLabel || next.Op == vec.OpJump || writesMemory && in.Op == vec.OpLoad || among(needs, next.Out) {
			break
		}
		for k, r := range next.In {
			if next.Spent[k] && next.Out.Class == vec.Scalar && among(needs, r) { // it may be overwritten
				return user, false
			}
		}
	}
	return user, false
}

func isSum(in vec.Instr) bool {
	return in.Op == vec.OpAdd && in.Out.Class == vec.Scalar && len(in.In) == 2
}

func takesAddress(in vec.Instr, r vec.Reg) bool {
	accesses := []vec.Op{vec.OpLoad, vec.OpLoadIf, vec.OpStore, vec.OpStoreIf, vec.OpInsert, vec.OpPrefetch}
	return in.In[0].ID == r.ID && slices.Contains(accesses, in.Op)
}

// takesMemory reports whether in can read just the bytes of r from memory.
func (e *emitter) takesMemory(in vec.Instr, r vec.Reg) bool {
	last := in.In[len(in.In)-1]
	if last.ID != r.ID || last.Bytes() != r.Bytes() || in.Out.Class != vec.Vector || in.Out.Bytes() < 16 {
		return false
	}
	if in.Op == vec.OpConvert {
		return in.Out.Type.Size >= last.Type.Size
	}
	return slices.Contains([]vec.Op{vec.OpAdd, vec.OpSub, vec.OpMul, vec.OpDiv, vec.OpMin, vec.OpMax, vec.OpAnd, vec.OpOr, vec.OpXor}, in.Op)
}

// source returns r as an input that may lie in memory.
func (e *emitter) source(r vec.Reg) operand.Op {
	if from, inMemory := e.postponed[r.ID]; inMemory {
		return from
	}
	return e.reg(r)
}

func (e *emitter) address(in vec.Instr) operand.Mem {
	at, summed := e.postponed[in.In[0].ID]
	if at.Disp = in.Imm; !summed {
		at.Base = e.reg(in.In[0])
	}
	return at
}
