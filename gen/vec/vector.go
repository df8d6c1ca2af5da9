package vec

import "encoding/binary"

// A Vec is a vector value. Unless it came from [Vec.Var], it never changes.
type Vec struct {
	Reg
	b *Builder
}

// Builder returns the builder that x belongs to.
func (x Vec) Builder() *Builder { return x.b }

// Table returns a constant whose lanes have the bits that lane gives.
func (b *Builder) Table(t Type, lanes int, lane func(i int) uint64) Vec {
	var data []byte
	for i := range max(b.Width()/t.Size, 1) {
		data = append(data, binary.LittleEndian.AppendUint64(nil, lane(i%lanes))[:t.Size]...)
	}
	for len(data) > 4 && string(data[:len(data)/2]) == string(data[len(data)/2:]) {
		data = data[:len(data)/2]
	}
	r, known := b.hoisted[string(data)]
	if !known {
		r = b.newReg(Vector, t, max(b.Width()/t.Size, 1))
		in := Instr{Op: OpConst, Out: r, Data: string(data)}
		if len(b.hoisted) < b.budget.Constants {
			b.prologue, b.hoisted[in.Data] = append(b.prologue, in), r
		} else {
			r = b.loadOnce(in)
		}
	}
	if r.Type, r.Lanes = t, lanes; r.Bytes() > b.Width() {
		panic(ErrTooWide)
	}
	return Vec{r, b}
}

// Bits returns a constant with those bits in each lane.
func (b *Builder) Bits(t Type, lanes int, bits uint64) Vec {
	return b.Table(t, lanes, func(int) uint64 { return bits })
}

// Iota returns the integers from 0.
func (b *Builder) Iota(t Type, lanes int) Vec {
	return b.Table(t, lanes, func(i int) uint64 { return uint64(i) })
}

// Const returns v in the type and lanes of x.
func (x Vec) Const(v float64) Vec { return x.Pattern(x.Type.Encode(v)) }

// Pattern returns those bits in the type and lanes of x.
func (x Vec) Pattern(bits uint64) Vec { return x.b.Bits(x.Type, x.Lanes, bits) }

// Splat returns the low bytes of x in every lane.
func (x Int) Splat(t Type, lanes int) Vec {
	return Vec{x.b.must(Instr{Op: OpSplat, Out: x.b.newReg(Vector, t, lanes), In: []Reg{x.Reg}}), x.b}
}

// As returns the bytes of x as elements of type t.
func (x Vec) As(t Type) Vec {
	x.Lanes, x.Type = x.Bytes()/t.Size, t
	return x
}

// Resize returns x with another number of lanes. Added ones are unspecified.
func (x Vec) Resize(lanes int) Vec {
	x.Lanes = lanes
	return x
}

// Var returns a variable that starts as x.
func (x Vec) Var() Vec { return x.must(OpMove) }

// Set makes the variable x hold y, which must not be used afterwards.
func (x Vec) Set(y Vec) { x.b.assign(x.Reg, y.Reg, true) }

func (x Vec) fresh() Reg { return x.b.newReg(Vector, x.Type, x.Lanes) }

func (x Vec) instr(op Op, others []Vec) Instr {
	in := Instr{Op: op, Out: x.fresh(), In: []Reg{x.Reg}}
	for _, y := range others {
		in.In = append(in.In, y.Reg)
	}
	return in
}

func (x Vec) must(op Op, others ...Vec) Vec { return Vec{x.b.must(x.instr(op, others)), x.b} }

// or returns the result of in, or of otherwise if the target lacks it.
func (b *Builder) or(in Instr, otherwise func() Vec) Vec {
	if b.try(in) {
		return Vec{in.Out, b}
	}
	return otherwise()
}

// ZipLow interleaves the low halves of each 16 bytes of x and y.
func (x Vec) ZipLow(y Vec) Vec { return x.must(OpZipLow, y) }

// ZipHigh interleaves the high halves of each 16 bytes of x and y.
func (x Vec) ZipHigh(y Vec) Vec { return x.must(OpZipHigh, y) }

// Permute returns the lanes of x that index names.
func (x Vec) Permute(index Vec) Vec { return x.must(OpPermute, index) }

// TableBytes is the size of a register that is worth looking up in.
const TableBytes = 64

// CanLookUp reports whether x fills such a register.
func (x Vec) CanLookUp() bool { return x.Bytes() == TableBytes }

// LookUp returns the entries that the low bits of x name, in a table with one for each lane.
func (x Vec) LookUp(entry func(i int) float64) Vec {
	return x.b.Table(x.Type, x.Lanes, func(i int) uint64 { return x.Type.Encode(entry(i)) }).Permute(x)
}

// Rearrange returns x with lane from(i) in lane i.
func (x Vec) Rearrange(from func(i int) int) Vec {
	size, local := x.Type.Size, true
	if size >= 4 { // the commonest orders have instructions that need no index
		in := x.instr(OpRearrange, nil)
		for i, per := 0, size/4; i < x.Bytes()/4; i++ {
			in.Data += string(rune(from(i/per)*per + i%per))
		}
		if x.b.try(in) {
			return Vec{in.Out, x.b}
		}
	}
	for i := range x.Lanes {
		local = local && from(i)*size/16 == i*size/16
	}
	unit, op := U32, OpPermute
	if local {
		unit, op = U8, OpShuffle
	} else if size < 4 {
		unit = x.Type.Uint()
	}
	y, per := x.As(unit), size/unit.Size
	index := x.b.Table(unit, y.Lanes, func(i int) uint64 {
		if local {
			return uint64((from(i/per)*per + i%per) % 16)
		}
		return uint64(from(i/per)*per + i%per)
	})
	return y.must(op, index).As(x.Type)
}

// Halves returns the lower and upper lanes of x.
func (x Vec) Halves() (lower, upper Vec) {
	lower = x.Resize(x.Lanes / 2)
	return lower, Vec{x.b.must(Instr{Op: OpUpper, Out: lower.fresh(), In: []Reg{x.Reg}}), x.b}
}

// WithHalves returns one half of x, 0 or 1, and then one of y.
func (x Vec) WithHalves(ofX int, y Vec, ofY int) Vec {
	if ofX == 0 && ofY == 1 {
		x, y = x.As(U32), y.As(U32)
		return x.Blend(y, func(lane int) bool { return 2*lane >= x.Lanes })
	}
	in := x.instr(OpHalves, []Vec{y})
	in.Imm, in.Nth = ofX, ofY
	return Vec{x.b.must(in), x.b}
}

// Compress returns the lanes of x that are in m, moved to the front.
func (x Vec) Compress(m Mask) Vec {
	return Vec{x.b.must(Instr{Op: OpCompress, Out: x.fresh(), In: []Reg{m.Reg, x.Reg}}), x.b}
}

// CanPartition reports whether x has few enough lanes for [Vec.Partition].
func (x Vec) CanPartition() bool { return x.Lanes <= 8 && x.Bytes() >= 32 }

// Partition returns the lanes whose bits are set, and then the others. table has
// that order, in 8 bytes, for each value of bits.
func (x Vec) Partition(bits, table Int) Vec {
	eighths := x.As(Type{Unsigned, x.Bytes() / 8})
	return eighths.Permute(table.Add(bits.Mul(N(8))).At(0).Load(U8, 8).To(eighths.Type)).As(x.Type)
}
