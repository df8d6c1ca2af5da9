package vec

import "math"

// To converts each lane as the library's casts do: floats truncate and saturate
// with NaN giving 0, integers wrap, and narrowing a float rounds once.
func (x Vec) To(t Type) Vec {
	from := x.Type
	switch {
	case from == t:
		return x
	case from == Bool:
		return x.As(U8).To(t)
	case from == BF16:
		return x.As(U16).To(U32).Shl(16).As(F32).To(t)
	case from == F16:
		return x.convert(F32, nil).To(t)
	case t == Bool:
		return x.NonZero().Ones(Bool)
	case t.Is(Halves):
		return x.toHalf(t)
	case from.Is(Integer) && t.Is(Integer) && t.Size < from.Size:
		return x.narrowed(t, false)
	case from.Is(Integer) && t.Is(Integer):
		return x.resize(t)
	case from.Is(Integer):
		return x.integerToFloat(t)
	case t.Is(Integer):
		return x.saturate(t)
	}
	return x.convert(t, nil)
}

func (x Vec) convert(t Type, otherwise func() Vec) Vec {
	in := Instr{Op: OpConvert, Out: x.b.newReg(Vector, t, x.Lanes), In: []Reg{x.Reg}}
	if otherwise == nil {
		return Vec{x.b.must(in), x.b}
	}
	return x.b.or(in, otherwise)
}

func (x Vec) resize(t Type) Vec {
	from := x.Type
	if from.Size == t.Size {
		return x.As(t)
	}
	return x.convert(t, func() Vec {
		next := Type{from.Kind, from.Size * 2}
		if t.Size < from.Size {
			next.Size = from.Size / 2
		}
		return x.convert(next, nil).resize(t)
	})
}

func (x Vec) integerToFloat(t Type) Vec {
	from := x.Type
	if from.Size < 4 {
		return x.To(I32).To(t)
	}
	return x.convert(t, func() Vec {
		switch {
		case from.Size == 4 && t == F32:
			return x.To(F64).To(F32)
		case from.Size == 4:
			return x.To(I64).smallToFloat()
		case t == F32:
			Unsupported("64-bit integer to float32")
		}
		high, low := x.Shr(32).smallToFloat(), x.And(x.Pattern(1<<32-1)).smallToFloat()
		return high.MulAdd(high.Const(1<<32), low)
	})
}

// smallToFloat converts integers of under half a mantissa to floats of their
// size, by adding them to the bits of a float whose last place is 1.
func (x Vec) smallToFloat() Vec {
	f := x.As(Type{Float, x.Type.Size})
	magic := f.Const(math.Ldexp(1.5, f.Type.Mantissa()))
	return x.Add(magic.As(x.Type)).As(f.Type).Sub(magic)
}

// SmallTo is To for integers of under half a mantissa, to a float of their size.
func (x Vec) SmallTo(t Type) Vec { return x.convert(t, x.smallToFloat) }

// Truncate converts floats that are in the range of the integer type t.
func (x Vec) Truncate(t Type) Vec {
	if t.Size < 4 {
		return x.Truncate(I32).narrowed(t, true)
	}
	return x.convert(t, func() Vec {
		if x.Type == F32 {
			return x.To(F64).Truncate(t)
		}
		return x.convert(Type{t.Kind, 8}, x.truncateInHalves).To(t)
	})
}

// truncateInHalves converts float64 to 64-bit integers, as the reverse of smallToFloat on each 32 bits.
func (x Vec) truncateInHalves() Vec {
	whole, magic := x.Round(ToZero), x.Const(0x1.8p52)
	high := whole.Mul(x.Const(0x1p-32)).Round(Down)
	low := high.MulSub(x.Const(0x1p32), whole)
	return high.Add(magic).As(I64).Shl(32).Add(low.Add(magic).As(I64).Sub(magic.As(I64)))
}

func (x Vec) saturate(t Type) Vec {
	low, beyond := 0.0, math.Ldexp(1, t.Bits())
	if t.Is(Signed) {
		low, beyond = -beyond/2, beyond/2
	}
	x = x.IsNaN().Select(x.Const(0), x).Max(x.Const(low))
	if t.Bits() <= x.Type.Mantissa() {
		return x.Min(x.Const(beyond - 1)).Truncate(t)
	}
	_, greatest := t.Limits()
	whole := x.Truncate(t)
	return x.Less(x.Const(beyond)).Select(whole, whole.Pattern(greatest))
}

func (x Vec) toHalf(t Type) Vec {
	switch {
	case x.Type.Size == 8 && x.Type.Is(Integer) && t == BF16:
		Unsupported("64-bit integer to bfloat16, which float64 would round twice")
	case x.Type.Size > 2 && x.Type != F32:
		x = x.To(F64).roundToOdd()
	}
	x = x.To(F32)
	if t == F16 {
		return x.convert(F16, nil)
	}
	// Not the CPU's own conversion, which flushes subnormals.
	u := x.As(U32)
	high := u.Shr(16)
	rounded := u.Add(high.And(u.Pattern(1)).Add(u.Pattern(0x7fff))).Shr(16)
	return x.IsNaN().Select(high.Or(u.Pattern(0x40)), rounded).narrowed(U16, true).As(BF16)
}

// roundToOdd cuts a float64 to 12 stored bits, the last of which says whether
// anything was lost. Passing through float32 then changes no rounding to 16 bits.
func (x Vec) roundToOdd() Vec {
	const lost = 1<<40 - 1
	u := x.As(U64)
	sticky := u.And(u.Pattern(lost)).Add(u.Pattern(lost))
	return u.Or(sticky).And(u.Pattern(^uint64(lost))).As(F64)
}
