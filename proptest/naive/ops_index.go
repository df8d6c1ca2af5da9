package naive

import "slices"

func init() {
	define(
		Op{Name: "take", Takes: Any, Args: taking, Eval: func(c Call) Tensor { return pick(c.Inputs[0], takePlaces(c)) }},
		writing("put", Any, taking, takePlaces, replace),
		writing("scatter_add", Number, taking, takePlaces, plus.apply).summing(),
		Op{Name: "take_along_axis", Takes: Any, Args: takingAlong, Eval: func(c Call) Tensor { return pick(c.Inputs[0], alongPlaces(c)) }},
		writing("put_along_axis", Any, takingAlong, alongPlaces, replace),
		// gather(a, i, j) is a[i, j].
		Op{Name: "gather", Takes: Any, Args: gathering, Eval: func(c Call) Tensor { return pick(c.Inputs[0], gatherPlaces(c)) }},
		writing("scatter", Any, gathering, gatherPlaces, replace),
		Op{Name: "mask", Takes: Any, Args: masking, Eval: func(c Call) Tensor { return pick(c.Inputs[0], maskPlaces(c)) }},
		Op{Name: "set_mask", Takes: Any, Updates: true, Eval: updating(maskPlaces, replace), Args: func(s Source, t, to Type) Call {
			// One value for each true would be no valid case once the mask changed, as it does in shrinking.
			c := masking(s, t, to)
			rest := c.Inputs[0].Shape[len(c.Inputs[1].Shape):]
			c.Inputs = append(c.Inputs, s.Tensor(t, s.Narrow(append([]int{1}, rest...), 2)[1], Domain{}))
			return c
		}},
		// nonzero(a) has a row for each axis.
		Op{Name: "nonzero", Takes: Any,
			Args: func(s Source, t, _ Type) Call {
				return Call{Inputs: []Tensor{s.Tensor(t, s.Shape(1), Domain{Hi: 1, Whole: true})}}
			},
			Eval: func(c Call) Tensor {
				found := truths(c.Inputs[0])
				return Tensor{Int64, Build([]int{len(c.Inputs[0].Shape), len(found)}, func(i []int) Value { return Value{Int: int64(found[i[1]][i[0]])} })}
			}},
	)
}

// places says which elements of the first input a call selects, by their
// numbers in row-major order.
type places func(c Call) Array[int]

func numbered(shape []int) Array[int] {
	nth := -1
	return Build(shape, func([]int) int { nth++; return nth })
}

func pick(a Tensor, at Array[int]) Tensor {
	return Tensor{a.Type, Build(at.Shape, func(index []int) Value { return a.Data[at.At(index...)] })}
}

func replace(_ Type, _, value Value) Value { return value }

// updating combines the last input, broadcast, into the selected elements in order.
func updating(at places, combine func(t Type, old, value Value) Value) func(Call) Tensor {
	return func(c Call) Tensor {
		last := len(c.Inputs) - 1
		a, where := c.Inputs[0], at(Call{c.Inputs[:last], c.Params})
		data := slices.Clone(a.Data)
		for i, value := range c.Inputs[last].BroadcastTo(where.Shape...).Data {
			data[where.Data[i]] = combine(a.Type, data[where.Data[i]], value)
		}
		return Map(a.Type, []Tensor{{a.Type, Array[Value]{a.Shape, data}}}, func(x []Value) Value { return x[0] })
	}
}

// writing defines the operation that writes what another reads. Its values come last.
func writing(name string, takes Kind, args func(Source, Type, Type) Call, at places, combine func(Type, Value, Value) Value) Op {
	return Op{Name: name, Takes: takes, Updates: true, Eval: updating(at, combine), Args: func(s Source, t, to Type) Call {
		c := args(s, t, to)
		selected, _ := Op{Eval: func(c Call) Tensor { return Tensor{Shape: at(c).Shape} }}.Apply(c)
		c.Inputs = append(c.Inputs, s.Tensor(t, s.Narrow(selected.Shape, 2)[1], Domain{}))
		return c
	}}
}

// summing draws floats whose sums are exact.
func (op Op) summing() Op { return op.On(Inexact, Domain{Lo: -9, Hi: 9, Whole: true}).anyZero() }

// positions returns indices for an axis as numbers from 0, or refuses them.
func positions(indices Tensor, length int) Array[int] {
	return Build(indices.Shape, func(index []int) int {
		i := indices.At(index...).Int
		if i < -int64(length) || i >= int64(length) {
			panic(ErrIndex)
		}
		return (int(i) + length) % length
	})
}

