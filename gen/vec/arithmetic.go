package vec

import "math"

// Add returns x + y.
func (x Vec) Add(y Vec) Vec { return x.must(OpAdd, y) }

// Sub returns x - y.
func (x Vec) Sub(y Vec) Vec { return x.must(OpSub, y) }

// Mul returns x * y.
func (x Vec) Mul(y Vec) Vec {
	return x.b.or(x.instr(OpMul, []Vec{y}), func() Vec {
		if x.Type.Is(Integer) && x.Type.Size == 8 { // the product of the high halves overflows entirely
			a, c := x.As(U64), y.As(U64)
			crossed := a.Shr(32).must(OpMulHalves, c).Add(a.must(OpMulHalves, c.Shr(32)))
			return a.must(OpMulHalves, c).Add(crossed.Shl(32)).As(x.Type)
		}
		if x.Type.Size != 1 || x.Lanes < 2 {
			Unsupported("multiply")
		}
		// Even and odd bytes, each as the low half of 16 bits.
		a, c := x.As(U16), y.As(U16)
		return a.Mul(c).And(a.Pattern(0xff)).Or(a.Shr(8).Mul(c.Shr(8)).Shl(8)).As(x.Type)
	})
}

// Div returns x / y, for floats.
func (x Vec) Div(y Vec) Vec { return x.must(OpDiv, y) }

// Sqrt returns the square root.
func (x Vec) Sqrt() Vec { return x.must(OpSqrt) }

// MulAdd returns x*y + z, rounded once.
func (x Vec) MulAdd(y, z Vec) Vec {
	return x.b.or(x.instr(OpMulAdd, []Vec{y, z}), func() Vec {
		if !x.Type.Is(Integer) {
			Unsupported("fused multiply-add")
		}
		return z.Add(x.Mul(y))
	})
}

// MulSub returns z - x*y, rounded once.
func (x Vec) MulSub(y, z Vec) Vec { return x.must(OpMulSub, y, z) }

// Min returns the lesser. It is y if y is NaN, and unspecified if only x is.
func (x Vec) Min(y Vec) Vec {
	return x.b.or(x.instr(OpMin, []Vec{y}), func() Vec { return x.Less(y).Select(x, y) })
}

// Max returns the greater, and treats NaN as [Vec.Min] does.
func (x Vec) Max(y Vec) Vec {
	return x.b.or(x.instr(OpMax, []Vec{y}), func() Vec { return y.Less(x).Select(x, y) })
}

// MinMax returns the lesser and the greater of integers.
func (x Vec) MinMax(y Vec) (lesser, greater Vec) {
	if x.b.Has(x.instr(OpMin, []Vec{y})) {
		return x.Min(y), x.Max(y)
	}
	less := x.Less(y)
	return less.Select(x, y), less.Select(y, x)
}

// Order is [Vec.MinMax] with its results swapped in some lanes.
func (x Vec) Order(y Vec, swapped func(lane int) bool) (first, second Vec) {
	if x.b.Has(x.instr(OpMin, []Vec{y})) {
		lesser, greater := x.MinMax(y)
		return lesser.Blend(greater, swapped), greater.Blend(lesser, swapped)
	}
	stay := x.Less(y).Xor(x.lanesWhere(swapped))
	return stay.Select(x, y), stay.Select(y, x)
}

// Clamp returns x within low and high. NaN stays.
func (x Vec) Clamp(low, high float64) Vec { return x.Const(high).Min(x.Const(low).Max(x)) }

// Neg returns -x.
func (x Vec) Neg() Vec {
	if x.Type.Is(Float) {
		return x.Xor(x.Pattern(x.Type.SignBit()))
	}
	return x.Const(0).Sub(x)
}

// Abs returns the magnitude.
func (x Vec) Abs() Vec {
	switch x.Type.Kind {
	case Unsigned:
		return x
	case Float:
		return x.And(x.Pattern(x.Type.SignBit() - 1))
	}
	return x.b.or(x.instr(OpAbs, nil), func() Vec { return x.Max(x.Neg()) })
}

// SignBit returns only the sign bit of x.
func (x Vec) SignBit() Vec { return x.And(x.Pattern(x.Type.SignBit())) }

// OrSign returns x with its sign bit set where that of y is.
func (x Vec) OrSign(y Vec) Vec { return x.withSign(OpOrAnd, Vec.Or, y) }

// XorSign returns x negated where the sign bit of y is set.
func (x Vec) XorSign(y Vec) Vec { return x.withSign(OpXorAnd, Vec.Xor, y) }

func (x Vec) withSign(op Op, join func(x, y Vec) Vec, y Vec) Vec {
	sign := y.Pattern(y.Type.SignBit())
	return x.b.or(x.instr(op, []Vec{y, sign}), func() Vec { return join(x, y.And(sign)) })
}

// Round returns a whole number.
func (x Vec) Round(mode Rounding) Vec {
	in := x.instr(OpRound, nil)
	in.Imm = int(mode)
	return Vec{x.b.must(in), x.b}
}

// Ordinarily returns f(x) without the steps that guard against extremes. The bits are
// the same if f scales only by normal powers of two, and splits only positive, normal numbers.
func (x Vec) Ordinarily(f func(Vec) Vec) Vec {
	defer func(was bool) { x.b.ordinary = was }(x.b.ordinary)
	x.b.ordinary = true
	return f(x)
}

