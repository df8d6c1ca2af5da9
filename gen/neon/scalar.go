package neon

import (
	"fmt"
	"math/bits"

	"github.com/ndarray/ndarray/gen/vec"
)

func (e *emitter) r(r vec.Reg) string { return fmt.Sprint("R", e.number(r)) }

func (e *emitter) second(in vec.Instr) string {
	if len(in.In) > 1 {
		return e.r(in.In[1])
	}
	return fmt.Sprint("$", in.Imm)
}

func (e *emitter) control(in vec.Instr) bool {
	switch {
	case in.Op == vec.OpLabel:
		fmt.Fprintf(&e.text, "\n%s:\n", in.Label)
		return true
	case in.Op != vec.OpJump:
		return false
	case len(in.In) == 0:
		return e.line("B %s", in.Label)
	}
	e.line("CMP %s, %s", e.second(in), e.r(in.In[0]))
	return e.line("%s %s", [...]string{"BEQ", "BNE", "BLT", "BLE", "BGT", "BGE"}[in.Cond], in.Label)
}

var scalarMnemonics = map[vec.Op]string{
	vec.OpAdd: "ADD", vec.OpSub: "SUB", vec.OpMul: "MUL", vec.OpAnd: "AND", vec.OpShl: "LSL", vec.OpShr: "ASR",
}

func (e *emitter) scalar(in vec.Instr) bool {
	out := e.r(in.Out)
	switch in.Op {
	case vec.OpArgument:
		return e.line("MOVD b+0(FP), %s", out)
	case vec.OpStack:
		return e.line("MOVD $scratch-%d(SP), %s", e.stack, out)
	case vec.OpConst:
		return e.line("MOVD $%d, %s", in.Imm, out)
	case vec.OpMove:
		return e.r(in.In[0]) == out || e.line("MOVD %s, %s", e.r(in.In[0]), out)
	case vec.OpAny:
		// The greatest of each pair of bytes folds the mask into its low half.
		m, bytes := e.number(in.In[0]), in.In[0].Bytes()
		if bytes == 16 {
			e.three(form{"umaxp", 0x6e20a400}, 1, spareVector, m, m)
			m = spareVector
		}
		e.line("FMOVD F%d, %s", m, out)
		return bytes >= 8 || e.line("LSL $%d, %s", 64-8*bytes, out)
	}
	return scalarMnemonics[in.Op] != "" && e.line("%s %s, %s, %s", scalarMnemonics[in.Op], e.second(in), e.r(in.In[0]), out)
}

func (e *emitter) memory(in vec.Instr) bool {
	var address string
	if len(in.In) > 0 {
		address = fmt.Sprintf("%d(%s)", in.Imm, e.r(in.In[0]))
	}
	switch {
	case in.Op == vec.OpPrefetch:
		return e.line("PRFM %s, PLDL1KEEP", address)
	case in.Op == vec.OpLoad && in.Out.Class == vec.Scalar:
		return e.line("%s %s, %s", [...]string{"MOVBU", "MOVHU", "MOVWU", "MOVD"}[log2(in.Out.Bytes())], address, e.r(in.Out))
	case in.Op == vec.OpStore && in.In[1].Class == vec.Scalar:
		return e.line("%s %s, %s", [...]string{"MOVB", "MOVH", "MOVW", "MOVD"}[log2(in.In[1].Bytes())], e.r(in.In[1]), address)
	case in.Op == vec.OpLoad && in.Out.Bytes() >= 4:
		return e.line("%s %s, F%d", vectorMoves[in.Out.Bytes()], address, e.number(in.Out))
	case in.Op == vec.OpStore && in.In[1].Bytes() >= 4:
		return e.line("%s F%d, %s", vectorMoves[in.In[1].Bytes()], e.number(in.In[1]), address)
	case in.Op == vec.OpLoad:
		return e.line("VLD1R (%s), [V%d.%s]", e.base(in), e.number(in.Out), goArrangements[in.Out.Bytes()])
	case in.Op == vec.OpLoadSplat:
		return e.line("VLD1R (%s), [V%d.%s]", e.base(in), e.number(in.Out), goArrangements[in.Out.Type.Size])
	case in.Op == vec.OpStore:
		return e.line("VST1 V%d.%c[0], (%s)", e.number(in.In[1]), goArrangements[in.In[1].Bytes()][0], e.base(in))
	case in.Op == vec.OpConst && in.Out.Class == vec.Vector:
		e.line("MOVD $%s<>(SB), R%d", e.symbol(in.Data), spareScalar)
		if len(in.Data) == 16 {
			return e.line("FMOVQ (R%d), F%d", spareScalar, e.number(in.Out))
		}
		return e.line("VLD1R (R%d), [V%d.%s]", spareScalar, e.number(in.Out), goArrangements[len(in.Data)])
	}
	return false
}

var (
	vectorMoves    = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}
	goArrangements = map[int]string{1: "B16", 2: "H8", 4: "S4", 8: "D2"}
)

// base returns a register that holds in's address, for forms that take no offset.
func (e *emitter) base(in vec.Instr) string {
	offset := fmt.Sprint("$", in.Imm)
	if in.Op == vec.OpLoadSplat && len(in.In) > 1 {
		offset = e.r(in.In[1])
	} else if in.Imm == 0 {
		return e.r(in.In[0])
	}
	e.line("ADD %s, %s, R%d", offset, e.r(in.In[0]), spareScalar)
	return fmt.Sprint("R", spareScalar)
}

func log2(n int) int { return bits.TrailingZeros(uint(n)) }
