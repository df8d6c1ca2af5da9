package naive

import (
	"math"
	"slices"
)

func init() {
	matMul := Op{Name: "matmul", Takes: Number, AnyZero: true, Args: matrices, Eval: func(c Call) Tensor { return MatMul(c.Inputs[0], c.Inputs[1]) }}
	define(
		matMul, matMul.as().drawing(Domain{Lo: -9, Hi: 9, Whole: true, Finite: true}),
		// The shape of outer is that of its first input, and then that of its second.
		Op{Name: "outer", Takes: Number, AnyZero: true, Args: factors, Eval: outer},
		Op{Name: "trace", Takes: Number, AnyZero: true, Eval: trace, Args: func(s Source, t, _ Type) Call {
			shape := s.Shape(2)
			return Call{Inputs: []Tensor{s.Tensor(t, shape, Summable(t, t, Size(shape)))}}
		}},
	)
}

func outer(c Call) Tensor {
	a, b := c.Inputs[0], c.Inputs[1]
	a.Array = a.Reshape(slices.Concat(a.Shape, slices.Repeat([]int{1}, len(b.Shape)))...)
	return Named("multiply").Eval(Call{Inputs: []Tensor{a, b}})
}

func factors(s Source, t, _ Type) Call {
	shape, d := s.Shape(0), Domain{Lo: -9, Hi: 9, Whole: true, Finite: t.Is(Complex)}
	cut := s.Int(0, len(shape))
	return Call{Inputs: []Tensor{s.Tensor(t, shape[:cut:cut], d), s.Tensor(t, shape[cut:], d)}}
}

func trace(c Call) Tensor {
	a := c.Inputs[0]
	return Named("sum").Eval(Call{[]Tensor{{a.Type, a.Diagonal(0, -2, -1)}}, Params{Axes: []int{-1}}})
}

// MatMul is NumPy's: leading axes broadcast, a vector on the left is a row
// and one on the right a column. Integers wrap.
func MatMul(a, b Tensor) Tensor {
	t := a.Type
	if len(b.Shape) == 1 {
		return Tensor{t, MatMul(a, Tensor{t, b.Unsqueeze(1)}).Squeeze(-1)}
	}
	if len(a.Shape) == 1 {
		return Tensor{t, MatMul(Tensor{t, a.Unsqueeze(0)}, b).Squeeze(-2)}
	}
	ra, rb := len(a.Shape)-2, len(b.Shape)-2
	m, k, n := a.Shape[ra], a.Shape[ra+1], b.Shape[rb+1]
	require(b.Shape[rb] == k, "cannot multiply %v by %v", a.Shape, b.Shape)
	batch := slices.Clip(BroadcastShapes(a.Shape[:ra], b.Shape[:rb]))
	left := a.BroadcastTo(append(batch, m, k)...).Reshape(Size(batch), m, k)
	right := b.BroadcastTo(append(batch, k, n)...).Reshape(Size(batch), k, n)
	return Tensor{t, Build([]int{Size(batch), m, n}, func(index []int) Value {
		var total Value
		for i := range k {
			total = plus.apply(t, total, times.apply(t, left.At(index[0], index[1], i), right.At(index[0], i, index[2])))
		}
		return t.Fit(total)
	}).Reshape(append(batch, m, n)...)}
}

// matrices draws small whole numbers, whose products add up exactly in any order.
func matrices(s Source, t, _ Type) Call {
	rank, budget := s.Rank(1), s.Budget()
	batch := make([]int, max(0, rank-2))
	for i := range batch {
		batch[i] = s.Length(min(budget, 4))
		budget /= max(1, batch[i])
	}
	side := int(min(math.Sqrt(float64(budget)), 3*math.Cbrt(float64(budget))))
	m, k, n := s.Length(side), s.Length(side), s.Length(side)
	batches := s.Narrow(batch, 2)
	left, right := slices.Concat(batches[0], []int{m, k}), slices.Concat(batches[1], []int{k, n})
	if rank == 1 || s.Int(0, 3) == 3 && s.Rank(1) == 1 {
		left = []int{k}
	}
	if rank == 1 && s.Int(0, 1) == 0 || s.Int(0, 3) == 3 && s.Rank(1) == 1 {
		right = []int{k}
	}
	d := Domain{Lo: -9, Hi: 9, Whole: true, Finite: t.Is(Complex)}
	return Call{Inputs: []Tensor{s.Tensor(t, left, d), s.Tensor(t, right, d)}}
}
