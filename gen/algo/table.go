// Package algo defines every kernel: its plain Go form and its vector form,
// side by side, one family to a file. Nothing here names a CPU.
package algo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/gen/vec"
)

type (
	// Vec is a vector register.
	Vec = vec.Vec
	// Mask is a truth for each lane.
	Mask = vec.Mask
	// Int is an integer or an address.
	Int = vec.Int
	// N is a constant integer.
	N = vec.N
)

// A Family is the contents of one set of generated files.
type Family struct {
	Name   string
	Tables []Table
	Loops  []string      // Go source of the plain loops
	Public []Elementwise // operations that packages nd and kernels export
}

// A Table becomes a variable of type loops.Op.
type Table struct {
	Name, Doc string
	Cost      int
	Link      int // its code in a chain, or 0
	Kernels   []Kernel
}

// A Kernel is one entry of a table.
type Kernel struct {
	Key   string // a Go constant: a DType, unless the table says otherwise
	Name  string // of its assembly
	Plain string // a Go expression; empty if there is only vector code
	// Write records the vector code for registers of width bytes, and is tried
	// again with half of them if some value does not fit. It may be nil.
	Write func(b *vec.Builder, width int)
	// Wrap, if set, is a Go statement that runs block b with the assembly %s.
	Wrap string
}

// Families returns all that there is to generate.
func Families() []Family {
	return []Family{
		moves(),
		elementwiseFamily("arithmetic", arithmetic),
		elementwiseFamily("division", division),
		elementwiseFamily("compare", comparisons),
		elementwiseFamily("logic", logic),
		elementwiseFamily("rounding", rounding),
		elementwiseFamily("exponential", exponentials),
		elementwiseFamily("logarithm", logarithms),
		elementwiseFamily("power", powers()),
		trigonometry(),
		chains(slices.Concat(arithmetic, division, powers())),
		casts(),
		folds(),
		selection(),
		products(),
	}
}

func typed(table string, t vec.Type) Kernel {
	return Kernel{Key: "dtype.Type" + t.Name(), Name: table + t.Name()}
}

// goForms is plain Go, by the kinds of element that it serves.
type goForms map[vec.Kind]string

func (g goForms) kinds() []vec.Kind { return slices.Sorted(maps.Keys(g)) }

// suffix tells apart the loops of one operation.
func (g goForms) suffix(kinds vec.Kind) string {
	if len(g) == 1 {
		return ""
	}
	return upperFirst(typeSet(kinds))
}

// typeSet returns the name of the constraint, in package loops, for those kinds.
func typeSet(kinds vec.Kind) string {
	name, known := map[vec.Kind]string{
		vec.Boolean: "boolean", vec.Signed: "signed", vec.Unsigned: "unsigned", vec.Integer: "integer", vec.Float: "float",
		vec.Complex: "complexFloat", vec.Halves: "half", ordered: "ordered", native: "number", native | vec.Boolean: "element",
		vec.Float | vec.Complex: "inexact", vec.Integer | vec.Boolean: "logical",
	}[kinds]
	if !known {
		panic(fmt.Sprintf("no constraint for kinds %b", kinds))
	}
	return name
}

// The kinds on which Go has operators.
const (
	ordered = vec.Integer | vec.Float
	native  = ordered | vec.Complex
)

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// tree combines values pairwise.
func tree(n int, leaf func(i int) Vec, combine func(a, b Vec) Vec) Vec {
	if n == 1 {
		return leaf(0)
	}
	return combine(tree(n/2, leaf, combine), tree(n-n/2, func(i int) Vec { return leaf(n/2 + i) }, combine))
}

func same(x Vec) Vec { return x }

func upperFirst(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
