package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ndarray/ndarray/gen/vec"
)

// simple emits an instruction on all of in's inputs, which Go's assembler takes
// in reverse order, after any immediate.
func (e *emitter) simple(mnemonic string, in vec.Instr, immediate ...operand.Op) bool {
	operands := immediate
	for i := len(in.In) - 1; i >= 0; i-- {
		operands = append(operands, e.source(in.In[i]))
	}
	return e.set(mnemonic, append(operands, e.reg(in.Out))...)
}

func (e *emitter) arithmetic(in vec.Instr) bool {
	switch in.Op {
	case vec.OpAnd, vec.OpOr, vec.OpXor:
		return e.simple(map[vec.Op]string{vec.OpAnd: "VPAND", vec.OpOr: "VPOR", vec.OpXor: "VPXOR"}[in.Op]+pick(e.evex, "D", ""), in)
	case vec.OpOrAnd, vec.OpXorAnd:
		const a, b, c = 0xf0, 0xcc, 0xaa // as truth tables
		table := pick[operand.U8](in.Op == vec.OpOrAnd, a|b&c, a^b&c)
		return e.evex && e.overwriting(in, 0, func(a reg.Register) { e.update("VPTERNLOGD", table, e.reg(in.In[2]), e.reg(in.In[1]), a) })
	case vec.OpAndNot:
		return e.set("VANDNPS", e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.Out))
	case vec.OpNot:
		ones := e.temp(in.Out)
		e.constant("\xff\xff\xff\xff", ones)
		return e.set("VXORPS", e.reg(ones), e.reg(in.In[0]), e.reg(in.Out))
	}
	if in.Out.Type.Is(vec.Float) {
		return e.float(in)
	}
	return e.integer(in)
}

var floatMnemonics = map[vec.Op]string{
	vec.OpAdd: "VADD", vec.OpSub: "VSUB", vec.OpMul: "VMUL", vec.OpDiv: "VDIV", vec.OpSqrt: "VSQRT", vec.OpMin: "VMIN", vec.OpMax: "VMAX",
}

func (e *emitter) float(in vec.Instr) bool {
	p := precision(in.Out.Type.Size)
	switch in.Op {
	case vec.OpRound:
		const quietly = 8
		return e.simple(pick(e.evex, "VRNDSCALE", "VROUND")+p, in, operand.U8(in.Imm|quietly))
	case vec.OpScale:
		return e.evex && e.simple("VSCALEF"+p, in)
	case vec.OpExponent:
		return e.evex && e.simple("VGETEXP"+p, in)
	case vec.OpMantissa:
		const aroundOne, refuseNegative = 3, 3 << 2
		return e.evex && e.simple("VGETMANT"+p, in, operand.U8(aroundOne|refuseNegative))
	case vec.OpMulAdd, vec.OpMulSub:
		name := pick(in.Op == vec.OpMulAdd, "VFMADD", "VFNMADD")
		a, b, c := e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.In[2])
		switch {
		case in.Spent[2]:
			return e.overwriting(in, 2, func(c reg.Register) { e.update(name+"231"+p, a, b, c) })
		case in.Spent[1]:
			return e.overwriting(in, 1, func(b reg.Register) { e.update(name+"213"+p, c, a, b) })
		}
		return e.overwriting(in, 0, func(a reg.Register) { e.update(name+"213"+p, c, b, a) })
	}
	return floatMnemonics[in.Op] != "" && e.simple(floatMnemonics[in.Op]+p, in)
}

func (e *emitter) integer(in vec.Instr) bool {
	t := in.Out.Type
	l, signed := letter(t.Size), t.Is(vec.Signed)
	exists := e.evex || t.Size < 8
	switch in.Op {
	case vec.OpAdd:
		return e.simple("VPADD"+l, in)
	case vec.OpSub:
		return e.simple("VPSUB"+l, in)
	case vec.OpMul:
		return exists && t.Size > 1 && e.simple("VPMULL"+l, in)
	case vec.OpMulHalves:
		return e.simple("VPMULUDQ", in)
	case vec.OpMin:
		return exists && e.simple(pick(signed, "VPMINS", "VPMINU")+l, in)
	case vec.OpMax:
		return exists && e.simple(pick(signed, "VPMAXS", "VPMAXU")+l, in)
	case vec.OpAbs:
		return exists && e.simple("VPABS"+l, in)
	case vec.OpShl, vec.OpShr:
		name := pick(in.Op == vec.OpShl, "VPSLL", pick(signed, "VPSRA", "VPSRL"))
		if t.Size == 1 || name == "VPSRA" && !exists {
			return false
		}
		if len(in.In) == 1 {
			return e.simple(name+l, in, operand.U8(in.Imm))
		}
		return (e.evex || t.Size > 2) && e.simple(name+"V"+l, in)
	}
	return false
}
