package neon

import "github.com/ndarray/ndarray/gen/vec"

// A form is an instruction's name, and its encoding on whole registers of the
// narrowest elements that it takes.
type form struct {
	name string
	bits int
}

var (
	whole = map[int]string{1: "16b", 2: "8h", 4: "4s", 8: "2d"}
	lower = map[int]string{1: "8b", 2: "4h", 4: "2s"}
)

// sizeField returns the bits that select the element's size.
func (f form) sizeField(size int) int {
	if f.name[0] == 'f' || f.name[1:] == "cvtf" {
		return size / 8 << 22
	}
	return log2(size) << 22
}

func (e *emitter) three(f form, size, d, n, m int) bool {
	return e.word(f.bits|f.sizeField(size)|m<<16|n<<5|d, "%s v%d.%s, v%d.%[3]s, v%[5]d.%[3]s", f.name, d, whole[size], n, m)
}

func (e *emitter) two(f form, size, d, n int) bool {
	return e.word(f.bits|f.sizeField(size)|n<<5|d, "%s v%d.%s, v%d.%[3]s", f.name, d, whole[size], n)
}

func (e *emitter) move(d, n int) bool {
	return d == n || e.word(0x4ea01c00|n<<16|n<<5|d, "mov v%d.16b, v%d.16b", d, n)
}

// accumulate emits f, whose destination starts as register first.
func (e *emitter) accumulate(f form, size, d, first, n, m int) bool {
	target := d
	if d != first && (d == n || d == m) {
		target = spareVector
	}
	e.move(target, first)
	e.three(f, size, target, n, m)
	return e.move(d, target)
}

type forms map[vec.Op]form

var (
	bitwise = forms{
		vec.OpAnd: {"and", 0x4e201c00}, vec.OpOr: {"orr", 0x4ea01c00}, vec.OpXor: {"eor", 0x6e201c00},
		vec.OpAndNot: {"bic", 0x4e601c00}, vec.OpNot: {"mvn", 0x6e205800},
	}
	byKind = map[vec.Kind]forms{
		vec.Float: {
			vec.OpAdd: {"fadd", 0x4e20d400}, vec.OpSub: {"fsub", 0x4ea0d400}, vec.OpMul: {"fmul", 0x6e20dc00},
			vec.OpDiv: {"fdiv", 0x6e20fc00}, vec.OpSqrt: {"fsqrt", 0x6ea1f800}, vec.OpMin: {"fmin", 0x4ea0f400},
			vec.OpMax: {"fmax", 0x4e20f400}, vec.OpMulAdd: {"fmla", 0x4e20cc00}, vec.OpMulSub: {"fmls", 0x4ea0cc00},
		},
		vec.Integer:  {vec.OpAdd: {"add", 0x4e208400}, vec.OpSub: {"sub", 0x6e208400}, vec.OpMul: {"mul", 0x4e209c00}},
		vec.Signed:   {vec.OpMin: {"smin", 0x4e206c00}, vec.OpMax: {"smax", 0x4e206400}, vec.OpAbs: {"abs", 0x4e20b800}},
		vec.Unsigned: {vec.OpMin: {"umin", 0x6e206c00}, vec.OpMax: {"umax", 0x6e206400}},
	}
	// comparisons are by Cond: equal, and then greater and greater or equal.
	comparisons = map[vec.Kind]map[vec.Cond]form{
		vec.Float:    {vec.Equal: {"fcmeq", 0x4e20e400}, vec.Less: {"fcmgt", 0x6ea0e400}, vec.LessEqual: {"fcmge", 0x6e20e400}},
		vec.Signed:   {vec.Equal: {"cmeq", 0x6e208c00}, vec.Less: {"cmgt", 0x4e203400}, vec.LessEqual: {"cmge", 0x4e203c00}},
		vec.Unsigned: {vec.Equal: {"cmeq", 0x6e208c00}, vec.Less: {"cmhi", 0x6e203400}, vec.LessEqual: {"cmhs", 0x6e203c00}},
	}
	roundings = [...]form{{"frintn", 0x4e218800}, {"frintm", 0x4e219800}, {"frintp", 0x4ea18800}, {"frintz", 0x4ea19800}}
)