// drawIndices draws indices for an axis, and now and then some that are out of range.
func drawIndices(s Source, shape []int, length int) Tensor {
	beyond := max(s.Int(-14, 1), 0)
	return s.Tensor(Int64, shape, Domain{Lo: float64(-max(length, 1) - beyond), Hi: float64(max(length, 1) - 1 + beyond)})
}

// smallShape draws up to two axes, for something that multiplies the size of shape.
func smallShape(s Source, shape []int) (small []int) {
	budget := s.Budget() / max(Size(shape), 1)
	for range s.Int(0, 2) {
		small = append(small, s.Length(max(budget, 2)))
		budget /= max(small[len(small)-1], 1)
	}
	return small
}

func taking(s Source, t, to Type) Call {
	c := AlongAxis(s, t, to)
	shape, axis := c.Inputs[0].Shape, c.Axes[0]
	c.Inputs = append(c.Inputs, drawIndices(s, smallShape(s, slices.Concat(shape[:axis], shape[axis+1:])), shape[axis]))
	return c
}

func takePlaces(c Call) Array[int] {
	a, axis := numbered(c.Inputs[0].Shape), Axis(c.Axes[0], len(c.Inputs[0].Shape))
	at := positions(c.Inputs[1], a.Shape[axis])
	after := axis + len(at.Shape)
	return Build(slices.Concat(a.Shape[:axis], at.Shape, a.Shape[axis+1:]), func(index []int) int {
		return a.At(slices.Concat(index[:axis], []int{at.At(index[axis:after]...)}, index[after:])...)
	})
}

func takingAlong(s Source, t, to Type) Call {
	c := AlongAxis(s, t, to)
	shape, axis := slices.Clone(c.Inputs[0].Shape), c.Axes[0]
	length := shape[axis]
	shape[s.Int(0, len(shape)-1)] = 1
	shape[axis] = s.Length(max(length, 3))
	c.Inputs = append(c.Inputs, drawIndices(s, shape, length))
	return c
}

func alongPlaces(c Call) Array[int] {
	a, axis := numbered(c.Inputs[0].Shape), Axis(c.Axes[0], len(c.Inputs[0].Shape))
	at, shape := positions(c.Inputs[1], a.Shape[axis]), slices.Clone(a.Shape)
	require(len(at.Shape) == len(shape), "ranks differ")
	shape[axis] = 1
	at = at.BroadcastTo(BroadcastShapes(shape, at.Shape)...)
	return Build(at.Shape, func(index []int) int {
		from := slices.Clone(index)
		for k := range from {
			from[k] = min(from[k], a.Shape[k]-1)
		}
		from[axis] = at.At(index...)
		return a.At(from...)
	})
}

func gathering(s Source, t, _ Type) Call {
	shape := s.Shape(1)
	c, count := Call{Inputs: []Tensor{s.Tensor(t, shape, Domain{})}}, s.Int(1, min(len(shape), 3))
	for axis, each := range s.Narrow(smallShape(s, shape[count:]), count) {
		c.Inputs = append(c.Inputs, drawIndices(s, each, shape[axis]))
	}
	return c
}

func gatherPlaces(c Call) Array[int] {
	a, shape := numbered(c.Inputs[0].Shape), Broadcast(c.Inputs[1:])[0].Shape
	var at []Array[int]
	for axis, indices := range c.Inputs[1:] {
		at = append(at, positions(indices, a.Shape[axis]).BroadcastTo(shape...))
	}
	return Build(slices.Concat(shape, a.Shape[len(at):]), func(index []int) int {
		var from []int
		for _, along := range at {
			from = append(from, along.At(index[:len(shape)]...))
		}
		return a.At(append(from, index[len(shape):]...)...)
	})
}

func masking(s Source, t, _ Type) Call {
	shape := s.Shape(0)
	return Call{Inputs: []Tensor{s.Tensor(t, shape, Domain{}), s.Tensor(Bool, shape[:min(s.Int(0, 2*len(shape)), len(shape))], Domain{})}}
}

// truths lists the indices of the elements that are not zero.
func truths(a Tensor) (found [][]int) {
	for nth, index := range Indices(a.Shape) {
		if a.Data[nth] != (Value{}) {
			found = append(found, slices.Clone(index))
		}
	}
	return found
}

func maskPlaces(c Call) Array[int] {
	a, rank, found := numbered(c.Inputs[0].Shape), len(c.Inputs[1].Shape), truths(c.Inputs[1])
	require(slices.Equal(a.Shape[:rank], c.Inputs[1].Shape), "the mask does not match")
	return Build(slices.Concat([]int{len(found)}, a.Shape[rank:]), func(index []int) int { return a.At(slices.Concat(found[index[0]], index[1:])...) })
}
