package naive

import (
	"maps"
	"slices"
)

func init() {
	define(
		Op{Name: "concat", Takes: Any, Variadic: true, Args: joining(true), Eval: func(c Call) Tensor { return concat(c.Inputs, c.Axes[0]) }},
		Op{Name: "stack", Takes: Any, Variadic: true, Args: joining(false), Eval: func(c Call) Tensor {
			var inputs []Tensor
			for _, in := range c.Inputs {
				inputs = append(inputs, Tensor{in.Type, in.Unsqueeze(c.Axes[0])})
			}
			return concat(inputs, c.Axes[0])
		}},
		// The counts of tile are Ints.
		Op{Name: "tile", Takes: Any, Args: withInts(Broadcasting(1), func(s Source, _ []int) []int { return draws(s, s.Int(0, 3), 0, 3) }), Eval: func(c Call) Tensor {
			a, counts := c.Inputs[0], c.Ints
			for len(a.Shape) < len(counts) {
				a.Array = a.Unsqueeze(0)
			}
			for i, count := range counts {
				axis := len(a.Shape) - len(counts) + i
				a = remap(a, axis, a.Shape[axis]*count, func(i, n int) int { return i % n })
			}
			return a
		}},
		Op{Name: "repeat", Takes: Any, Args: withInts(AlongAxis, func(s Source, _ []int) []int { return draws(s, 1, 0, 4) }), Eval: func(c Call) Tensor {
			a, axis := c.Inputs[0], Axis(c.Axes[0], len(c.Inputs[0].Shape))
			return remap(a, axis, a.Shape[axis]*c.Ints[0], func(i, _ int) int { return i / c.Ints[0] })
		}},
		// repeat_each(a, counts) has a count for each position of the axis.
		Op{Name: "repeat_each", Takes: Any, Eval: repeatEach, Args: func(s Source, t, to Type) Call {
			c := AlongAxis(s, t, to)
			c.Inputs = append(c.Inputs, s.Tensor(Int64, []int{c.Inputs[0].Shape[c.Axes[0]]}, Domain{Hi: 3}))
			return c
		}},
		Op{Name: "roll", Takes: Any, Args: withInts(AlongAxis, func(s Source, _ []int) []int { return draws(s, 1, -40, 40) }), Eval: func(c Call) Tensor {
			a, axis := c.Inputs[0], Axis(c.Axes[0], len(c.Inputs[0].Shape))
			return remap(a, axis, a.Shape[axis], func(i, n int) int { return modulo(i-c.Ints[0], n) })
		}},
		// The mode of pad is Text, and Ints has the width before and after one axis, then the next.
		Op{Name: "pad", Takes: Any, Args: padding, Eval: pad},
		// pad_constant(a, scalar) has the Ints of pad.
		Op{Name: "pad_constant", Takes: Any, Eval: padConstant, Args: func(s Source, t, to Type) Call {
			c := padding(s, t, to)
			c.Inputs, c.Text = append(c.Inputs, s.Tensor(t, nil, Domain{})), ""
			return c
		}},
		triangle("tril", func(diagonal, k int) bool { return diagonal <= k }),
		triangle("triu", func(diagonal, k int) bool { return diagonal >= k }),
	)
}

func draws(s Source, n, lo, hi int) (ints []int) {
	for range n {
		ints = append(ints, s.Int(lo, hi))
	}
	return ints
}

// withInts adds the Ints that draw makes for the first input's shape.
func withInts(args func(Source, Type, Type) Call, draw func(s Source, shape []int) []int) func(Source, Type, Type) Call {
	return func(s Source, t, to Type) Call {
		c := args(s, t, to)
		c.Ints = draw(s, c.Inputs[0].Shape)
		return c
	}
}

func modulo(i, n int) int { return (i%n + n) % n }

// remap gives an axis of n positions a new length. Position i takes the element
// at from(i, n), or zero if that is outside.
func remap(a Tensor, axis, length int, from func(i, n int) int) Tensor {
	return Tensor{a.Type, MapLanes(a.Array, axis, length, func(lane []Value) []Value {
		return Build([]int{length}, func(index []int) (v Value) {
			if i := from(index[0], len(lane)); 0 <= i && i < len(lane) {
				v = lane[i]
			}
			return v
		}).Data
	})}
}

