package vec

// An Addr is a place in memory.
type Addr struct {
	Base Int
	Disp int
}

// At returns the place that many bytes past x.
func (x Int) At(bytes int) Addr { return Addr{x, bytes} }

func (a Addr) instr(op Op, out Reg, in ...Reg) Instr {
	return Instr{Op: op, Out: out, In: append([]Reg{a.Base.Reg}, in...), Imm: a.Disp}
}

// Int loads a word.
func (a Addr) Int() Int { return a.Uint(8) }

// Uint loads an unsigned integer of size bytes.
func (a Addr) Uint(size int) Int {
	b := a.Base.b
	r := b.must(a.instr(OpLoad, b.newReg(Scalar, Type{Unsigned, size}, 1)))
	r.Type = I64
	return Int{r, b}
}

// SetInt stores a word.
func (a Addr) SetInt(x Int) { a.SetUint(8, x) }

// SetUint stores the low size bytes of x.
func (a Addr) SetUint(size int, x Int) {
	x.Type = Type{Unsigned, size}
	x.b.must(a.instr(OpStore, Reg{}, x.Reg))
}

// Load loads lanes elements.
func (a Addr) Load(t Type, lanes int) Vec {
	b := a.Base.b
	return Vec{b.must(a.instr(OpLoad, b.newReg(Vector, t, lanes))), b}
}

// Splat loads one element into every lane.
func (a Addr) Splat(t Type, lanes int) Vec {
	b := a.Base.b
	return Vec{b.must(a.instr(OpLoadSplat, b.newReg(Vector, t, lanes))), b}
}

// SplatAt loads the element that is offset bytes past x into every lane.
func (x Int) SplatAt(offset Int, t Type, lanes int) Vec {
	in := x.At(0).instr(OpLoadSplat, x.b.newReg(Vector, t, lanes), offset.Reg)
	return Vec{x.b.must(in), x.b}
}

// Store stores the lanes of x.
func (a Addr) Store(x Vec) { x.b.must(a.instr(OpStore, Reg{}, x.Reg)) }

// Stream stores a whole vector at an aligned place, around the cache.
func (a Addr) Stream(x Vec) { x.b.must(a.instr(OpStream, Reg{}, x.Reg)) }

// CanStream reports whether the target has Stream, which NEON lacks.
func (b *Builder) CanStream() bool { return b.Width() > 16 }

// Fence orders earlier streamed stores before later ones.
func (b *Builder) Fence() { b.must(Instr{Op: OpFence}) }

// Prefetch asks for a cache line. The place need not be valid.
func (a Addr) Prefetch() { a.Base.b.must(a.instr(OpPrefetch, Reg{})) }

// Mask loads a bit for each lane.
func (a Addr) Mask(lanes int) Mask {
	b := a.Base.b
	return Mask{b.must(a.instr(OpLoadMask, b.newReg(Predicate, U8, lanes))), b}
}

// LoadIf loads the lanes of m, and zeros.
func (a Addr) LoadIf(t Type, m Mask) Vec {
	return Vec{m.b.must(a.instr(OpLoadIf, m.b.newReg(Vector, t, m.Lanes), m.sized(t).Reg)), m.b}
}

// StoreIf stores the lanes of x that are in m.
func (a Addr) StoreIf(x Vec, m Mask) { x.b.must(a.instr(OpStoreIf, Reg{}, x.Reg, m.sized(x.Type).Reg)) }

// Insert returns x with the 16 bytes at a as its nth 16.
func (x Vec) Insert(nth int, a Addr) Vec {
	in := a.instr(OpInsert, x.fresh(), x.Reg)
	in.Nth = nth
	return Vec{x.b.must(in), x.b}
}

// Scratch returns the address of n bytes on the stack. All calls share them.
func (b *Builder) Scratch(n int) Int {
	b.stack = max(b.stack, n)
	return b.scalar(Instr{Op: OpStack})
}
