package main

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/view"
)

// A catalogue is the operations on one element type, by name. Those along axes use the given ones.
type catalogue map[string]*operation

// A binder prepares our side of an operation.
type binder = func(in []nd.AnyArray) bound

func (c catalogue) add(name, numpy, torch string, bind binder) *operation {
	c[name] = &operation{name: name, numpy: numpy, torch: torch, bind: bind}
	return c[name]
}

// addUfuncs adds those that both peers know by the same name, on the same arguments.
func (c catalogue) addUfuncs(args string, binders map[string]binder) {
	for name, bind := range binders {
		call := name + "(" + args + "$)"
		if strings.HasSuffix(args, "3") {
			name += " scalar"
		}
		c.add(name, "np."+call, "torch."+call, bind)
	}
}

// addAlong adds one in whose Python "#" stands for the axes.
func (c catalogue) addAlong(name string, axes []int, numpy, torch string, bind binder) *operation {
	text := strings.Trim(view.Shape(axes).String(), "(,)")
	if len(axes) > 1 {
		text = "(" + text + ")"
	}
	op := c.add(name, strings.ReplaceAll(numpy, "#", text), strings.ReplaceAll(torch, "#", text), bind)
	op.name += " over " + text
	return op
}

var catalogued = map[dtype.DType]func(catalogue, []int){
	dtype.TypeBool: addBools, u8: addIntegers[uint8], i16: addIntegers[int16], i32: addIntegers[int32], i64: addIntegers[int],
	f16: addFloats[dtype.Float16], f32: addFloats[float32], f64: addFloats[float64], c64: addComplex,
}

func operations(t dtype.DType, axes ...int) catalogue {
	if axes == nil {
		axes = []int{0}
	}
	c := catalogue{}
	catalogued[t](c, axes)
	return c
}

// otherNames lists the operations that no family is about.
var otherNames = sync.OnceValue(func() []string {
	all := catalogue{}
	for t := range catalogued {
		maps.Copy(all, operations(t))
	}
	for _, name := range append([]string{"where", "mask", "take", "view", "matmul"}, formulaNames...) {
		delete(all, name)
	}
	return slices.Sorted(maps.Keys(all))
})

// named returns an operation on inputs of the first one's type.
func named(name string, inputs ...input) benchCase {
	return operations(inputs[0].t)[name].on(inputs...)
}

func alongAxes(name string, in input, axes ...int) benchCase {
	return operations(in.t, axes...)[name].on(in)
}

func addBools(c catalogue, axes []int) {
	addLogic(c)
	addTruths[bool](c, axes)
}

func addNumbers[T dtype.Number](c catalogue, axes []int) {
	addArithmetic[T](c)
	addTruths[T](c, axes)
	addMaking[T](c)
	addJoining[T](c, axes)
	addIndexing[T](c, axes)
	addProducts[T](c)
}

func addComplex(c catalogue, axes []int) {
	addNumbers[complex64](c, axes)
	addInexact[complex64](c)
	addTotals[complex64](c, axes)
	addParts(c)
}

func addReals[T dtype.Real](c catalogue, axes []int) {
	addNumbers[T](c, axes)
	addOrdered[T](c)
	addExtremes[T](c, axes)
	addSorting[T](c, axes)
}

func addIntegers[T dtype.Integer](c catalogue, axes []int) {
	addReals[T](c, axes)
	addBitwise[T](c)
	addIntegerTotals[T](c, axes)
}

func addFloats[T dtype.Float](c catalogue, axes []int) {
	addReals[T](c, axes)
	addInexact[T](c)
	addFloatFunctions[T](c)
	addTotals[T](c, axes)
	addStatistics[T](c, axes)
	addFormulas[T](c)
}
