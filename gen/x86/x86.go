// Package x86 lowers kernels to AVX2 and AVX-512, with avo to allocate the
// registers and print the assembly.
package x86

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ndarray/ndarray/gen/vec"
)

// A Target is one of the two instruction sets.
type Target struct{ evex bool }

// The targets.
var (
	AVX2   = Target{false}
	AVX512 = Target{true}
)

// Width returns the bytes in a vector.
func (t Target) Width() int { return pick(t.evex, 64, 32) }

// Registers returns the number of vector registers.
func (t Target) Registers() int { return pick(t.evex, 32, 16) }

// HasMasks reports whether there are mask registers.
func (t Target) HasMasks() bool { return t.evex }

// Has reports whether in can be lowered.
func (t Target) Has(in vec.Instr) bool {
	in.Spent = make([]bool, len(in.In))
	return t.newEmitter(func(string) string { return "" }).lower(in)
}

var (
	highRegister = regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`)
	idleMove     = regexp.MustCompile(`(?m)^\tVMOVAPS +(\w+), (\w+)\n`)
)

// Assemble returns f as the text of a function. symbol names constant data.
func (t Target) Assemble(name string, f vec.Func, symbol func(data string) string) (string, error) {
	e := t.newEmitter(symbol)
	e.fn = ir.NewFunction(name)
	e.fn.Attributes, e.fn.LocalSize = attr.NOSPLIT, f.Stack
	signature, err := gotypes.ParseSignature("func(b *byte)")
	if err != nil {
		return "", err
	}
	e.fn.SetSignature(signature)
	e.lowerAll(f.Code)
	e.fn.AddInstruction(&ir.Instruction{Opcode: "VZEROUPPER"})
	e.fn.AddInstruction(&ir.Instruction{Opcode: "RET", IsTerminal: true})
	file := ir.NewFile()
	file.AddSection(e.fn)
	if err := pass.Compile.Execute(file); err != nil {
		return "", err
	}
	printed, err := printer.NewGoAsm(printer.Config{}).Print(file)
	if err != nil {
		return "", err
	}
	text := string(printed)
	_, text, _ = strings.Cut(text, "TEXT ")
	text = "TEXT " + text
	if !t.evex && highRegister.MatchString(text) {
		return "", fmt.Errorf("%s needs more than 16 registers", name)
	}
	return idleMove.ReplaceAllStringFunc(text, func(line string) string {
		m := idleMove.FindStringSubmatch(line)
		return pick(m[1] == m[2], "", line)
	}), nil
}

type emitter struct {
	Target
	fn        *ir.Function
	symbol    func(data string) string
	virtuals  *reg.Collection
	registers map[int]reg.Register
	postponed map[int]operand.Mem // see lowerAll
}

func (t Target) newEmitter(symbol func(string) string) *emitter {
	return &emitter{t, ir.NewFunction(""), symbol, reg.NewCollection(), map[int]reg.Register{}, map[int]operand.Mem{}}
}

// reg returns r as a register just wide enough for its lanes.
func (e *emitter) reg(r vec.Reg) reg.Register { return e.sized(r, r.Bytes()) }

func (e *emitter) sized(r vec.Reg, bytes int) reg.Register {
	if e.registers[r.ID] == nil {
		switch r.Class {
		case vec.Scalar:
			e.registers[r.ID] = e.virtuals.GP64()
		case vec.Predicate:
			e.registers[r.ID] = e.virtuals.K()
		default:
			e.registers[r.ID] = e.virtuals.ZMM()
		}
	}
	switch v := e.registers[r.ID].(type) {
	case reg.VecVirtual:
		return pick(bytes > 32, v.AsZ(), pick(bytes > 16, v.AsY(), v.AsX()))
	case reg.GPVirtual:
		return map[int]reg.Register{1: v.As8L(), 2: v.As16(), 4: v.As32(), 8: v.As64()}[bytes]
	default:
		return v
	}
}

// temp returns a new register like r.
func (e *emitter) temp(r vec.Reg) vec.Reg {
	r.ID = -len(e.registers) - 1
	e.reg(r)
	return r
}

// set emits an instruction that writes its last operand and reads the others.
func (e *emitter) set(mnemonic string, operands ...operand.Op) bool {
	return e.emit(mnemonic, operands, operands[:len(operands)-1])
}

// update emits an instruction that reads its last operand too.
func (e *emitter) update(mnemonic string, operands ...operand.Op) bool {
	return e.emit(mnemonic, operands, operands)
}

func (e *emitter) emit(mnemonic string, operands, inputs []operand.Op) bool {
	parts := strings.Split(mnemonic, ".")
	out := operands[len(operands)-1]
	if v, ok := out.(reg.Vec); ok {
		out = v.AsZ() // these encodings clear the rest of the register
	}
	e.fn.AddInstruction(&ir.Instruction{Opcode: parts[0], Suffixes: parts[1:], Operands: operands, Inputs: inputs, Outputs: []operand.Op{out}})
	return true
}

// read emits an instruction that writes no register.
func (e *emitter) read(mnemonic string, operands ...operand.Op) bool {
	e.fn.AddInstruction(&ir.Instruction{Opcode: mnemonic, Operands: operands, Inputs: operands})
	return true
}

// overwriting lowers an instruction that destroys input k to make its result.
func (e *emitter) overwriting(in vec.Instr, k int, emit func(target reg.Register)) bool {
	source, target := in.In[k], in.Out
	source.Type, source.Lanes = target.Type, target.Lanes
	if source.ID != target.ID && in.Spent[k] {
		e.reg(source)
		e.registers[target.ID] = e.registers[source.ID]
	} else if source.ID != target.ID {
		for _, r := range in.In {
			if r.ID == in.Out.ID {
				target = e.temp(target)
			}
		}
		e.move(source, target)
	}
	emit(e.reg(target))
	if target.ID != in.Out.ID {
		e.move(target, in.Out)
	}
	return true
}

func (e *emitter) move(from, to vec.Reg) bool {
	mnemonic := map[vec.Class]string{vec.Scalar: "MOVQ", vec.Vector: "VMOVAPS", vec.Predicate: "KMOVQ"}[to.Class]
	return e.set(mnemonic, e.sized(from, to.Bytes()), e.reg(to))
}

func (e *emitter) lower(in vec.Instr) bool {
	if in.Op == vec.OpMove {
		return e.move(in.In[0], in.Out)
	}
	return e.control(in) || e.memory(in) || e.scalar(in) || e.mask(in) ||
		in.Out.Class == vec.Vector && (e.arithmetic(in) || e.convert(in) || e.rearrange(in))
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// letter returns the suffix of integer instructions on elements of that size.
func letter(size int) string { return map[int]string{1: "B", 2: "W", 4: "D", 8: "Q"}[size] }

// precision returns the suffix of float instructions on elements of that size.
func precision(size int) string { return map[int]string{2: "PH", 4: "PS", 8: "PD"}[size] }
