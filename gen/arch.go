package main

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/ndarray/ndarray/gen/algo"
	"github.com/ndarray/ndarray/gen/neon"
	"github.com/ndarray/ndarray/gen/vec"
	"github.com/ndarray/ndarray/gen/x86"
)

// An assembler is a target that can print a kernel.
type assembler interface {
	vec.Target
	Assemble(name string, f vec.Func, symbol func(data string) string) (string, error)
}

type tier struct {
	name string
	assembler
}

// An architecture is one build of the tables, with its tiers above plain Go.
type architecture struct {
	suffix, constraint string
	tiers              []tier
}

var architectures = []architecture{
	{"amd64", "!purego", []tier{{"AVX2", x86.AVX2}, {"AVX512", x86.AVX512}}},
	{"arm64", "!purego", []tier{{"NEON", neon.Target{}}}},
	{"other", "purego || !(amd64 || arm64)", nil},
}

// An assembly is one file of it.
type assembly struct {
	text, data, declarations strings.Builder
	symbols, names           map[string]string // by contents, so that equal ones are written once
}

func (a *assembly) symbol(data string) string {
	name, known := a.symbols[data]
	if !known {
		name = fmt.Sprint("constant", len(a.symbols))
		a.symbols[data] = name
		for at := 0; at < len(data); at += 8 {
			word, value := data[at:min(at+8, len(data))], uint64(0)
			for i := range len(word) {
				value |= uint64(word[i]) << (8 * i)
			}
			fmt.Fprintf(&a.data, "DATA %s<>+%d(SB)/%d, $%#x\n", name, at, len(word), value)
		}
		fmt.Fprintf(&a.data, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(data))
	}
	return name
}

