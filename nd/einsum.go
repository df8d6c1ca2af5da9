package nd

import (
	"slices"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/einsum"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Einsum evaluates a sum of products in NumPy's notation, such as "ij,jk->ik"
// for a matrix product or "...ii->...i" for diagonals. It contracts pairs by [MatMul],
// in the cheapest order for up to four arrays, and always returns a new array.
// Integers wrap. It panics with [ErrShape] if the formula is malformed or does
// not fit the arrays, of which there may be 64.
func Einsum[T dtype.Number](formula string, arrays ...Array[T]) Array[T] {
	const op = "nd.Einsum"
	return evaluate(op, parseEinsum(op, formula, arrays), arrays)
}

// EinsumInto writes [Einsum] to dst. Unlike other Into forms, it allocates its intermediates.
func EinsumInto[T dtype.Number](dst Array[T], formula string, arrays ...Array[T]) {
	const op = "nd.EinsumInto"
	evaluateInto(op, &dst, parseEinsum(op, formula, arrays), arrays)
}

func parseEinsum[T any](op, formula string, arrays []Array[T]) *einsum.Formula {
	shapes := make([][]int, len(arrays))
	for i := range arrays {
		shapes[i] = arrays[i].layout.Dims()
	}
	f, err := einsum.Parse(formula, shapes)
	check(op, err)
	return f
}

// TensorDot sums the products of a and b over the axes axesA of a, paired with
// axesB of b. The result has the other axes of a, and then those of b.
func TensorDot[T dtype.Number](a, b Array[T], axesA, axesB []int) Array[T] {
	const op = "nd.TensorDot"
	f, err := einsum.Pairing(a.layout.Dims(), b.layout.Dims(), axesA, axesB)
	check(op, err)
	return evaluate(op, f, []Array[T]{a, b})
}

// TensorDotInto writes [TensorDot] to dst, as [EinsumInto] does.
func TensorDotInto[T dtype.Number](dst, a, b Array[T], axesA, axesB []int) {
	const op = "nd.TensorDotInto"
	f, err := einsum.Pairing(a.layout.Dims(), b.layout.Dims(), axesA, axesB)
	check(op, err)
	evaluateInto(op, &dst, f, []Array[T]{a, b})
}

func evaluateInto[T dtype.Number](op string, dst *Array[T], f *einsum.Formula, arrays []Array[T]) {
	dst.receive(op, given, f.Shape())
	result := evaluate(op, f, arrays)
	copyInto(dst, &result)
}

func evaluate[T dtype.Number](op string, f *einsum.Formula, arrays []Array[T]) Array[T] {
	if slices.ContainsFunc(arrays, func(a Array[T]) bool { return a.Size() == 0 }) {
		return zeros[T](op, f.Shape())
	}
	check(op, strided.CheckShape(f.Shape()))
	check(op, mem.CheckFits(f.Shape(), mem.SizeOf[T]())) // before any work on the intermediates
	if !recipe.IsHalf(dtype.Of[T]()) {
		return contractAll(op, f, arrays)
	}
	wide := make([]Array[float32], len(arrays))
	for i, a := range arrays {
		wide[i] = Cast[float32](a)
	}
	return Cast[T](contractAll(op, f, wide))
}

// A term is an array whose axes have distinct labels.
type term[T dtype.Number] struct {
	Array[T]
	labels []int
}

func contractAll[T dtype.Number](op string, f *einsum.Formula, arrays []Array[T]) Array[T] {
	terms := make([]term[T], len(arrays))
	for i, a := range arrays {
		terms[i].data, terms[i].labels = a.data, f.View(i, &a.layout, &terms[i].layout)
	}
	labels := func() (all [][]int) {
		for _, t := range terms {
			all = append(all, t.labels)
		}
		return all
	}
	isNew := len(terms) > 1
	for i, t := range terms {
		if kept := f.Needed(labels(), i, i); len(kept) < len(t.labels) {
			terms[i], isNew = t.sumTo(kept), true
		}
	}
	for len(terms) > 1 {
		i, j, _ := f.BestPair(labels())
		terms[i] = contract(op, f, terms[i], terms[j], f.Needed(labels(), i, j))
		terms = slices.Delete(terms, j, j+1)
	}
	result := terms[0].arranged(f.Output)
	if !isNew || !result.IsContiguous() {
		return result.clone(op)
	}
	return result
}

// arranged returns the view with the axes in the order of labels, and length 1
// for the labels that t lacks.
func (t term[T]) arranged(labels ...[]int) Array[T] {
	var axes, lacking []int
	for i, label := range slices.Concat(labels...) {
		if axis := slices.Index(t.labels, label); axis >= 0 {
			axes = append(axes, axis)
		} else {
			lacking = append(lacking, i)
		}
	}
	return t.Permute(axes...).Unsqueeze(lacking...)
}

func (t term[T]) sumTo(kept []int) term[T] {
	var axes []int
	for axis, label := range t.labels {
		if !slices.Contains(kept, label) {
			axes = append(axes, axis)
		}
	}
	if t.DType().IsInteger() && t.DType().Size() < 8 {
		return term[T]{Cast[T](SumAs[int64](t.Array, axes...)), kept}
	}
	return term[T]{Sum(t.Array, axes...), kept}
}

// peel moves the outer of t's free labels to the batch until the rest lie along
// one axis, which saves copying t. It stops where products would get too thin
// to repay reading the other term, whose free labels are others, for each.
func (t term[T]) peel(f *einsum.Formula, batch, free, others []int) (_, _ []int) {
	const thick = 32
	for len(free) > 1 && f.Size(free[1:]) >= min(f.Size(others), thick) && !t.merges(free) {
		batch, free = append(batch, free[0]), free[1:]
	}
	return batch, free
}

func (t term[T]) merges(labels []int) bool {
	dims, strides := t.layout.Dims(), t.layout.Strides()
	for i, label := range labels[1:] {
		outer, inner := slices.Index(t.labels, labels[i]), slices.Index(t.labels, label)
		if strides[outer] != strides[inner]*dims[inner] {
			return false
		}
	}
	return true
}

// matrices returns t with the axes of batch, and then one each for rows and cols.
func (t term[T]) matrices(batch, rows, cols []int) Array[T] {
	a := t.arranged(batch, rows, cols)
	shape := a.Shape()
	lead, height, width := shape[:len(batch)], shape[len(batch):][:len(rows)], shape[len(batch)+len(rows):]
	return a.Reshape(append(lead, strided.Product(height), strided.Product(width))...)
}

// contract multiplies two terms, and sums over the labels that are not kept.
func contract[T dtype.Number](op string, f *einsum.Formula, a, b term[T], kept []int) (result term[T]) {
	batch, rows, inner, cols := einsum.Roles(a.labels, b.labels, kept)
	if len(inner) == 0 {
		result.labels = slices.Concat(batch, rows, cols)
		left, right := a.arranged(result.labels), b.arranged(result.labels)
		apply2(op, &loops.Mul, &result.Array, fresh, &left, &right)
		return result
	}
	batch, rows = a.peel(f, batch, rows, cols)
	batch, cols = b.peel(f, batch, cols, rows)
	result.labels = slices.Concat(batch, rows, cols)
	left, right := a.matrices(batch, rows, inner), b.matrices(batch, inner, cols)
	matMul(op, &result.Array, fresh, &left, &right)
	result.Array = result.Reshape(f.Lengths(result.labels)...)
	return result
}
