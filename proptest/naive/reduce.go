package naive

import (
	"math"
	"slices"
)

// Reduce drops the given axes, or all if none is given. Each element of the
// result is f of the elements that differ only along them, in row-major order.
func Reduce[T, U any](a Array[T], axes []int, f func(lane []T) U) Array[U] {
	var reduced []int
	for axis, listed := range axisSet(axes, len(a.Shape)) {
		if listed || len(axes) == 0 {
			reduced = append(reduced, axis)
		}
	}
	a = a.MoveLast(reduced...)
	kept := len(a.Shape) - len(reduced)
	length, rest := Size(a.Shape[kept:]), a.Data
	return Build(a.Shape[:kept], func([]int) U {
		lane := rest[:length:length]
		rest = rest[length:]
		return f(lane)
	})
}

// Summable returns values of which any n add up exactly in any order, when
// read as type t and summed as type to. Sums can then be compared exactly, so
// one element dropped among a million is seen. Half floats sum in float32.
func Summable(t, to Type, n int) Domain {
	if !t.Is(Inexact) && t == to {
		return Domain{}
	}
	limit := math.Ldexp(1, min(t.Precision(), to.Precision())) - 1
	if to.Is(Inexact) {
		limit = min(limit, math.Ldexp(1, max(to.Precision(), Float32.Precision()))/float64(max(n, 1)))
	}
	d := Domain{Hi: max(1, min(math.Floor(limit), 1<<52)), Whole: true, Finite: !to.Is(Inexact)}
	if !to.Is(Unsigned) {
		d.Lo = -d.Hi
	}
	return d
}

// Reducing is the [Op.Args] of a reduction: one input of [Summable] values, and
// some of its axes.
func Reducing(s Source, t, to Type) Call {
	if to == 0 {
		to = t
	}
	shape := s.Shape(0)
	return Call{[]Tensor{s.Tensor(t, shape, Summable(t, to, Size(shape)))}, Params{Axes: s.Axes(len(shape))}}
}

// reduction defines an operation by what it does to one lane.
func reduction(name string, takes Kind, result func(Type) Type, f func(t Type, lane []Value) Value) Op {
	return Op{Name: name, Takes: takes, AnyZero: true, Args: Reducing, Eval: func(c Call) Tensor {
		t := c.Inputs[0].Type
		return Tensor{result(t), Reduce(c.Inputs[0].Array, c.Axes, func(lane []Value) Value { return result(t).Fit(f(t, lane)) })}
	}}
}

// as returns the form of op that takes any type, and first casts it to the one asked for.
func (op Op) as() Op {
	eval := op.Eval
	op.Name, op.Takes, op.To = op.Name+"_as", Any, op.Takes
	op.Eval = func(c Call) Tensor {
		inputs := make([]Tensor, len(c.Inputs))
		for i, in := range c.Inputs {
			inputs[i] = in.Cast(c.To)
		}
		return eval(Call{inputs, c.Params})
	}
	return op
}

func always(t Type) func(Type) Type { return func(Type) Type { return t } }

// drawing is [Op.On] for every type.
func (op Op) drawing(d Domain) Op { return op.On(Any, d) }

// refusingEmpty returns op with [ErrEmpty] for lanes of no elements, even if there are no lanes.
func (op Op) refusingEmpty() Op {
	eval := op.Eval
	op.Eval = func(c Call) Tensor {
		shape := c.Inputs[0].Shape
		for axis, listed := range axisSet(c.Axes, len(shape)) {
			if (listed || len(c.Axes) == 0) && shape[axis] == 0 {
				panic(ErrEmpty)
			}
		}
		return eval(c)
	}
	return op
}

// AlongAxis is [Reducing] with exactly one axis.
func AlongAxis(s Source, t, to Type) Call {
	if to == 0 {
		to = t
	}
	shape := s.Shape(1)
	return Call{[]Tensor{s.Tensor(t, shape, Summable(t, to, Size(shape)))}, Params{Axes: s.Axes(len(shape))[:1]}}
}

// MapLanes replaces each lane along an axis by the length elements that f makes of it.
func MapLanes[T, U any](a Array[T], axis, length int, f func(lane []T) []U) Array[U] {
	axis = Axis(axis, len(a.Shape))
	lanes, shape := Reduce(a, []int{axis}, f), slices.Clone(a.Shape)
	shape[axis] = length
	return Build(shape, func(index []int) U { return lanes.At(slices.Concat(index[:axis], index[axis+1:])...)[index[axis]] })
}

// alongAxis defines an operation that makes one lane of another.
func alongAxis(name string, takes Kind, result func(Type) Type, length func(n int) int, f func(t Type, lane []Value) []Value) Op {
	return Op{Name: name, Takes: takes, Args: AlongAxis, Eval: func(c Call) Tensor {
		a, axis := c.Inputs[0], c.Axes[0]
		lanes := MapLanes(a.Array, axis, length(a.Shape[Axis(axis, len(a.Shape))]), func(lane []Value) []Value { return f(a.Type, lane) })
		return Map(result(a.Type), []Tensor{{result(a.Type), lanes}}, func(x []Value) Value { return x[0] })
	}}
}
