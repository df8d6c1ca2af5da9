// Package vec is the language in which each kernel is written once, over
// element type and vector width. A [Builder] records instructions that know no
// CPU. What a [Target] lacks, the builder spells with simpler instructions.
package vec

// A Class is a register file.
type Class uint8

// The classes. A target without mask registers keeps masks in vectors.
const (
	None Class = iota
	Scalar
	Vector
	Predicate
)

// A Reg is a virtual register, seen as Lanes elements in its low bytes.
type Reg struct {
	ID    int
	Class Class
	Type  Type
	Lanes int
}

// Bytes returns how much of the register is in use.
func (r Reg) Bytes() int { return r.Lanes * r.Type.Size }

// An Op is an instruction's meaning. Operands are a, b, c in the order of In.
type Op string

// Instructions on any class.
const (
	OpMove   Op = "move"
	OpConst  Op = "const" // Imm in a scalar; Data, repeated, in a vector
	OpLoad   Op = "load"  // from a+Imm; scalars are zero-extended
	OpStore  Op = "store" // b at a+Imm
	OpAdd    Op = "add"   // for scalars, a missing b is Imm; likewise below
	OpSub    Op = "sub"
	OpMul    Op = "mul"
	OpAnd    Op = "and"
	OpOr     Op = "or"
	OpXor    Op = "xor"
	OpAndNot Op = "andnot" // a &^ b
	OpNot    Op = "not"
	OpShl    Op = "shl" // by Imm, or by the lanes of b, which are at most the width
	OpShr    Op = "shr" // arithmetic if signed
)

// Instructions on scalars, and control.
const (
	OpArgument Op = "argument" // the address of the block
	OpStack    Op = "stack"    // the address of the frame's scratch
	OpPopCount Op = "popcount"
	OpLabel    Op = "label"
	OpJump     Op = "jump"     // if a Cond b, as signed numbers; always if there is no a
	OpPrefetch Op = "prefetch" // a+Imm
	OpFence    Op = "fence"    // after OpStream
)

// Instructions on vectors.
const (
	OpDiv       Op = "div"
	OpSqrt      Op = "sqrt"
	OpMulHalves Op = "mulhalves" // the product of the low 32 bits of each 64
	OpMulAdd    Op = "muladd"    // a*b + c, rounded once
	OpMulSub    Op = "mulsub"    // c - a*b, rounded once
	OpOrAnd     Op = "orand"     // a | b&c
	OpXorAnd    Op = "xorand"    // a ^ b&c
	OpMin       Op = "min"       // b if b is NaN; unspecified if only a is
	OpMax       Op = "max"
	OpAbs       Op = "abs"
	OpRound     Op = "round"    // in the Rounding Imm
	OpScale     Op = "scale"    // a * 2^b for whole b, rounded once
	OpExponent  Op = "exponent" // floor(log2 |a|), which is infinite for 0 and infinity
	OpMantissa  Op = "mantissa" // a scaled into [0.75, 1.5); 1 for 0 and infinity, NaN below 0
	OpConvert   Op = "convert"  // float to integer truncates, and must be in range
	OpCompare   Op = "compare"  // a Cond b
	OpSelect    Op = "select"   // b where a, else c
	OpBlend     Op = "blend"    // a, with b in the lanes whose bits are set in Imm
	OpMaskBits  Op = "maskbits"
	OpAny       Op = "any"       // a scalar that is not zero if some lane of mask a is set
	OpFirst     Op = "first"     // the mask of the first a lanes
	OpSplat     Op = "splat"     // scalar a in every lane
	OpLoadSplat Op = "loadsplat" // the element at a+Imm, or a+b, in every lane
	OpLoadIf    Op = "loadif"    // the lanes of mask b, and zeros; touches no others
	OpStoreIf   Op = "storeif"   // the lanes of b in mask c
	OpLoadMask  Op = "loadmask"  // a bit for each lane
	OpStream    Op = "stream"    // an aligned store around the cache
	OpInsert    Op = "insert"    // b, with the 16 bytes at a+Imm as its Nth 16
	OpZipLow    Op = "ziplow"    // within each 16 bytes, interleave the low halves
	OpZipHigh   Op = "ziphigh"
	OpPack      Op = "pack"      // within each 16 bytes, the lanes of a and then b in half their size; only 64-bit lanes need not fit
	OpUpper     Op = "upper"     // the upper half of the lanes
	OpHalves    Op = "halves"    // half Imm of a, and then half Nth of b
	OpShuffle   Op = "shuffle"   // within each 16 bytes, the bytes of a that b names
	OpRearrange Op = "rearrange" // the 32-bit lanes of a that the bytes of Data name
	OpPermute   Op = "permute"   // the lanes of a that b names
	OpCompress  Op = "compress"  // the lanes of b in mask a, moved to the front
)

// A Cond is a comparison. With a NaN, only NotEqual holds.
type Cond uint8

// The comparisons.
const (
	Equal Cond = iota
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
)

// Negated returns the opposite comparison of integers.
func (c Cond) Negated() Cond {
	return [...]Cond{NotEqual, Equal, GreaterEqual, Greater, LessEqual, Less}[c]
}

// A Rounding is a way to a whole number.
type Rounding int

// The roundings.
const (
	ToEven Rounding = iota
	Down
	Up
	ToZero
)

// An Instr is one instruction.
type Instr struct {
	Op    Op
	Out   Reg
	In    []Reg
	Imm   int
	Nth   int
	Cond  Cond
	Data  string
	Label string
	// Spent says, for each input, that nothing reads it afterwards, so an
	// instruction that overwrites an operand need not copy it first.
	Spent []bool
}

// A Func is a finished kernel.
type Func struct {
	Code  []Instr
	Stack int // bytes of scratch
}

// A Target is an instruction set.
type Target interface {
	Width() int     // bytes in a vector
	Registers() int // vector registers
	HasMasks() bool // mask registers, which can also guard single bytes
	Has(in Instr) bool
}
