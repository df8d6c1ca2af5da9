// Package neon lowers kernels to arm64. Go's assembler lacks most of NEON's
// mnemonics, so vector instructions are encoded here and printed as words, each
// with its text in the GNU syntax as a comment.
package neon

import (
	"fmt"
	"strings"

	"github.com/ndarray/ndarray/gen/vec"
)

// Target is arm64's Advanced SIMD.
type Target struct{}

// Width returns the bytes in a vector.
func (Target) Width() int { return 16 }

// Registers returns the number of vector registers.
func (Target) Registers() int { return 32 }

// HasMasks reports that masks live in vectors.
func (Target) HasMasks() bool { return false }

// Has reports whether in can be lowered.
func (Target) Has(in vec.Instr) bool {
	return (&emitter{symbol: func(string) string { return "" }}).lower(in)
}

// Assemble returns f as the text of a function. symbol names constant data.
func (Target) Assemble(name string, f vec.Func, symbol func(data string) string) (string, error) {
	physical, err := allocate(f.Code)
	if err != nil {
		return "", err
	}
	e := &emitter{physical: physical, symbol: symbol, stack: f.Stack}
	fmt.Fprintf(&e.text, "TEXT ·%s(SB), NOSPLIT, $%d-8\n", name, f.Stack)
	for _, in := range f.Code {
		e.lower(in)
	}
	e.line("RET")
	return e.text.String(), nil
}

// Registers that the allocator leaves to single lowerings.
const (
	spareScalar = 15
	spareVector = 31
)

type emitter struct {
	text     strings.Builder
	physical map[int]int
	symbol   func(data string) string
	stack    int
}

func (e *emitter) number(r vec.Reg) int { return e.physical[r.ID] }

// line prints an instruction that Go's assembler knows.
func (e *emitter) line(format string, args ...any) bool {
	fmt.Fprintf(&e.text, "\t"+format+"\n", args...)
	return true
}

// word prints an encoded instruction.
func (e *emitter) word(bits int, format string, args ...any) bool {
	return e.line("WORD $%#08x // %s", uint32(bits), fmt.Sprintf(format, args...))
}

func (e *emitter) lower(in vec.Instr) bool {
	return e.control(in) || e.memory(in) || in.Out.Class == vec.Scalar && e.scalar(in) ||
		in.Out.Class == vec.Vector && (e.arithmetic(in) || e.convert(in) || e.rearrange(in))
}
