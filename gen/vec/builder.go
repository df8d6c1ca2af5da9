package vec

import (
	"errors"
	"fmt"
	"slices"
)

// Reasons for which a target cannot have a kernel.
var (
	ErrUnsupported = errors.New("no such instruction")
	ErrTooWide     = errors.New("more lanes than fit in a register")
)

// A Builder records one kernel.
type Builder struct {
	Target
	prologue, code []Instr
	registers      int
	labels         int
	stack          int
	hoisted        map[string]Reg
	shared         map[sharedConstant]Reg // while interleaving
	masks          map[int]Mask           // constants, by their bits
	narrowings     map[int]narrowing      // by the register of the result
	budget         Budget
	ordinary       bool // see Vec.Ordinarily
}

// A sharedConstant is one that all the interleaved chains load at the same step.
type sharedConstant struct {
	step int
	data string
}

// A Budget limits the registers that a kernel asks for.
type Budget struct {
	Constants int // how many get a register for the whole kernel
	Chains    int // how many bodies [Builder.Interleave] runs side by side
}

// Budgets returns those worth trying on t, the fastest first.
func Budgets(t Target) (budgets []Budget) {
	for chains := 4; chains > 0; chains-- {
		for constants := t.Registers() - 8; constants >= 0; constants -= 4 {
			budgets = append(budgets, Budget{constants, chains})
		}
	}
	return budgets
}

// Build records what write does.
func Build(t Target, budget Budget, write func(*Builder)) (f Func, err error) {
	defer func() {
		if p := recover(); p != nil {
			if err, _ = p.(error); !errors.Is(err, ErrUnsupported) && !errors.Is(err, ErrTooWide) {
				panic(p)
			}
		}
	}()
	b := &Builder{Target: t, hoisted: map[string]Reg{}, masks: map[int]Mask{}, narrowings: map[int]narrowing{}, budget: budget}
	write(b)
	code := withoutDeadCode(slices.Concat(b.prologue, b.code))
	markSpent(code)
	return Func{code, b.stack}, nil
}

// Unsupported gives up on the kernel for this target.
func Unsupported(what any) { panic(fmt.Errorf("%w: %v", ErrUnsupported, what)) }

func (b *Builder) newReg(class Class, t Type, lanes int) Reg {
	b.registers++
	r := Reg{b.registers, class, t, lanes}
	if class == Vector && r.Bytes() > b.Width() {
		panic(ErrTooWide)
	}
	return r
}

// try records in if the target has it.
func (b *Builder) try(in Instr) bool {
	has := b.Has(in)
	if has {
		b.code = append(b.code, in)
	}
	return has
}

func (b *Builder) must(in Instr) Reg {
	if !b.try(in) {
		Unsupported(in)
	}
	return in.Out
}

// Chains returns how many bodies [Builder.Interleave] runs side by side.
func (b *Builder) Chains() int { return b.budget.Chains }

// Interleave runs body n times, and deals out the instructions in turn so that
// the CPU sees independent chains side by side. The bodies must not branch.
func (b *Builder) Interleave(n int, body func(i int)) {
	for first := 0; first < n; first += b.budget.Chains {
		b.interleave(min(b.budget.Chains, n-first), func(i int) { body(first + i) })
	}
}

func (b *Builder) interleave(n int, body func(i int)) {
	before := b.code
	chains := make([][]Instr, n)
	b.shared = map[sharedConstant]Reg{}
	for i := range chains {
		b.code = nil
		body(i)
		chains[i] = b.code
	}
	b.code, b.shared = before, nil
	for step, more := 0, true; more; step++ {
		more = false
		for _, chain := range chains {
			if step < len(chain) && chain[step].Op != "" {
				b.code, more = append(b.code, chain[step]), true
			}
		}
	}
}

// loadOnce records the load of a constant, unless an earlier chain has it at this step.
func (b *Builder) loadOnce(in Instr) Reg {
	key := sharedConstant{len(b.code), in.Data}
	if r, loaded := b.shared[key]; loaded {
		b.code = append(b.code, Instr{}) // keeps the chains in step
		return r
	}
	if b.shared != nil {
		b.shared[key] = in.Out
	}
	return b.must(in)
}

func withoutDeadCode(code []Instr) []Instr {
	for {
		read := map[int]bool{}
		for _, in := range code {
			for _, r := range in.In {
				read[r.ID] = read[r.ID] || r.ID != in.Out.ID
			}
		}
		before := len(code)
		code = slices.DeleteFunc(code, func(in Instr) bool { return in.Out.Class != None && !read[in.Out.ID] })
		if len(code) == before {
			return code
		}
	}
}

// markSpent finds the last reads of registers that live within one run of
// straight code, and those that the instruction itself replaces.
func markSpent(code []Instr) {
	type life struct {
		run, writes, lastRead int
		escapes               bool
	}
	lives, run := map[int]*life{}, 0
	for i, in := range code {
		if in.Op == OpLabel || in.Op == OpJump {
			run++
		}
		for _, r := range in.In {
			if l := lives[r.ID]; l != nil {
				l.lastRead, l.escapes = i, l.escapes || l.run != run
			}
		}
		if lives[in.Out.ID] == nil {
			lives[in.Out.ID] = &life{run: run}
		}
		lives[in.Out.ID].writes++
	}
	for i := range code {
		in := &code[i]
		in.Spent = make([]bool, len(in.In))
		for k, r := range in.In {
			l := lives[r.ID]
			free := l != nil && l.writes == 1 && !l.escapes && l.lastRead == i && lives[in.Out.ID].writes == 1
			in.Spent[k] = free || r.ID == in.Out.ID
		}
	}
}

// assign makes variable hold value. A value that was just computed, and is
// handed over for good, is computed there in the first place.
func (b *Builder) assign(variable, value Reg, handedOver bool) {
	if last := len(b.code) - 1; handedOver && last >= 0 && b.code[last].Out.ID == value.ID && value.ID == b.registers && b.code[last].Op != OpConst {
		b.code[last].Out.ID = variable.ID
		return
	}
	b.must(Instr{Op: OpMove, Out: variable, In: []Reg{value}})
}
