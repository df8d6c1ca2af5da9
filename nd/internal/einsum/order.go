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
func (f *Formula) Shape() []int { return f.Lengths(f.Output) }

// Lengths returns those of labels.
func (f *Formula) Lengths(labels []int) (shape []int) {
	for _, label := range labels {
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

// Size returns the elements that labels span. It is a float, since it may be vast.
func (f *Formula) Size(labels []int) float64 {
	n := 1.0
	for i, label := range labels {
		if !slices.Contains(labels[:i], label) {
			n *= float64(f.lengths[label])
		}
	}
	return n
}

// fewTerms is how many are worth trying in every order.
const fewTerms = 4

// BestPair returns the two terms to contract next, i before j, and the
// multiplications that it counted. For a few terms those are all that are left.
// For more they are the pair's own, and terms with no label in common come last.
func (f *Formula) BestPair(terms [][]int) (i, j int, multiplications float64) {
	i, j = 0, 1
	best := []float64{math.Inf(1), math.Inf(1)}
	for second := 1; second < len(terms); second++ {
		for first := range second {
			cost := []float64{0, f.Size(slices.Concat(terms[first], terms[second]))}
			switch {
			case len(terms) > fewTerms:
				if !slices.ContainsFunc(terms[first], func(label int) bool { return slices.Contains(terms[second], label) }) {
					cost[0] = 1
				}
			case len(terms) > 2:
				rest := slices.Clone(terms)
				rest[first] = f.Needed(terms, first, second)
				_, _, later := f.BestPair(slices.Delete(rest, second, second+1))
				cost[1] += later
			}
			if slices.Compare(cost, best) < 0 {
				i, j, best = first, second, cost
			}
		}
	}
	return i, j, best[1]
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
