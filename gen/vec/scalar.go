package vec

import (
	"fmt"
	"math/bits"
)

// An Int is a 64-bit integer or address in a scalar register.
type Int struct {
	Reg
	b *Builder
}

// Builder returns the builder that x belongs to.
func (x Int) Builder() *Builder { return x.b }

// An Operand is an [Int] or a small constant, an [N].
type Operand interface{ into(in *Instr) }

// N is a constant operand.
type N int

func (n N) into(in *Instr)   { in.Imm = int(n) }
func (x Int) into(in *Instr) { in.In = append(in.In, x.Reg) }

func (b *Builder) scalar(in Instr) Int {
	in.Out = b.newReg(Scalar, I64, 1)
	return Int{b.must(in), b}
}

// Int returns a variable that starts as n.
func (b *Builder) Int(n int) Int { return b.scalar(Instr{Op: OpConst, Imm: n}) }

func (x Int) op(op Op, y Operand) Int {
	in := Instr{Op: op, In: []Reg{x.Reg}}
	y.into(&in)
	return x.b.scalar(in)
}

// Add returns x + y.
func (x Int) Add(y Operand) Int { return x.op(OpAdd, y) }

// Sub returns x - y.
func (x Int) Sub(y Operand) Int { return x.op(OpSub, y) }

// And returns x & y.
func (x Int) And(y Operand) Int { return x.op(OpAnd, y) }

// Mul returns x * y.
func (x Int) Mul(y Operand) Int {
	if y == N(1) {
		return x.Var()
	} else if n, ok := y.(N); ok && bits.OnesCount(uint(n)) == 1 {
		return x.op(OpShl, N(bits.TrailingZeros(uint(n))))
	} else if ok {
		y = x.b.Int(int(n))
	}
	return x.op(OpMul, y)
}

// Shr returns x >> n.
func (x Int) Shr(n int) Int { return x.op(OpShr, N(n)) }

// PopCount returns the number of bits that are set.
func (x Int) PopCount() Int { return x.b.scalar(Instr{Op: OpPopCount, In: []Reg{x.Reg}}) }

// Var returns a variable that starts as x.
func (x Int) Var() Int { return x.b.scalar(Instr{Op: OpMove, In: []Reg{x.Reg}}) }

// Set makes the variable x hold y.
func (x Int) Set(y Int) { x.b.assign(x.Reg, y.Reg, false) }

// Inc adds y to the variable x.
func (x Int) Inc(y Operand) { x.b.assign(x.Reg, x.Add(y).Reg, true) }

// Dec takes y from the variable x.
func (x Int) Dec(y Operand) { x.b.assign(x.Reg, x.Sub(y).Reg, true) }

// A Test is a comparison of scalars that has not been made yet.
type Test struct {
	x    Int
	cond Cond
	y    Operand
}

// Is returns the test of x against y.
func (x Int) Is(cond Cond, y Operand) Test { return Test{x, cond, y} }

// A Label is a place in the code.
type Label string

// NewLabel returns a label that [Builder.Place] has yet to place.
func (b *Builder) NewLabel(name string) Label {
	b.labels++
	return Label(fmt.Sprint(name, b.labels))
}

// Place puts l here.
func (b *Builder) Place(l Label) { b.must(Instr{Op: OpLabel, Label: string(l)}) }

// Jump goes to l.
func (b *Builder) Jump(l Label) { b.must(Instr{Op: OpJump, Label: string(l)}) }

// JumpIf goes to l if t holds.
func (b *Builder) JumpIf(t Test, l Label) {
	in := Instr{Op: OpJump, In: []Reg{t.x.Reg}, Cond: t.cond, Label: string(l)}
	t.y.into(&in)
	b.must(in)
}

// If runs body if t holds.
func (b *Builder) If(t Test, body func()) {
	skip := b.NewLabel("skip")
	b.JumpIf(Test{t.x, t.cond.Negated(), t.y}, skip)
	body()
	b.Place(skip)
}

// DoWhile runs body, and again for as long as t holds.
func (b *Builder) DoWhile(t Test, body func()) {
	loop := b.NewLabel("loop")
	b.Place(loop)
	body()
	b.JumpIf(t, loop)
}

// While runs body for as long as t holds.
func (b *Builder) While(t Test, body func()) { b.If(t, func() { b.DoWhile(t, body) }) }

// Chunks runs body while the variable left is at least n, and takes n from it each time.
func (b *Builder) Chunks(left Int, n int, body func()) {
	b.While(left.Is(GreaterEqual, N(n)), func() {
		body()
		left.Dec(N(n))
	})
}

// Repeat runs body as often as the variable left says, which is at least once.
func (b *Builder) Repeat(left Int, body func()) {
	b.DoWhile(left.Is(Greater, N(0)), func() {
		body()
		left.Dec(N(1))
	})
}
