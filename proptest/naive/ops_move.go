package naive

import "slices"

func init() {
	define(
		// copy(dst, src) broadcasts src into dst.
		Op{Name: "copy", Takes: Any, Updates: true, Eval: assign, Args: func(s Source, t, _ Type) Call {
			shape := s.Shape(0)
			return Call{Inputs: []Tensor{s.Tensor(t, shape, Domain{}), s.Tensor(t, s.Narrow(shape, 2)[1], Domain{})}}
		}},
		// fill(dst, scalar).
		Op{Name: "fill", Takes: Any, Updates: true, Eval: assign, Args: Broadcasting(2)}.WithScalar(),
		// elements(a) is a's shape and its elements in row-major order.
		Op{Name: "elements", Takes: Any, Args: Broadcasting(1), Eval: func(c Call) Tensor { return c.Inputs[0] }},
		// zip(arrays...) walks 1 to 8 arrays together.
		Op{Name: "zip", Takes: Any, Variadic: true, Eval: func(c Call) Tensor { return Zip(c.Inputs) }, Args: func(s Source, t, to Type) Call {
			return Broadcasting(s.Int(1, 8))(s, t, to)
		}},
		// view(a) takes a chain of views.
		Op{Name: "view", Takes: Any,
			Args: func(s Source, t, to Type) Call {
				c := Broadcasting(1)(s, t, to)
				c.Steps = s.Steps(c.Inputs[0].Shape)
				return c
			},
			Eval: func(c Call) Tensor { return Tensor{c.Inputs[0].Type, c.Inputs[0].Apply(c.Steps...)} },
		},
	)
}

func assign(c Call) Tensor {
	dst, src := c.Inputs[0], c.Inputs[1]
	return Tensor{dst.Type, src.BroadcastTo(dst.Shape...)}
}

// Zip broadcasts the inputs and stacks them along a new last axis.
func Zip(inputs []Tensor) Tensor {
	inputs = Broadcast(inputs)
	rank := len(inputs[0].Shape)
	return Tensor{inputs[0].Type, Build(append(slices.Clone(inputs[0].Shape), len(inputs)), func(index []int) Value {
		return inputs[index[rank]].At(index[:rank]...)
	})}
}