// IsOrdinary reports whether this is within [Vec.Ordinarily].
func (x Vec) IsOrdinary() bool { return x.b.ordinary }

// CanScale reports whether the target scales and splits any float in one step.
func (b *Builder) CanScale() bool {
	x := Reg{1, Vector, F32, b.Width() / F32.Size}
	return b.Has(Instr{Op: OpScale, Out: x, In: []Reg{x, x}})
}

// Scale returns x * 2^n, rounded once. x must be near 1, and n whole and no
// more than twice the exponent's range.
func (x Vec) Scale(n Vec) Vec {
	return x.b.or(x.instr(OpScale, []Vec{n}), func() Vec {
		if x.IsOrdinary() {
			return x.Mul(n.Pow2())
		}
		both := n.plusInLowBits(2 * x.Type.Bias())
		half := both.Shr(1)
		return x.Mul(half.asExponent()).Mul(both.Sub(half).asExponent())
	})
}

// Frexp returns the m in [0.75, 1.5) and the e for which x is m * 2^e. For other
// than positive numbers m is arbitrary but finite or NaN, and e + m is their logarithm.
func (x Vec) Frexp() (m, e Vec) {
	if in := x.instr(OpMantissa, nil); x.b.try(in) {
		m = Vec{in.Out, x.b}
		return m, x.must(OpExponent).Sub(m.must(OpExponent))
	}
	bias := float64(x.Type.Bias())
	if x.IsOrdinary() {
		m, e = x.splitNormal()
		return m, e.Sub(x.Const(bias))
	}
	subnormal, zero := x.Less(x.Const(x.Type.LeastNormal())), x.Const(0)
	m, e = subnormal.Select(x.Mul(x.Const(0x1p54)), x).splitNormal()
	e = x.Less(x.Const(math.Inf(1))).Select(e.Sub(subnormal.Select(x.Const(bias+54), x.Const(bias))), x)
	return m, x.LessEqual(zero).Select(x.Equal(zero).Select(x.Const(math.Inf(-1)), x.Const(math.NaN())), e)
}

// splitNormal is Frexp for a positive, normal number, but e keeps its bias.
func (x Vec) splitNormal() (m, e Vec) {
	t, bits := x.Type, x.As(x.Type.Uint())
	bits = bits.Add(bits.Pattern(1 << (t.Mantissa() - 1))) // 1.5 carries into the exponent
	m = bits.And(bits.Pattern(1<<t.Mantissa() - 1)).Add(x.Const(0.75).As(t.Uint())).As(t)
	return m, bits.Shr(t.Mantissa()).As(t.Int()).SmallTo(t)
}

// Pow2 returns 2^x, for a whole x whose power is a normal number.
func (x Vec) Pow2() Vec { return x.plusInLowBits(x.Type.Bias()).asExponent() }

// plusInLowBits returns integers whose low bits are x + n, a small whole number that is not negative.
func (x Vec) plusInLowBits(n int) Vec {
	return x.Add(x.Const(float64(int64(1)<<x.Type.Mantissa() + int64(n)))).As(x.Type.Uint())
}

// asExponent returns the floats whose stored exponents are the low bits of x.
func (x Vec) asExponent() Vec {
	t := Type{Float, x.Type.Size}
	return x.Shl(t.Mantissa()).As(t)
}

// And returns x & y.
func (x Vec) And(y Vec) Vec { return x.must(OpAnd, y) }

// Or returns x | y.
func (x Vec) Or(y Vec) Vec { return x.must(OpOr, y) }

// Xor returns x ^ y.
func (x Vec) Xor(y Vec) Vec { return x.must(OpXor, y) }

// Not returns ^x.
func (x Vec) Not() Vec { return x.Xor(x.Pattern(^uint64(0))) }

func (x Vec) shift(op Op, n int) Instr {
	in := x.instr(op, nil)
	in.Imm = n
	return in
}

// Shl returns x << n.
func (x Vec) Shl(n int) Vec { return Vec{x.b.must(x.shift(OpShl, n)), x.b} }

// Shr returns x >> n.
func (x Vec) Shr(n int) Vec {
	return x.b.or(x.shift(OpShr, n), func() Vec {
		if !x.Type.Is(Signed) {
			Unsupported("shift")
		}
		sign := x.Type.SignBit()
		u := x.As(x.Type.Uint())
		return u.Xor(u.Pattern(sign)).Shr(n).Sub(u.Pattern(sign >> n)).As(x.Type)
	})
}

// ShlBy returns x << n, where no lane of n is past the width.
func (x Vec) ShlBy(n Vec) Vec { return x.shiftBy(OpShl, n) }

// ShrBy returns x >> n, where no lane of n is past the width.
func (x Vec) ShrBy(n Vec) Vec { return x.shiftBy(OpShr, n) }

func (x Vec) shiftBy(op Op, n Vec) Vec {
	return x.b.or(x.instr(op, []Vec{n}), func() Vec {
		if x.Type == I64 && op == OpShr { // the complement of a negative number takes in zeros
			sign := x.IsNegative().Select(x.Pattern(^uint64(0)), x.Const(0))
			return x.Xor(sign).As(U64).shiftBy(op, n.As(U64)).As(I64).Xor(sign)
		} else if x.Type.Size == 8 {
			Unsupported("shift")
		}
		wider := Type{x.Type.Kind, 2 * x.Type.Size}
		return x.To(wider).shiftBy(op, n.To(wider)).To(x.Type)
	})
}
