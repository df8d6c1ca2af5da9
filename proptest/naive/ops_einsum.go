package naive

import (
	"slices"
	"strings"
)

func init() {
	define(
		// The formula of einsum is Text, in small letters.
		Op{Name: "einsum", Takes: Number, Variadic: true, AnyZero: true, Args: formulas, Eval: func(c Call) Tensor {
			terms, output := spellOut(c.Text, c.Inputs)
			return einsum(c.Inputs, terms, output)
		}},
		// tensordot pairs Axes of its first input with Ints, which are axes of its second.
		Op{Name: "tensordot", Takes: Number, AnyZero: true, Args: pairings, Eval: tensorDot},
	)
}

// capitals name the axes that a formula does not.
const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// spellOut gives every axis a letter, and supplies the output if there is no arrow.
func spellOut(formula string, inputs []Tensor) (terms []string, output string) {
	left, output, explicit := strings.Cut(formula, "->")
	terms = strings.Split(left, ",")
	require(len(terms) == len(inputs), "each input needs a term")
	widest := ""
	for k, term := range terms {
		if before, after, found := strings.Cut(term, "..."); found {
			unnamed := capitals[len(capitals)-(len(inputs[k].Shape)-len(before+after)):]
			if terms[k] = before + unnamed + after; len(unnamed) > len(widest) {
				widest = unnamed
			}
		}
	}
	if !explicit {
		output = "..."
		for letter := 'a'; letter <= 'z'; letter++ {
			if strings.Count(left, string(letter)) == 1 {
				output += string(letter)
			}
		}
	}
	require(widest == "" || strings.Contains(output, "..."), "the output needs an ellipsis")
	return terms, strings.Replace(output, "...", widest, 1)
}

// einsum adds a product for every value of every letter. A length of 1 broadcasts.
func einsum(inputs []Tensor, terms []string, output string) Tensor {
	t, letters, shape := inputs[0].Type, output, slices.Repeat([]int{1}, len(output))
	for k, term := range terms {
		require(len(term) == len(inputs[k].Shape), "each axis needs a letter")
		for axis, letter := range term {
			if !strings.ContainsRune(letters, letter) {
				letters, shape = letters+string(letter), append(shape, 1)
			}
			at, length := strings.IndexRune(letters, letter), inputs[k].Shape[axis]
			require(length == inputs[k].Shape[strings.IndexRune(term, letter)], "a diagonal has two lengths")
			shape[at] = BroadcastShapes(shape[at:at+1], []int{length})[0]
		}
	}
	factor := func(k int, all []int) Value {
		var index []int
		for axis, letter := range terms[k] {
			index = append(index, min(all[strings.IndexRune(letters, letter)], inputs[k].Shape[axis]-1))
		}
		return inputs[k].At(index...)
	}
	return Tensor{t, Build(shape[:len(output)], func(kept []int) (total Value) {
		for _, summed := range Indices(shape[len(output):]) {
			product := Cast(Truth(true), Bool, t)
			for k := range terms {
				product = times.apply(t, product, factor(k, slices.Concat(kept, summed)))
			}
			total = plus.apply(t, total, product)
		}
		return t.Fit(total)
	})}
}

// units are factors whose products add up exactly, even in bfloat16, if there are at most 256.
var units = Domain{Lo: -1, Hi: 1, Whole: true, Finite: true}

func formulas(s Source, t, _ Type) (c Call) {
	const letters = "ijkl"
	lengths, terms, output := shortLengths(s, len(letters)), make([]string, s.Int(1, 4)), ""
	hasEllipses, batches := s.Int(0, 2) == 2, s.Narrow(shortLengths(s, s.Int(0, 2)), len(terms))
	for k := range terms {
		var shape []int
		for _, letter := range draws(s, s.Int(0, 3), 0, len(letters)-1) {
			terms[k], shape = terms[k]+letters[letter:][:1], append(shape, lengths[letter])
			if s.Int(0, 2) == 0 && !strings.Contains(output, letters[letter:][:1]) {
				output = letters[letter:][:1] + output
			}
		}
		if len(shape) > 0 && strings.Count(terms[k], terms[k][:1]) == 1 && s.Int(0, 7) == 7 {
			shape[0] = 1
		}
		if at := s.Int(0, len(shape)); hasEllipses && s.Int(0, 3) < 3 {
			terms[k], shape = terms[k][:at]+"..."+terms[k][at:], slices.Insert(shape, at, batches[k]...)
		}
		c.Inputs = append(c.Inputs, s.Tensor(t, shape, units))
	}
	if at := s.Int(0, len(output)); hasEllipses {
		output = output[:at] + "..." + output[at:]
	}
	if c.Text = strings.Join(terms, ","); s.Int(0, 3) < 3 {
		c.Text += "->" + output
	}
	return c
}

func shortLengths(s Source, n int) (lengths []int) {
	for range n {
		lengths = append(lengths, s.Length(4))
	}
	return lengths
}

func tensorDot(c Call) Tensor {
	a, b := c.Inputs[0].MoveLast(c.Axes...), c.Inputs[1].MoveLast(c.Ints...)
	freeA, freeB := len(a.Shape)-len(c.Axes), len(b.Shape)-len(c.Ints)
	require(slices.Equal(a.Shape[freeA:], b.Shape[freeB:]), "paired axes differ")
	t, depth := c.Inputs[0].Type, Size(a.Shape[freeA:])
	left, right := a.Reshape(Size(a.Shape[:freeA]), depth), b.Reshape(Size(b.Shape[:freeB]), depth).Permute(1, 0)
	return Tensor{t, MatMul(Tensor{t, left}, Tensor{t, right}).Reshape(slices.Concat(a.Shape[:freeA], b.Shape[:freeB])...)}
}

func pairings(s Source, t, _ Type) (c Call) {
	left, right := shortLengths(s, s.Int(0, 4)), shortLengths(s, s.Int(0, 4))
	axesA, axesB := s.Axes(len(left)), s.Axes(len(right))
	for k := range min(len(axesA), len(axesB), s.Int(0, 4)) {
		c.Axes, c.Ints, right[axesB[k]] = axesA[:k+1], axesB[:k+1], left[axesA[k]]
	}
	c.Inputs = []Tensor{s.Tensor(t, left, units), s.Tensor(t, right, units)}
	return c
}
