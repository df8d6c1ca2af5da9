package einsum

import (
	"math"
	"slices"

	"github.com/ndarray/ndarray/nd/internal/strided"
)

// View sets out to an input's layout with one axis for each label, which it
// returns. A repeated label walks a diagonal, and axes of length 1 are dropped.
func (f *Formula) View(input int, l, out *strided.Layout) (labels []int) {
	var dims, strides []int
	for axis, label := range f.inputs[input] {
		if at := slices.Index(labels, label); at >= 0 {
			strides[at] += l.Strides()[axis]
		} else if l.Dims()[axis] != 1 {
			labels, dims, strides = append(labels, label), append(dims, l.Dims()[axis]), append(strides, l.Strides()[axis])
		}
	}
	out.SetDense(dims)
	copy(out.Strides(), strides)
	out.Seal(l.Offset())
	return labels
}

// Shape returns that of the result.
func (f *Formula) Shape() (shape []int) {
	for _, label := range f.Output {
		shape = append(shape, f.lengths[label])
	}
	return shape
}

// Needed returns the labels of terms i and j that the output or another term has.
func (f *Formula) Needed(terms [][]int, i, j int) (needed []int) {
	for _, label := range slices.Concat(terms[i], terms[j]) {
		wanted := slices.Contains(f.Output, label)
		for k := 0; k < len(terms) && !wanted; k++ {
			wanted = k != i && k != j && slices.Contains(terms[k], label)
		}
		if wanted && !slices.Contains(needed, label) {
			needed = append(needed, label)
		}
	}
	return needed
}

// BestPair returns the two terms, i before j, whose contraction leaves the
// least to store. Terms with no label in common come last.
func (f *Formula) BestPair(terms [][]int) (i, j int) {
	size := func(labels []int) float64 {
		n := 1.0
		for _, label := range labels {
			n *= float64(f.lengths[label])
		}
		return n
	}
	i, j = 0, 1
	best := []float64{math.Inf(1)}
	for second := 1; second < len(terms) && len(terms) > 2; second++ {
		for first := range second {
			cost := []float64{1, size(f.Needed(terms, first, second)) - size(terms[first]) - size(terms[second])}
			if slices.ContainsFunc(terms[first], func(label int) bool { return slices.Contains(terms[second], label) }) {
				cost[0] = 0
			}
			if slices.Compare(cost, best) < 0 {
				i, j, best = first, second, cost
			}
		}
	}
	return i, j
}

// Roles sorts the labels of two terms by their part in a batch of matrix products.
func Roles(a, b, kept []int) (batch, rows, inner, cols []int) {
	for _, label := range a {
		switch {
		case !slices.Contains(b, label):
			rows = append(rows, label)
		case slices.Contains(kept, label):
			batch = append(batch, label)
		default:
			inner = append(inner, label)
		}
	}
	return batch, rows, inner, slices.DeleteFunc(slices.Clone(b), func(label int) bool { return slices.Contains(a, label) })
}