func repeatEach(c Call) Tensor {
	a, counts, from := c.Inputs[0], c.Inputs[1], []int(nil)
	require(slices.Equal(counts.Shape, []int{a.Shape[Axis(c.Axes[0], len(a.Shape))]}), "each position needs a count")
	for i, n := range counts.Data {
		require(0 <= n.Int && n.Int < 100, "bad count %d", n.Int)
		from = append(from, slices.Repeat([]int{i}, int(n.Int))...)
	}
	return Tensor{a.Type, a.Pick(c.Axes[0], from)}
}

func joining(anyLength bool) func(Source, Type, Type) Call {
	return func(s Source, t, to Type) Call {
		c := AlongAxis(s, t, to)
		shape, axis := c.Inputs[0].Shape, c.Axes[0]
		for range s.Int(0, 3) {
			other := slices.Clone(shape)
			if anyLength {
				other[axis] = s.Length(shape[axis])
			}
			c.Inputs = append(c.Inputs, s.Tensor(t, other, Domain{}))
		}
		return c
	}
}

func concat(inputs []Tensor, axis int) Tensor {
	shape := slices.Clone(inputs[0].Shape)
	axis = Axis(axis, len(shape))
	for _, in := range inputs[1:] {
		require(slices.Equal(in.Shape[:axis], shape[:axis]) && slices.Equal(in.Shape[axis+1:], shape[axis+1:]), "shapes differ")
		shape[axis] += in.Shape[axis]
	}
	return Tensor{inputs[0].Type, Build(shape, func(index []int) Value {
		index, rest := slices.Clone(index), inputs
		for ; index[axis] >= rest[0].Shape[axis]; rest = rest[1:] {
			index[axis] -= rest[0].Shape[axis]
		}
		return rest[0].At(index...)
	})}
}

var padModes = map[string]func(i, n int) int{
	"constant": func(i, _ int) int { return i },
	"edge":     func(i, n int) int { return min(max(i, 0), n-1) },
	"wrap":     modulo,
	"reflect": func(i, n int) int {
		period := max(2*(n-1), 1)
		return min(modulo(i, period), modulo(-i, period))
	},
}

func padding(s Source, t, _ Type) Call {
	shape := s.Shape(1)
	c := Call{[]Tensor{s.Tensor(t, shape, Domain{})}, Params{Text: slices.Sorted(maps.Keys(padModes))[s.Int(0, 3)], Ints: make([]int, 2*len(shape))}}
	for _, at := range draws(s, 4, 0, len(c.Ints)-1) {
		c.Ints[at] = s.Length(9)
	}
	return c
}

func pad(c Call) Tensor {
	a := c.Inputs[0]
	require(len(c.Ints) == 2*len(a.Shape), "each axis needs two widths")
	for axis, n := range c.Inputs[0].Shape {
		before, after := c.Ints[2*axis], c.Ints[2*axis+1]
		if n == 0 && before+after > 0 && c.Text != "constant" {
			panic(ErrEmpty)
		}
		a = remap(a, axis, before+n+after, func(i, n int) int { return padModes[c.Text](i-before, n) })
	}
	return a
}

func padConstant(c Call) Tensor {
	a, zeros := c.Inputs[0], Params{Text: "constant", Ints: c.Ints}
	inside := pad(Call{[]Tensor{Map(Bool, c.Inputs[:1], func([]Value) Value { return Truth(true) })}, zeros})
	require(len(c.Inputs[1].Shape) == 0, "the constant is no scalar")
	return Named("where").Eval(Call{Inputs: []Tensor{pad(Call{[]Tensor{a}, zeros}), c.Inputs[1], inside}})
}

func triangle(name string, keeps func(diagonal, k int) bool) Op {
	return Op{Name: name, Takes: Any,
		Args: func(s Source, t, _ Type) Call {
			return Call{[]Tensor{s.Tensor(t, s.Shape(2), Domain{})}, Params{Ints: draws(s, 1, -4, 4)}}
		},
		Eval: func(c Call) Tensor {
			a, last := c.Inputs[0], len(c.Inputs[0].Shape)-1
			require(last > 0, "no matrices")
			return Tensor{a.Type, Build(a.Shape, func(index []int) (v Value) {
				if keeps(index[last]-index[last-1], c.Ints[0]) {
					v = a.At(index...)
				}
				return v
			})}
		}}
}
