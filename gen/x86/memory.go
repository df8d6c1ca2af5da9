package x86

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ndarray/ndarray/gen/vec"
)

func (e *emitter) memory(in vec.Instr) bool {
	switch in.Op {
	case vec.OpConst:
		return in.Out.Class == vec.Vector && e.constant(in.Data, in.Out)
	case vec.OpLoad:
		return e.load(e.address(in), in.Out)
	case vec.OpStore:
		return e.store(in.In[1], e.address(in))
	case vec.OpLoadSplat:
		from := e.address(in)
		if len(in.In) > 1 {
			from.Index, from.Scale = e.reg(in.In[1]), 1
		}
		return e.set("VPBROADCAST"+letter(in.Out.Type.Size), from, e.reg(in.Out))
	case vec.OpLoadMask:
		return e.evex && e.set("KMOVQ", e.address(in), e.reg(in.Out))
	case vec.OpStream:
		return e.set("VMOVNTDQ", e.reg(in.In[1]), e.address(in))
	case vec.OpPrefetch:
		return e.read("PREFETCHT0", e.address(in))
	case vec.OpLoadIf:
		if e.evex {
			return e.set(fmt.Sprint("VMOVDQU", in.Out.Type.Bits(), ".Z"), e.address(in), e.reg(in.In[1]), e.reg(in.Out))
		}
		return in.Out.Type.Size >= 4 && in.Out.Bytes() >= 16 &&
			e.set("VPMASKMOV"+letter(in.Out.Type.Size), e.address(in), e.reg(in.In[1]), e.reg(in.Out))
	case vec.OpStoreIf:
		x := in.In[1]
		return e.evex && e.set(fmt.Sprint("VMOVDQU", x.Type.Bits()), e.reg(x), e.reg(in.In[2]), e.address(in))
	case vec.OpInsert:
		return e.set(pick(e.evex, "VINSERTI32X4", "VINSERTI128"), operand.U8(in.Nth), e.address(in), e.reg(in.In[1]), e.reg(in.Out))
	}
	return false
}

// constant fills a whole register with data, repeated.
func (e *emitter) constant(data string, out vec.Reg) bool {
	to := e.sized(out, e.Width())
	if strings.Trim(data, "\x00") == "" {
		x := e.sized(out, 16)
		return e.emit("VXORPS", []operand.Op{x, x, x}, nil)
	}
	mnemonic := map[int]string{
		4: "VPBROADCASTD", 8: "VPBROADCASTQ", 16: pick(e.evex, "VBROADCASTI32X4", "VBROADCASTI128"),
		32: pick(e.evex, "VBROADCASTI64X4", "VMOVUPS"), 64: "VMOVUPS",
	}[len(data)]
	return e.set(mnemonic, operand.NewDataAddr(operand.NewStaticSymbol(e.symbol(data)), 0), to)
}

func (e *emitter) load(from operand.Mem, out vec.Reg) bool {
	if out.Class == vec.Scalar {
		return e.set(map[int]string{1: "MOVBQZX", 2: "MOVWQZX", 4: "MOVLQZX", 8: "MOVQ"}[out.Bytes()], from, e.sized(out, 8))
	}
	mnemonic := map[int]string{1: "VPBROADCASTB", 2: "VPBROADCASTW", 4: "VMOVD", 8: "VMOVQ"}[out.Bytes()]
	return e.set(pick(mnemonic == "", "VMOVUPS", mnemonic), from, e.reg(out))
}

func (e *emitter) store(x vec.Reg, to operand.Mem) bool {
	from := e.reg(x)
	switch bytes := x.Bytes(); {
	case x.Class == vec.Scalar:
		return e.set(map[int]string{1: "MOVB", 2: "MOVW", 4: "MOVL", 8: "MOVQ"}[bytes], from, to)
	case bytes <= 2:
		return e.set("VPEXTR"+letter(bytes), operand.U8(0), from, to)
	case bytes <= 8:
		return e.set("VMOV"+letter(bytes), from, to)
	}
	return e.set("VMOVUPS", from, to)
}
