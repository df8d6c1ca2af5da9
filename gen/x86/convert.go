package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ndarray/ndarray/gen/vec"
)

func (e *emitter) convert(in vec.Instr) bool {
	if in.Op != vec.OpConvert {
		return false
	}
	from, to := in.In[0].Type, in.Out.Type
	switch {
	case from.Is(vec.Integer) && to.Is(vec.Integer):
		return e.resize(in)
	case to == vec.F16:
		return e.simple("VCVTPS2PH", in, operand.U8(vec.ToEven))
	case !e.evex && (from.Is(vec.Integer) && from != vec.I32 || to.Is(vec.Integer) && to != vec.I32):
		return false
	}
	mnemonic := pick(to.Is(vec.Integer), "VCVTT", "VCVT") + format(from) + "2" + format(to)
	// Where the result's width does not tell the source's, Go's assembler needs a suffix.
	if bytes := in.In[0].Bytes(); to.Size < from.Size && bytes <= 32 {
		mnemonic += pick(bytes == 32, "Y", "X")
	}
	return e.simple(mnemonic, in)
}

func format(t vec.Type) string {
	if !t.Is(vec.Integer) {
		return precision(t.Size)
	}
	return pick(t.Is(vec.Unsigned), "U", "") + letter(t.Size) + "Q"
}

func (e *emitter) resize(in vec.Instr) bool {
	x, out := in.In[0], in.Out
	sizes := letter(x.Type.Size) + letter(out.Type.Size)
	switch {
	case x.Type.Size < out.Type.Size:
		return e.simple(pick(x.Type.Is(vec.Signed), "VPMOVSX", "VPMOVZX")+sizes, in)
	case e.evex:
		return e.simple("VPMOV"+sizes, in)
	}
	// Each half of the register gathers its low bytes, and then the halves meet.
	order := make([]byte, 16)
	for i := range 16 / x.Type.Size * out.Type.Size {
		order[i] = byte(i/out.Type.Size*x.Type.Size + i%out.Type.Size)
	}
	t := e.temp(x)
	e.constant(string(order), t)
	if x.Bytes() <= 16 {
		return e.set("VPSHUFB", e.reg(t), e.reg(x), e.reg(out))
	}
	e.set("VPSHUFB", e.reg(t), e.reg(x), e.reg(t))
	upper := e.sized(e.temp(x), 16)
	e.set("VEXTRACTI128", operand.U8(1), e.reg(t), upper)
	return e.set(zipMnemonic("L", out.Bytes()/2), upper, e.sized(t, 16), e.reg(out))
}

func (e *emitter) pack(in vec.Instr) bool {
	t := in.Out.Type
	if t.Size == 4 {
		const evenLanes = 0b10_00_10_00
		return e.simple("VSHUFPS", in, operand.U8(evenLanes))
	}
	return e.simple(pick(t.Is(vec.Signed), "VPACKSS", "VPACKUS")+letter(2*t.Size)+letter(t.Size), in)
}

// rearrangeByImmediate serves orders that treat each 16 bytes alike, and may swap them.
func (e *emitter) rearrangeByImmediate(in vec.Instr) bool {
	const unchanged, swapHalves = 0b11_10_01_00, 1
	var order operand.U8
	crossing := in.Data[0] & 4
	for i, from := range []byte(in.Data) {
		if from != in.Data[i%4]&3|byte(i)&4^crossing {
			return false
		}
		order |= operand.U8(from&3) << (i % 4 * 2)
	}
	x, out := e.reg(in.In[0]), e.reg(in.Out)
	if crossing != 0 {
		e.set("VPERM2I128", operand.U8(swapHalves), x, x, out)
		x = out
	}
	return crossing != 0 && order == unchanged || e.set("VPSHUFD", order, x, out)
}

func zipMnemonic(half string, size int) string {
	return "VPUNPCK" + half + map[int]string{1: "BW", 2: "WD", 4: "DQ", 8: "QDQ"}[size]
}

func (e *emitter) rearrange(in vec.Instr) bool {
	size := in.Out.Type.Size
	switch in.Op {
	case vec.OpSplat:
		if e.evex {
			return e.set("VPBROADCAST"+letter(size), e.sized(in.In[0], max(size, 4)), e.reg(in.Out))
		}
		e.set("VMOVQ", e.reg(in.In[0]), e.sized(in.Out, 16))
		return e.set("VPBROADCAST"+letter(size), e.sized(in.Out, 16), e.reg(in.Out))
	case vec.OpZipLow:
		return e.simple(zipMnemonic("L", size), in)
	case vec.OpZipHigh:
		return e.simple(zipMnemonic("H", size), in)
	case vec.OpPack:
		return !e.evex && e.pack(in)
	case vec.OpRearrange:
		return !e.evex && in.Out.Bytes() >= 16 && e.rearrangeByImmediate(in)
	case vec.OpBlend:
		return !e.evex && size >= 4 && e.simple("VBLEND"+precision(size), in, operand.U8(in.Imm))
	case vec.OpHalves:
		return !e.evex && e.simple("VPERM2I128", in, operand.U8(in.Imm|(2+in.Nth)<<4))
	case vec.OpShuffle:
		return e.simple("VPSHUFB", in)
	case vec.OpPermute:
		if size == 1 && in.Out.Bytes() <= 16 {
			return e.simple("VPSHUFB", in)
		}
		return (e.evex || size == 4) && e.set("VPERM"+letter(size), e.reg(in.In[0]), e.reg(in.In[1]), e.reg(in.Out))
	case vec.OpCompress:
		return e.evex && e.set("VPCOMPRESS"+letter(size)+".Z", e.reg(in.In[1]), e.reg(in.In[0]), e.reg(in.Out))
	case vec.OpUpper:
		switch bytes := in.Out.Bytes(); bytes {
		case 32:
			return e.simple("VEXTRACTI64X4", in, operand.U8(1))
		case 16:
			return e.simple(pick(e.evex, "VEXTRACTI32X4", "VEXTRACTI128"), in, operand.U8(1))
		default:
			return e.simple("VPSRLDQ", in, operand.U8(bytes))
		}
	}
	return false
}
