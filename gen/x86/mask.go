package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ndarray/ndarray/gen/vec"
)

var (
	floatPredicates   = map[vec.Cond]operand.U8{vec.Equal: 0, vec.NotEqual: 4, vec.Less: 17, vec.LessEqual: 18}
	integerPredicates = map[vec.Cond]operand.U8{vec.Equal: 0, vec.NotEqual: 4, vec.Less: 1, vec.LessEqual: 2}
	maskMnemonics     = map[vec.Op]string{vec.OpAnd: "KANDQ", vec.OpOr: "KORQ", vec.OpXor: "KXORQ", vec.OpNot: "KNOTQ"}
)

func (e *emitter) mask(in vec.Instr) bool {
	switch in.Op {
	case vec.OpCompare:
		return e.compare(in)
	case vec.OpSelect:
		m, yes, no := e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.In[2])
		size := in.Out.Type.Size
		if e.evex {
			return e.set("VPBLENDM"+letter(size), yes, no, m, e.reg(in.Out))
		}
		return e.set(pick(size < 4, "VPBLENDVB", "VBLENDV"+precision(size)), m, yes, no, e.reg(in.Out))
	case vec.OpFirst:
		bits := e.reg(e.temp(in.In[0]))
		e.set("MOVQ", operand.I64(-1), bits)
		e.set("BZHIQ", e.reg(in.In[0]), bits, bits)
		return e.set("KMOVQ", bits, e.reg(in.Out))
	case vec.OpMaskBits, vec.OpAny:
		return e.maskBits(in)
	}
	if in.Out.Class != vec.Predicate {
		return false
	}
	if in.Op == vec.OpAndNot {
		return e.set("KANDNQ", e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.Out))
	}
	return maskMnemonics[in.Op] != "" && e.simple(maskMnemonics[in.Op], in)
}

func (e *emitter) compare(in vec.Instr) bool {
	t := in.In[0].Type
	switch {
	case t.Is(vec.Float):
		return e.simple("VCMP"+precision(t.Size), in, floatPredicates[in.Cond])
	case e.evex:
		return e.simple(pick(t.Is(vec.Signed), "VPCMP", "VPCMPU")+letter(t.Size), in, integerPredicates[in.Cond])
	case in.Cond == vec.Equal:
		return e.simple("VPCMPEQ"+letter(t.Size), in)
	}
	return in.Cond == vec.Less && t.Is(vec.Signed) &&
		e.set("VPCMPGT"+letter(t.Size), e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.Out))
}

func (e *emitter) maskBits(in vec.Instr) bool {
	m, bits := in.In[0], in.In[0].Lanes
	switch {
	case e.evex:
		e.set("KMOVQ", e.reg(m), e.reg(in.Out))
	case m.Type.Size >= 4:
		e.set("VMOVMSK"+precision(m.Type.Size), e.reg(m), e.sized(in.Out, 4))
	case m.Type.Size == 2 && in.Op == vec.OpMaskBits:
		return false
	default:
		bits = m.Bytes()
		e.set("VPMOVMSKB", e.reg(m), e.sized(in.Out, 4))
	}
	// Bits past the lanes may be set, in a mask that was negated or is narrow.
	if bits == 32 && e.evex {
		e.set("MOVL", e.sized(in.Out, 4), e.sized(in.Out, 4))
	} else if bits < 32 && (e.evex || m.Bytes() < 16) {
		e.update("ANDQ", operand.I32(1<<bits-1), e.reg(in.Out))
	}
	return true
}
