package naive

import (
	"fmt"
	"slices"
)

// Most of these operations give several arrays. The last of Ints says which one
// is the result. It counts from the end if negative, and may be out of range.
func init() {
	define(
		// move_axis moves Axes[0] to Ints[0].
		Op{Name: "move_axis", Takes: Any, Eval: moveAxis,
			Args: withInts(AlongAxis, func(s Source, shape []int) []int { return draws(s, 1, -len(shape), len(shape)-1) })},
		several("unstack", AlongAxis, func(c Call) (parts []Array[Value]) {
			a := c.Inputs[0]
			for i := range a.Shape[Axis(c.Axes[0], len(a.Shape))] {
				parts = append(parts, a.Index(c.Axes[0], i))
			}
			return parts
		}),
		// split makes Ints[0] equal parts.
		several("split", splitting, func(c Call) (parts []Array[Value]) {
			a, n := c.Inputs[0], c.Ints[0]
			length := a.Shape[Axis(c.Axes[0], len(a.Shape))]
			require(n > 0 && length%n == 0, "no %d equal parts of %d", n, length)
			for i := range n {
				parts = append(parts, a.Slice(c.Axes[0], i*length/n, (i+1)*length/n, 1))
			}
			return parts
		}),
		// split_at cuts before each of Ints, which are bounds of Python's slices.
		several("split_at", withInts(AlongAxis, func(s Source, _ []int) []int { return draws(s, s.Int(0, 3), -9, 9) }), splitAt),
		several("broadcast_arrays", func(s Source, t, to Type) Call { return Broadcasting(s.Int(1, 4))(s, t, to) },
			func(c Call) []Array[Value] { return arrays(Broadcast(c.Inputs)) }).variadic(),
		// The indexing of meshgrid is Text: "xy" or "ij".
		several("meshgrid", coordinates, meshgrid).variadic(),
	)
}

// several defines an operation by all the arrays that it gives.
func several(name string, args func(Source, Type, Type) Call, parts func(Call) []Array[Value]) Op {
	return Op{Name: name, Takes: Any,
		Args: func(s Source, t, to Type) Call {
			c := args(s, t, to)
			n := len(parts(c))
			c.Ints = append(c.Ints, s.Int(-n, n))
			return c
		},
		Eval: func(c Call) Tensor {
			last := len(c.Ints) - 1
			which := c.Ints[last]
			c.Ints = c.Ints[:last]
			all := parts(c)
			if which < -len(all) || which >= len(all) {
				panic(ErrIndex)
			}
			return Tensor{c.Inputs[0].Type, all[modulo(which, len(all))]}
		}}
}

func (op Op) variadic() Op {
	op.Variadic = true
	return op
}

func arrays(tensors []Tensor) (list []Array[Value]) {
	for _, t := range tensors {
		list = append(list, t.Array)
	}
	return list
}

func moveAxis(c Call) Tensor {
	a := c.Inputs[0]
	rank := len(a.Shape)
	from, to := Axis(c.Axes[0], rank), Axis(c.Ints[0], rank)
	return Tensor{a.Type, a.Permute(slices.Insert(slices.Delete(count(0, rank, 1), from, from+1), to, from)...)}
}

func splitting(s Source, t, to Type) Call {
	c := AlongAxis(s, t, to)
	n := s.Int(1, 12)
	for c.Inputs[0].Shape[c.Axes[0]]%n != 0 {
		n--
	}
	c.Ints = []int{n}
	return c
}

func splitAt(c Call) (parts []Array[Value]) {
	a := c.Inputs[0]
	length, start := a.Shape[Axis(c.Axes[0], len(a.Shape))], 0
	for _, stop := range slices.Concat(c.Ints, []int{length}) {
		parts = append(parts, a.Pick(c.Axes[0], pythonSlice(fmt.Sprintf("%d:%d", start, stop), length)))
		start = stop
	}
	return parts
}

func coordinates(s Source, t, _ Type) Call {
	c := Call{Text: []string{"xy", "ij"}[s.Int(0, 1)]}
	for _, length := range s.Shape(1) {
		c.Inputs = append(c.Inputs, s.Tensor(t, []int{length}, Domain{}))
	}
	return c
}

func meshgrid(c Call) (grids []Array[Value]) {
	along, shape := count(0, len(c.Inputs), 1), make([]int, len(c.Inputs))
	if c.Text == "xy" && len(along) > 1 {
		along[0], along[1] = 1, 0
	}
	for k, in := range c.Inputs {
		require(len(in.Shape) == 1, "coordinates have one axis")
		shape[along[k]] = in.Shape[0]
	}
	for k, in := range c.Inputs {
		grids = append(grids, Build(shape, func(index []int) Value { return in.At(index[along[k]]) }))
	}
	return grids
}
