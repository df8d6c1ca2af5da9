package vec

// A Mask is a truth value for each lane.
type Mask struct {
	Reg
	b *Builder
}

func (b *Builder) newMask(t Type, lanes int) Reg {
	if b.HasMasks() {
		return b.newReg(Predicate, t.Int(), lanes)
	}
	return b.newReg(Vector, t.Int(), lanes)
}

// sized returns m as the target needs it for elements of type t.
func (m Mask) sized(t Type) Mask {
	if m.Class == Predicate {
		return m
	}
	return Mask(Vec(m).To(t.Int()))
}

func (x Vec) compare(cond Cond, y Vec) Mask {
	in := Instr{Op: OpCompare, Out: x.b.newMask(x.Type, x.Lanes), In: []Reg{x.Reg, y.Reg}, Cond: cond}
	switch {
	case x.b.try(in):
		return Mask{in.Out, x.b}
	case cond == NotEqual:
		return x.Equal(y).Not()
	case cond == LessEqual && x.Type.Is(Integer):
		return y.Less(x).Not()
	case !x.Type.Is(Unsigned):
		Unsupported(in)
	}
	sign := x.Pattern(x.Type.SignBit())
	return x.Xor(sign).As(x.Type.Int()).compare(cond, y.Xor(sign).As(x.Type.Int()))
}

// Equal returns x == y.
func (x Vec) Equal(y Vec) Mask { return x.compare(Equal, y) }

// NotEqual returns x != y.
func (x Vec) NotEqual(y Vec) Mask { return x.compare(NotEqual, y) }

// Less returns x < y.
func (x Vec) Less(y Vec) Mask { return x.compare(Less, y) }

// LessEqual returns x <= y.
func (x Vec) LessEqual(y Vec) Mask { return x.compare(LessEqual, y) }

// Greater returns x > y.
func (x Vec) Greater(y Vec) Mask { return y.Less(x) }

// GreaterEqual returns x >= y.
func (x Vec) GreaterEqual(y Vec) Mask { return y.LessEqual(x) }

// IsNaN returns x != x.
func (x Vec) IsNaN() Mask { return x.NotEqual(x) }

// NonZero returns x != 0.
func (x Vec) NonZero() Mask { return x.NotEqual(x.Const(0)) }

// IsNegative returns whether the sign bit is set.
func (x Vec) IsNegative() Mask {
	i := x.As(x.Type.Int())
	return i.Less(i.Const(0))
}

func (m Mask) op(op Op, others ...Mask) Mask {
	in := Instr{Op: op, Out: m.b.newMask(m.Type, m.Lanes), In: []Reg{m.Reg}}
	for _, n := range others {
		in.In = append(in.In, n.sized(m.Type).Reg)
	}
	return Mask{m.b.must(in), m.b}
}

// And returns m && n.
func (m Mask) And(n Mask) Mask { return m.op(OpAnd, n) }

// Or returns m || n.
func (m Mask) Or(n Mask) Mask { return m.op(OpOr, n) }

// Xor returns m != n.
func (m Mask) Xor(n Mask) Mask { return m.op(OpXor, n) }

// AndNot returns m && !n.
func (m Mask) AndNot(n Mask) Mask { return m.op(OpAndNot, n) }

// Not returns !m.
func (m Mask) Not() Mask { return m.op(OpNot) }

// Select returns x where m holds, and y elsewhere.
func (m Mask) Select(x, y Vec) Vec {
	return Vec{m.b.must(Instr{Op: OpSelect, Out: x.fresh(), In: []Reg{m.sized(x.Type).Reg, x.Reg, y.Reg}}), m.b}
}

// Blend returns x, with y in the chosen lanes.
func (x Vec) Blend(y Vec, chosen func(lane int) bool) Vec {
	in := x.instr(OpBlend, []Vec{y})
	in.Imm = x.laneBits(chosen)
	return x.b.or(in, func() Vec { return x.lanesWhere(chosen).Select(y, x) })
}

func (x Vec) laneBits(chosen func(lane int) bool) (bits int) {
	for lane := range x.Lanes {
		if chosen(lane) {
			bits |= 1 << lane
		}
	}
	return bits
}

// lanesWhere returns a constant mask for x.
func (x Vec) lanesWhere(chosen func(lane int) bool) Mask {
	bits := x.laneBits(chosen)
	table := func() Vec {
		return x.b.Table(x.Type.Int(), x.Lanes, func(i int) uint64 { return -uint64(bits >> i & 1) })
	}
	if !x.b.HasMasks() {
		return Mask(table())
	}
	if _, known := x.b.masks[bits]; !known { // computed once, before any loop
		code := x.b.code
		x.b.code = nil
		x.b.masks[bits] = table().NonZero()
		x.b.prologue, x.b.code = append(x.b.prologue, x.b.code...), code
	}
	return x.b.masks[bits]
}

// Ones returns 1 where m holds and 0 elsewhere, as type t.
func (m Mask) Ones(t Type) Vec {
	if m.Class == Vector && t.Size < m.Type.Size && !t.Is(Floats) {
		return m.Ones(m.Type).narrowed(t.Int(), true).As(t)
	}
	one := m.b.Bits(t, m.Lanes, t.Encode(1))
	if m.Class == Vector {
		return one.And(Vec(m.sized(t)))
	}
	return m.Select(one, one.Const(0))
}

// Bits returns bit i for lane i.
func (m Mask) Bits() Int { return m.b.scalar(Instr{Op: OpMaskBits, In: []Reg{m.Reg}}) }

// Any returns the test that some lane is set.
func (m Mask) Any() Test {
	return m.b.scalar(Instr{Op: OpAny, In: []Reg{m.Reg}}).Is(NotEqual, N(0))
}
