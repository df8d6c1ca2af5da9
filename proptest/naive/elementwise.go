package naive

import "slices"

// Broadcast returns the inputs, all broadcast to one shape.
func Broadcast(inputs []Tensor) []Tensor {
	shape := []int{}
	for _, in := range inputs {
		shape = BroadcastShapes(shape, in.Shape)
	}
	wide := make([]Tensor, len(inputs))
	for i, in := range inputs {
		wide[i] = Tensor{in.Type, in.BroadcastTo(shape...)}
	}
	return wide
}

// Map broadcasts the inputs and applies f to their elements at each index.
// The results are fitted to the given type.
func Map(result Type, inputs []Tensor, f func(x []Value) Value) Tensor {
	inputs = Broadcast(inputs)
	x := make([]Value, len(inputs))
	return Tensor{result, Build(inputs[0].Shape, func(index []int) Value {
		for i := range inputs {
			x[i] = inputs[i].At(index...)
		}
		return result.Fit(f(x))
	})}
}

// Broadcasting returns the [Op.Args] of n inputs that broadcast together.
func Broadcasting(n int) func(s Source, t, to Type) Call {
	return func(s Source, t, _ Type) Call {
		var c Call
		for _, shape := range s.Narrow(s.Shape(0), n) {
			c.Inputs = append(c.Inputs, s.Tensor(t, shape, Domain{}))
		}
		return c
	}
}

// WithScalar returns an elementwise op whose inputs after the first have rank 0.
func (op Op) WithScalar() Op {
	args := op.Args
	op.Args = func(s Source, t, to Type) Call { return args(scalarSecond{s}, t, to) }
	return op
}

type scalarSecond struct{ Source }

func (scalarSecond) Narrow(shape []int, n int) [][]int {
	return append([][]int{shape}, slices.Repeat([][]int{{}}, n-1)...)
}

// same is the result type of most operations.
func same(t Type) Type { return t }

// elementwise defines an operation by what it does to one element of each input.
func elementwise(name string, arity int, takes Kind, result func(Type) Type, f func(t Type, x []Value) Value) Op {
	return Op{Name: name, Takes: takes, Args: Broadcasting(arity), Eval: func(c Call) Tensor {
		t := c.Inputs[0].Type
		return Map(result(t), c.Inputs, func(x []Value) Value { return f(t, x) })
	}}
}

// predicate defines an elementwise operation that gives booleans.
func predicate(name string, arity int, takes Kind, f func(t Type, x []Value) bool) Op {
	return elementwise(name, arity, takes, func(Type) Type { return Bool },
		func(t Type, x []Value) Value { return Truth(f(t, x)) })
}

// unary defines an operation on the kinds for which it has a function.
type unary struct {
	Int     func(a int64) int64
	Uint    func(a uint64) uint64 // Int serves where this is nil
	Float   func(a float64) float64
	Complex func(a complex128) complex128
}

func (u unary) named(name string) Op {
	return elementwise(name, 1, kinds(u.Int != nil, u.Float != nil, u.Complex != nil), same,
		func(t Type, x []Value) Value { return u.apply(t, x[0]) })
}

func (u unary) apply(t Type, x Value) Value {
	switch {
	case t.Is(Complex):
		return fromComplex(u.Complex(x.Complex()))
	case t.Is(Floating):
		return Value{Re: u.Float(x.Re)}
	case t.Is(Unsigned) && u.Uint != nil:
		return Value{Int: int64(u.Uint(uint64(x.Int)))}
	default:
		return Value{Int: u.Int(x.Int)}
	}
}

// binary is unary for two inputs.
type binary struct {
	Int     func(a, b int64) int64
	Uint    func(a, b uint64) uint64 // Int serves where this is nil
	Float   func(a, b float64) float64
	Complex func(a, b complex128) complex128
}

func (b binary) named(name string) Op {
	return elementwise(name, 2, kinds(b.Int != nil, b.Float != nil, b.Complex != nil), same,
		func(t Type, x []Value) Value { return b.apply(t, x[0], x[1]) })
}

// apply computes in 64 bits, and leaves it to the caller to fit the result to t.
func (b binary) apply(t Type, x, y Value) Value {
	switch {
	case t.Is(Complex):
		return fromComplex(b.Complex(x.Complex(), y.Complex()))
	case t.Is(Floating):
		return Value{Re: b.Float(x.Re, y.Re)}
	case t.Is(Unsigned) && b.Uint != nil:
		return Value{Int: int64(b.Uint(uint64(x.Int), uint64(y.Int)))}
	default:
		return Value{Int: b.Int(x.Int, y.Int)}
	}
}

func kinds(integer, floating, complexes bool) (k Kind) {
	for kind, has := range map[Kind]bool{Integer: integer, Floating: floating, Complex: complexes} {
		if has {
			k |= kind
		}
	}
	return k
}

func fromComplex(z complex128) Value { return Value{Re: real(z), Im: imag(z)} }
