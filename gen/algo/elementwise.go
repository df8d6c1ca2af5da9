package algo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/gen/plain"
	"github.com/ndarray/ndarray/gen/vec"
)

// An Elementwise is one row of the table from which an operation's plain loops,
// vector loops and public functions all come.
type Elementwise struct {
	Name string
	Doc  string   // follows "Name returns"; without one, the operation is not public
	Args string   // the inputs' names, if not a, b and c
	Also vec.Kind // kinds that the public functions take though no plain loop does
	// Go is the definition, on elements of type T. Half floats need none: the
	// engine widens them.
	Go     goForms
	Vector formula
	On     vec.Kind // the kinds that get vector code; all but halves and complex by default
	Refuse refusal
	// Below bounds the magnitudes that get vector code. The kernel stops at
	// others, and a wrapper in Go has the plain loop take those.
	Below func(t vec.Type) float64
	// Leaves gives the test, or nil, for pairs that the vector code cannot take. The
	// plain loop then finishes the row, with the same bits, and does any refusing.
	Leaves    func(t vec.Type) func(x []Vec) Mask
	Branches  vec.Kind // the kinds whose vector code does, and so cannot be interleaved
	Ordinary  interval // where Vector may run as vec.Vec.Ordinarily, if that is given
	Lowered   bool     // Go calls a function that is lowered from Vector
	Scalar    bool     // also export a form whose later inputs are single values
	ScalarVia string   // the function of package nd that runs that form, if not the usual
	// ByScalar, if set, is a faster way for that form on integers of up to 32 bits.
	// It needs Refuse; see mapping.prepare.
	ByScalar func(b Vec) func(a Vec) Vec
	Cost     int // of a float32 in the widest vectors; see loops.Op.Cost
}

// A formula is vector code on inputs that have been widened to their working type.
type formula struct {
	Arity int
	Tests bool // the result is a bool
	eval  func(t vec.Type, x []Vec) Vec
}

// A refusal is input on which a kernel stops with a fault.
type refusal struct {
	On     vec.Kind
	Fault  string
	Go     string
	Vector func(x []Vec) Mask
}

func unary(f func(a Vec) Vec) formula {
	return formula{1, false, func(_ vec.Type, x []Vec) Vec { return f(x[0]) }}
}

func binary(f func(a, b Vec) Vec) formula {
	return formula{2, false, func(_ vec.Type, x []Vec) Vec { return f(x[0], x[1]) }}
}

func ternary(f func(a, b, c Vec) Vec) formula {
	return formula{3, false, func(_ vec.Type, x []Vec) Vec { return f(x[0], x[1], x[2]) }}
}

func predicate(f func(a Vec) Mask) formula {
	return formula{1, true, func(_ vec.Type, x []Vec) Vec { return f(x[0]).Ones(vec.Bool) }}
}

func relation(f func(a, b Vec) Mask) formula {
	return formula{2, true, func(_ vec.Type, x []Vec) Vec { return f(x[0], x[1]).Ones(vec.Bool) }}
}

// Inputs returns the names of the inputs.
func (e Elementwise) Inputs() []string {
	return strings.Split(cmp.Or(e.Args, "a, b, c"), ", ")[:e.Vector.Arity]
}

// Plain returns the kinds that have a plain loop.
func (e Elementwise) Plain() (kinds vec.Kind) {
	for k := range e.Go {
		kinds |= k
	}
	return kinds
}

// Takes returns the kinds that package nd accepts.
func (e Elementwise) Takes() vec.Kind {
	if e.Plain()&vec.Float != 0 {
		return e.Plain() | e.Also | vec.Halves
	}
	return e.Plain() | e.Also
}

func (e Elementwise) loweredName() string { return lowerFirst(e.Name) + "Float" }

func elementwiseFamily(name string, rows []Elementwise) Family {
	f := Family{Name: name}
	for _, e := range rows {
		table := Table{Name: e.Name, Cost: e.Cost, Link: linkCode(e.Name), Doc: "is an elementwise kernel."}
		if e.Lowered {
			f.Loops = append(f.Loops, plain.Function(e.loweredName(), e.Inputs(), func(x []Vec) Vec { return e.Vector.eval(vec.F64, x) }))
		}
		loops := map[vec.Type]string{}
		for _, kinds := range e.Go.kinds() {
			loop := lowerFirst(e.Name) + e.Go.suffix(kinds) + "Loop"
			f.Loops = append(f.Loops, e.plainLoop(loop, kinds))
			for _, t := range vec.Types(kinds) {
				loops[t] = fmt.Sprintf("%s[%s]", loop, t.Go())
			}
		}
		for _, t := range vec.Types(e.Takes()) {
			table.Kernels = append(table.Kernels, e.kernel(t, loops[t]))
		}
		if f.Tables = append(f.Tables, table); e.ByScalar != nil {
			f.Tables = append(f.Tables, e.scalarTable(table))
		}
		if e.Doc != "" {
			f.Public = append(f.Public, e)
		}
	}
	return f
}

