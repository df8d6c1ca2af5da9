package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/view"
)

// An input describes an array so that both languages can make the same view of
// the same data.
type input struct {
	t         dtype.DType
	shape     []int
	order     []int // the axes from outermost in memory to innermost; nil is row-major
	steps     []int // along each axis, as in a[::step]; nil is all ones
	low, high float64
}

// of returns a row-major input of values that suit most operations.
func of(t dtype.DType, shape ...int) input {
	in := input{t: t, shape: shape, low: -4, high: 4}
	if t.IsInteger() {
		in.low, in.high = 0, 100
	}
	return in
}

func (in input) inOrder(order ...int) input   { in.order = order; return in }
func (in input) stepped(steps ...int) input   { in.steps = steps; return in }
func (in input) from(low, high float64) input { in.low, in.high = low, high; return in }

// axes returns the permutation that takes the stored array to the input.
func (in input) axes() (axes []int) {
	for axis := range in.shape {
		if axes = append(axes, axis); in.order != nil {
			axes[axis] = slices.Index(in.order, axis)
		}
	}
	return axes
}

func (in input) String() string {
	text := fmt.Sprint(in.t, view.Shape(in.shape))
	if in.order != nil {
		text += fmt.Sprint(" order", in.order)
	}
	if in.steps != nil {
		text += fmt.Sprint(" steps", in.steps)
	}
	return text
}

// make returns the stored array, and the view of it.
func (in input) make(r *rand.Rand) (base, viewed nd.AnyArray) {
	return map[dtype.DType]func(input, *rand.Rand) (base, viewed nd.AnyArray){
		dtype.TypeBool: makeAs[bool], u8: makeAs[uint8], i16: makeAs[int16], i32: makeAs[int32], i64: makeAs[int],
		f16: makeAs[dtype.Float16], f32: makeAs[float32], f64: makeAs[float64], c64: makeAs[complex64],
	}[in.t](in, r)
}

func makeAs[T dtype.Element](in input, r *rand.Rand) (base, viewed nd.AnyArray) {
	stored, notation := make([]int, len(in.shape)), ""
	for axis, at := range in.axes() {
		stored[at] = in.shape[axis]
	}
	for axis, step := range in.steps {
		stored[in.axes()[axis]] *= max(step, -step)
		notation += fmt.Sprintf("::%d,", step)
	}
	values := random.Uniform[float64](r, in.low, in.high, stored...)
	if in.t == dtype.TypeBool {
		nd.MaximumScalarInto(values, values, 0)
	}
	a := nd.Cast[T](values)
	if in.t.IsComplex() {
		nd.CastInto(a, nd.Complex[complex128](values, values.Flip()))
	}
	return a, a.Permute(in.axes()...).View(notation + "...")
}

// Short names for the tables of cases.
const (
	u8  = dtype.TypeUint8
	i16 = dtype.TypeInt16
	i32 = dtype.TypeInt32
	i64 = dtype.TypeInt64
	f16 = dtype.TypeFloat16
	f32 = dtype.TypeFloat32
	f64 = dtype.TypeFloat64
	c64 = dtype.TypeComplex64
)
