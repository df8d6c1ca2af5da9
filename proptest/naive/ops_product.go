package naive

import (
	"math"
	"slices"
	"strings"
)

func init() {
	matMul := Op{Name: "matmul", Takes: Number, AnyZero: true, Args: matrices, Eval: func(c Call) Tensor { return MatMul(c.Inputs[0], c.Inputs[1]) }}
	define(
		matMul, matMul.as().drawing(Domain{Lo: -9, Hi: 9, Whole: true, Finite: true}),
		// The formula of einsum is Text. It has an arrow and no ellipsis.
		Op{Name: "einsum", Takes: Number, Variadic: true, AnyZero: true, Args: formulas, Eval: einsum},
	)
}

// einsum adds a product for every value of every letter.
func einsum(c Call) Tensor {
	inputs, output, _ := strings.Cut(c.Text, "->")
	terms, t := strings.Split(inputs, ","), c.Inputs[0].Type
	require(len(terms) == len(c.Inputs), "each input needs a term")
	letters, shape := output, make([]int, len(output))
	for k, term := range terms {
		require(len(term) == len(c.Inputs[k].Shape), "each axis needs a letter")
		for axis, letter := range term {
			if !strings.ContainsRune(letters, letter) {
				letters, shape = letters+string(letter), append(shape, 0)
			}
			shape[strings.IndexRune(letters, letter)] = c.Inputs[k].Shape[axis]
		}
	}
	indexOf := func(term string, all []int) (index []int) {
		for _, letter := range term {
			index = append(index, all[strings.IndexRune(letters, letter)])
		}
		return index
	}
	for k, term := range terms {
		require(slices.Equal(indexOf(term, shape), c.Inputs[k].Shape), "a letter has two lengths")
	}
	return Tensor{t, Build(shape[:len(output)], func(kept []int) (total Value) {
		for _, summed := range Indices(shape[len(output):]) {
			product := Cast(Truth(true), Bool, t)
			for k, term := range terms {
				product = times.apply(t, product, c.Inputs[k].At(indexOf(term, slices.Concat(kept, summed))...))
			}
			total = plus.apply(t, total, product)
		}
		return t.Fit(total)
	})}
}

// formulas draws so few small products that even bfloat16 holds every sum.
func formulas(s Source, t, _ Type) (c Call) {
	const letters = "ijkl"
	lengths, terms, output := []int{s.Length(4), s.Length(4), s.Length(4), s.Length(4)}, make([]string, s.Int(1, 4)), ""
	for k := range terms {
		var shape []int
		for _, letter := range draws(s, s.Int(0, 3), 0, len(letters)-1) {
			terms[k], shape = terms[k]+letters[letter:][:1], append(shape, lengths[letter])
			if s.Int(0, 2) == 0 && !strings.Contains(output, letters[letter:][:1]) {
				output = letters[letter:][:1] + output
			}
		}
		c.Inputs = append(c.Inputs, s.Tensor(t, shape, Domain{Lo: -1, Hi: 1, Whole: true, Finite: true}))
	}
	c.Text = strings.Join(terms, ",") + "->" + output
	return c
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