// ScalarTable returns the name of the table that serves the Scalar form.
func (e Elementwise) ScalarTable() string {
	if e.ByScalar == nil {
		return e.Name
	}
	return e.Name + "ByScalar"
}

func (e Elementwise) scalarTable(general Table) Table {
	table := Table{Name: e.ScalarTable(), Cost: e.Cost, Doc: "is " + e.Name + " for a second input of one value.", Kernels: slices.Clone(general.Kernels)}
	for i, t := range vec.Types(e.Takes()) {
		if k := &table.Kernels[i]; t.Is(vec.Integer) && t.Size <= 4 {
			k.Name = table.Name + t.Name()
			k.Write = mapping{types: []vec.Type{t, t, t}, unroll: 4, prepare: e.ByScalar, stop: e.Refuse.Vector, fault: faults[e.Refuse.Fault]}.write
		}
	}
	return table
}

func (e Elementwise) plainLoop(name string, kinds vec.Kind) string {
	result, body := "T", "dst[i] = "+e.Go[kinds]
	if e.Vector.Tests {
		result = "bool"
	}
	if e.Refuse.On&kinds != 0 {
		body = fmt.Sprintf("if %s {\nblock.Fault = raw.%s\nreturn\n}\n%s", e.Refuse.Go, e.Refuse.Fault, body)
	}
	return plainMap(fmt.Sprintf("%s[T %s]", name, typeSet(kinds)), result, e.Inputs(), body)
}

// plainMap returns a Go loop whose body sets dst[i] from inputs of type T.
func plainMap(name, result string, inputs []string, body string) string {
	var rows, elements string
	for k, in := range inputs {
		rows += fmt.Sprintf("%sRow := raw.Row[T](block, %d, r)[:len(dst)]\n", in, k+1)
		elements += fmt.Sprintf("%s := %[1]sRow[i]\n", in)
	}
	return fmt.Sprintf("func %s(block *raw.Block) {\nfor r := range block.Rows {\ndst := raw.Row[%s](block, 0, r)\n%sfor i := range dst {\n%s%s\n}\n}\n}\n",
		name, result, rows, elements, body)
}

func (e Elementwise) kernel(t vec.Type, plain string) Kernel {
	k := typed(e.Name, t)
	k.Plain = plain
	if f, has := complexFunctions[e.Name]; has && t.Is(vec.Complex) {
		k.Write, k.Wrap = f.mapping(t).write, fmt.Sprintf("guarded(b, %%s, %s, outside[%s](%v, %v))", plain, t.Go(), leastPart, f.below)
		return k
	}
	if e.Vector.eval == nil || !t.Is(cmp.Or(e.On, ordered|vec.Boolean)) {
		return k
	}
	m := mapping{types: []vec.Type{t}, unroll: 4, ordinary: e.Ordinary}
	if e.Vector.Tests {
		m.types[0] = vec.Bool
	}
	for range e.Vector.Arity {
		m.types = append(m.types, t)
	}
	m.eval = func(x []Vec) Vec {
		for i := range x {
			x[i] = x[i].To(t.Working())
		}
		return e.Vector.eval(t, x)
	}
	if t.Is(e.Branches) {
		m.unroll = 1
	} else if e.Cost > 0 {
		m.unroll = 0
	}
	if e.Leaves != nil && e.Leaves(t) != nil {
		m.stop, m.fault = e.Leaves(t), faults["Unusual"]
		k.Wrap = fmt.Sprintf("finishing(b, %%s, %s, %d)", plain, t.Size)
	} else if t.Is(e.Refuse.On) {
		m.stop, m.fault = e.Refuse.Vector, faults[e.Refuse.Fault]
	} else if e.Below != nil {
		m.stop, m.fault = func(x []Vec) Mask { return x[0].Abs().GreaterEqual(x[0].Const(e.Below(t))) }, faults["Unusual"]
		k.Wrap = fmt.Sprintf("guarded(b, %%s, %s, atLeast[%s](%v))", plain, t.Go(), e.Below(t))
	}
	k.Write = m.write
	return k
}

// faults are the values of raw.Fault, which the generated code asserts.
var faults = map[string]int{"DivideByZero": 1, "NegativePower": 2, "Overflow": 3, "Unusual": 4}

// Fault returns the value of a raw.Fault that kernels set.
func Fault(name string) int { return faults[name] }