// add returns the name of k's assembly for t, or "" if t cannot have it.
func (a *assembly) add(k algo.Kernel, t tier) (string, error) {
	name := k.Name + t.name
	text, err := a.assemble(name, k, t)
	if errors.Is(err, vec.ErrUnsupported) {
		if *verbose {
			log.Printf("%s: %v", name, err)
		}
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	body := strings.ReplaceAll(text, name, "")
	if a.names[body] == "" {
		a.names[body] = name
		fmt.Fprintf(&a.text, "\n%s", text)
		fmt.Fprintf(&a.declarations, "\n//go:noescape\nfunc %s(b *raw.Block)\n", name)
	}
	return a.names[body], nil
}

// assemble uses as many lanes, and keeps as many constants in registers, as fit.
func (a *assembly) assemble(name string, k algo.Kernel, t tier) (text string, err error) {
	for width, budgets := t.Width(), vec.Budgets(t); len(budgets) > 0; {
		var f vec.Func
		f, err = vec.Build(t, budgets[0], func(b *vec.Builder) { k.Write(b, width) })
		if errors.Is(err, vec.ErrTooWide) && width > 2 {
			width /= 2
			continue
		} else if err != nil {
			break
		}
		if text, err = t.Assemble(name, f, a.symbol); err == nil {
			if *verbose && budgets[0].Chains < 4 {
				log.Printf("%s: registers for only %d chains", name, budgets[0].Chains)
			}
			break
		}
		budgets = budgets[1:]
	}
	return text, err
}

func (arch architecture) write(f algo.Family) error {
	a := &assembly{symbols: map[string]string{}, names: map[string]string{}}
	var tables strings.Builder
	for _, table := range f.Tables {
		entries := make([]string, 1+len(arch.tiers))
		for _, k := range table.Kernels {
			best := k.Plain
			for level := range entries {
				if level > 0 && k.Write != nil {
					name, err := a.add(k, arch.tiers[level-1])
					if err != nil {
						return err
					} else if name != "" && k.Wrap != "" {
						best = "func(b *raw.Block) { " + fmt.Sprintf(k.Wrap, "asm."+name) + " }"
					} else if name != "" {
						best = "asm." + name
					}
				}
				if best != "" {
					entries[level] += fmt.Sprintf("%s: %s,\n", k.Key, best)
				}
			}
		}
		facts := fmt.Sprint("cost: ", table.Cost)
		if table.Link != 0 {
			facts += fmt.Sprint(", Link: ", table.Link)
		}
		fmt.Fprintf(&tables, "\n// %s %s\nvar %[1]s = Op{%[3]s, tiers: tiers{{\n%s}}}\n", table.Name, table.Doc, facts, strings.Join(entries, "}, {\n"))
	}
	file, constraint := f.Name+"_"+arch.suffix, "//go:build "+arch.constraint+"\n\n"
	err := writeGo("nd/internal/loops/zz_"+file+".go", constraint+"package loops\n"+importAll+tables.String())
	if err != nil || a.text.Len() == 0 {
		return err
	}
	return errors.Join(
		writeGo("nd/internal/loops/asm/"+file+".go", constraint+"package asm\n"+importAll+a.declarations.String()),
		writeFile("nd/internal/loops/asm/"+file+".s", []byte(header+constraint+"#include \"textflag.h\"\n\n"+a.data.String()+a.text.String())),
	)
}

// layoutAssertions returns code that compiles only if the structs that assembly
// reads are laid out as the generator believes.
func layoutAssertions() string {
	source := "//go:build amd64 || arm64\n\npackage loops\n" + importAll +
		"\n// An index out of range here means that the assembly must be generated again.\nvar _ = [...]struct{}{\n"
	for _, fact := range []struct {
		expression string
		value      int
	}{
		{"unsafe.Offsetof(raw.Block{}.Ptr)", vec.PtrOffset},
		{"unsafe.Offsetof(raw.Block{}.Step)", vec.StepOffset},
		{"unsafe.Offsetof(raw.Block{}.Cols)", vec.ColsOffset},
		{"unsafe.Offsetof(raw.Block{}.Rows)", vec.RowsOffset},
		{"unsafe.Offsetof(raw.Block{}.Aux)", vec.AuxOffset},
		{"unsafe.Offsetof(raw.Block{}.Fault)", vec.FaultOffset},
		{"unsafe.Offsetof(raw.Counts{}.F64)", algo.CountsOffset64},
		{"unsafe.Offsetof(raw.Counts{}.F32)", algo.CountsOffset32},
		{"unsafe.Offsetof(ShuffleTable{}.offset)", algo.ShuffleOffset},
		{"unsafe.Offsetof(ShuffleTable{}.load)", algo.ShuffleLoad},
		{"unsafe.Offsetof(ShuffleTable{}.store)", algo.ShuffleStore},
		{"unsafe.Offsetof(raw.Link{}.Code)", algo.LinkCodeOffset},
		{"unsafe.Offsetof(raw.Link{}.First)", algo.LinkFirstOffset},
		{"unsafe.Offsetof(raw.Link{}.Step)", algo.LinkStepOffset},
		{"unsafe.Offsetof(raw.Link{}.Mask)", algo.LinkMaskOffset},
		{"unsafe.Offsetof(raw.Link{}.Ahead)", algo.LinkAheadOffset},
		{"unsafe.Sizeof(raw.Link{})", algo.LinkBytes},
		{"raw.LinkLoad", algo.LinkLoad},
		{"raw.LinkStore", algo.LinkStore},
		{"raw.LinkEnd", algo.LinkEnd},
		{"raw.LinkSplat", algo.LinkSplat},
		{"raw.LinkSwapped", algo.LinkSwapped},
		{"raw.ChainBytes", algo.ChainBytes},
		{"raw.Repeatable", algo.Repeatable},
		{"MaxPlanes", algo.MaxPlanes},
		{"GatherBytes", algo.GatherBytes},
		{"raw.NetworkBytes", algo.NetworkBytes},
		{"raw.Ahead", algo.Ahead},
		{"raw.Streamed", algo.Streamed},
		{"raw.DivideByZero", algo.Fault("DivideByZero")},
		{"raw.NegativePower", algo.Fault("NegativePower")},
		{"raw.Overflow", algo.Fault("Overflow")},
		{"raw.Unusual", algo.Fault("Unusual")},
	} {
		source += fmt.Sprintf("[1]struct{}{}[%s-%d],\n", fact.expression, fact.value)
	}
	return source + "}\n"
}
