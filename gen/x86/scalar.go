package x86

import (
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ndarray/ndarray/gen/vec"
)

// second returns the second operand of a scalar instruction.
func (e *emitter) second(in vec.Instr) operand.Op {
	if len(in.In) > 1 {
		return e.reg(in.In[1])
	}
	return operand.I32(in.Imm)
}

func (e *emitter) control(in vec.Instr) bool {
	switch in.Op {
	case vec.OpLabel:
		e.fn.AddLabel(ir.Label(in.Label))
	case vec.OpJump:
		jump := &ir.Instruction{Opcode: "JMP", Operands: []operand.Op{operand.LabelRef(in.Label)}, IsBranch: true}
		if len(in.In) > 0 {
			e.read("CMPQ", e.reg(in.In[0]), e.second(in))
			jump.Opcode, jump.IsConditional = [...]string{"JEQ", "JNE", "JLT", "JLE", "JGT", "JGE"}[in.Cond], true
		}
		e.fn.AddInstruction(jump)
	case vec.OpFence:
		e.read("SFENCE")
	default:
		return false
	}
	return true
}

var scalarMnemonics = map[vec.Op]string{
	vec.OpAdd: "ADDQ", vec.OpSub: "SUBQ", vec.OpMul: "IMULQ", vec.OpAnd: "ANDQ", vec.OpShl: "SHLQ", vec.OpShr: "SARQ",
}

func (e *emitter) scalar(in vec.Instr) bool {
	if in.Out.Class != vec.Scalar {
		return false
	}
	switch in.Op {
	case vec.OpArgument:
		return e.set("MOVQ", operand.NewParamAddr("b", 0), e.reg(in.Out))
	case vec.OpStack:
		return e.set("LEAQ", operand.NewStackAddr(0), e.reg(in.Out))
	case vec.OpConst:
		return e.set("MOVQ", operand.I64(in.Imm), e.reg(in.Out))
	case vec.OpPopCount:
		return e.set("POPCNTQ", e.reg(in.In[0]), e.reg(in.Out))
	case vec.OpAdd:
		if in.Out.ID != in.In[0].ID {
			sum := e.address(in)
			if len(in.In) > 1 {
				sum.Index, sum.Scale = e.reg(in.In[1]), 1
			}
			return e.set("LEAQ", sum, e.reg(in.Out))
		}
	}
	mnemonic := scalarMnemonics[in.Op]
	return mnemonic != "" && e.overwriting(in, 0, func(target reg.Register) { e.update(mnemonic, e.second(in), target) })
}