func (e *emitter) arithmetic(in vec.Instr) bool {
	t, d := in.Out.Type, e.number(in.Out)
	var x [3]int
	for k, r := range in.In {
		x[k] = e.number(r)
	}
	switch in.Op {
	case vec.OpMove:
		return e.move(d, x[0])
	case vec.OpSelect:
		return e.accumulate(form{"bsl", 0x6e601c00}, 1, d, x[0], x[1], x[2])
	case vec.OpRound:
		return e.two(roundings[in.Imm], t.Size, d, x[0])
	case vec.OpCompare:
		f, exists := comparisons[in.In[0].Type.Working().Kind][in.Cond]
		return exists && e.three(f, t.Size, d, x[1], x[0])
	case vec.OpShl, vec.OpShr:
		return e.shift(in, d, x[0], x[1])
	case vec.OpOr:
		if x[0] == x[1] {
			return e.move(d, x[0])
		}
	}
	f, exists := bitwise[in.Op]
	size := 1
	if !exists {
		size = t.Size
		if f, exists = byKind[t.Kind][in.Op]; !exists && t.Is(vec.Integer) {
			f, exists = byKind[vec.Integer][in.Op]
		}
	}
	switch {
	case !exists || t.Is(vec.Integer) && size == 8 && (in.Op == vec.OpMul || in.Op == vec.OpMin || in.Op == vec.OpMax):
		return false
	case len(in.In) == 1:
		return e.two(f, size, d, x[0])
	case len(in.In) == 3:
		return e.accumulate(f, size, d, x[2], x[0], x[1])
	}
	return e.three(f, size, d, x[0], x[1])
}

// bySign returns the signed or unsigned one of a pair of instructions.
func bySign(t vec.Type, name string, bits int) form {
	if t.Is(vec.Signed) {
		return form{"s" + name, bits}
	}
	return form{"u" + name, bits | 1<<29}
}

func (e *emitter) shift(in vec.Instr, d, n, count int) bool {
	t := in.Out.Type
	if len(in.In) == 2 {
		if in.Op == vec.OpShr { // a negative count shifts right
			e.two(form{"neg", 0x6e20b800}, t.Size, spareVector, count)
			count = spareVector
		}
		return e.three(bySign(t, "shl", 0x4e204400), t.Size, d, n, count)
	}
	f, field := form{"shl", 0x4f005400}, t.Bits()+in.Imm
	if in.Op == vec.OpShr {
		f, field = bySign(t, "shr", 0x4f000400), 2*t.Bits()-in.Imm
	}
	return e.word(f.bits|field<<16|n<<5|d, "%s v%d.%s, v%d.%[3]s, #%[5]d", f.name, d, whole[t.Size], n, in.Imm)
}

func (e *emitter) convert(in vec.Instr) bool {
	if in.Op != vec.OpConvert {
		return false
	}
	from, to, d, n := in.In[0].Type, in.Out.Type, e.number(in.Out), e.number(in.In[0])
	integers, floats := from.Is(vec.Integer) && to.Is(vec.Integer), from.Is(vec.Floats) && to.Is(vec.Floats)
	var f form
	switch {
	case from.Size == to.Size && from.Is(vec.Integer):
		return e.two(bySign(from, "cvtf", 0x4e21d800), to.Size, d, n)
	case from.Size == to.Size:
		f = bySign(to, "", 0x4ea1b800)
		return e.two(form{"fcvtz" + f.name, f.bits}, to.Size, d, n)
	case integers && to.Size == 2*from.Size:
		f = bySign(from, "xtl", 0x0f00a400|from.Bits()<<16)
	case integers && from.Size == 2*to.Size:
		f = form{"xtn", 0x0e212800 | log2(to.Size)<<22}
	case floats && to.Size == 2*from.Size:
		f = form{"fcvtl", 0x0e217800 | to.Size/8<<22}
	case floats && from.Size == 2*to.Size:
		f = form{"fcvtn", 0x0e216800 | from.Size/8<<22}
	default:
		return false
	}
	if to.Size > from.Size {
		return e.word(f.bits|n<<5|d, "%s v%d.%s, v%d.%s", f.name, d, whole[to.Size], n, lower[from.Size])
	}
	return e.word(f.bits|n<<5|d, "%s v%d.%s, v%d.%s", f.name, d, lower[to.Size], n, whole[from.Size])
}

func (e *emitter) rearrange(in vec.Instr) bool {
	size, d := in.Out.Type.Size, e.number(in.Out)
	switch in.Op {
	case vec.OpSplat:
		return e.line("VDUP %s, V%d.%s", e.r(in.In[0]), d, goArrangements[size])
	case vec.OpZipLow:
		return e.three(form{"zip1", 0x4e003800}, size, d, e.number(in.In[0]), e.number(in.In[1]))
	case vec.OpZipHigh:
		return e.three(form{"zip2", 0x4e007800}, size, d, e.number(in.In[0]), e.number(in.In[1]))
	case vec.OpPack:
		return e.three(form{"uzp1", 0x4e001800}, size, d, e.number(in.In[0]), e.number(in.In[1]))
	case vec.OpShuffle, vec.OpPermute:
		return size == 1 && e.line("VTBL V%d.B16, [V%d.B16], V%d.B16", e.number(in.In[1]), e.number(in.In[0]), d)
	case vec.OpUpper:
		return e.line("VEXT $%d, V%d.B16, V%[2]d.B16, V%d.B16", in.Out.Bytes(), e.number(in.In[0]), d)
	}
	return false
}
