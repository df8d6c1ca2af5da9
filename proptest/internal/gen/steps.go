package gen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Steps draws a chain of views of an array of the given shape.
func (s *Source) Steps(shape []int) []naive.Step {
	var steps []naive.Step
	length := s.Int(1, 5)
	for tries := 0; len(steps) < length && tries < 4*length && len(s.Views) > 0; tries++ {
		step, ok := s.step(s.Views[s.Int(0, len(s.Views)-1)], shape)
		if !ok {
			continue
		}
		// An empty array stays empty, so it would waste most long chains.
		next := ShapeAfter(shape, step)
		if s.AllowsShape(next) && (naive.Size(next) > 0 || naive.Size(shape) == 0 || s.OneIn(4)) {
			steps, shape = append(steps, step), next
		}
	}
	return steps
}

// ShapeAfter returns the shape of a view.
func ShapeAfter(shape []int, step naive.Step) []int {
	return naive.Array[struct{}]{Shape: shape, Data: make([]struct{}, naive.Size(shape))}.Apply(step).Shape
}

// step draws one view of the given kind, if shape has one.
func (s *Source) step(view naive.View, shape []int) (step naive.Step, ok bool) {
	rank := len(shape)
	with := func(args ...int) naive.Step { return naive.Step{View: view, Args: append([]int{}, args...)} }
	room := max(1, 2*s.budget/max(1, naive.Size(shape)))
	switch view {
	case naive.Permute:
		return with(s.Permutation(rank)...), true
	case naive.Reshape:
		return with(s.regrouped(shape)...), true
	case naive.Unsqueeze:
		return with(s.Int(0, rank)), true
	case naive.BroadcastTo:
		return with(s.widened(shape, room)...), s.Allows(ZeroStrides)
	case naive.Subscripted:
		return naive.Step{View: view, Args: []int{}, Subscript: s.Subscript(shape)}, true
	}
	if rank == 0 {
		return step, false
	}
	axis := s.Int(0, rank-1)
	length := shape[axis]
	switch view {
	case naive.Slice:
		start, stop := s.span(length)
		return with(axis, start, stop, s.stride()), true
	case naive.Flip:
		return with(axis), s.Allows(NegativeStrides)
	case naive.Index:
		return with(axis, s.Int(0, length-1)), length > 0
	case naive.Squeeze:
		return with(slices.Index(shape, 1)), slices.Contains(shape, 1)
	case naive.Diagonal:
		return with(s.Int(-2, 2), axis, (axis+s.Int(1, rank-1))%rank), rank > 1
	default:
		return with(axis, s.Int(1, min(length, room))), length > 0 && s.Allows(SelfOverlap)
	}
}

// span draws a range that mostly leaves out little.
func (s *Source) span(length int) (start, stop int) {
	if s.OneIn(4) {
		start = s.Int(0, length)
		return start, s.Int(start, length)
	}
	start = min(s.Weighted(3, 2, 1), length/2)
	return start, max(start, length-s.Weighted(3, 1))
}

func (s *Source) stride() int {
	step := 1
	if s.Allows(Steps) {
		step += s.Weighted(4, 3, 2, 1)
	}
	if s.Allows(NegativeStrides) && s.OneIn(3) {
		return -step
	}
	return step
}

// regrouped draws another shape of the same size, by joining and splitting axes.
func (s *Source) regrouped(shape []int) []int {
	result := []int{}
	for _, length := range shape {
		switch factor := s.Int(1, 4); {
		case len(result) > 0 && s.OneIn(2):
			result[len(result)-1] *= length
		case length%factor == 0 && s.OneIn(2):
			result = append(result, s.shuffled([]int{factor, length / factor})...)
		default:
			result = append(result, length)
		}
	}
	if s.OneIn(3) {
		return s.shuffled(result)
	}
	return result
}

// widened draws a shape that shape broadcasts to, at most room times its size.
func (s *Source) widened(shape []int, room int) []int {
	result := slices.Clone(shape)
	if !slices.Contains(shape, 1) || s.OneIn(2) {
		result = slices.Insert(result, 0, 1)
	}
	for axis, length := range result {
		if length == 1 {
			result[axis] = s.Length(room)
			room /= max(1, result[axis])
		}
	}
	return result
}

// Subscript draws a basic index in NumPy's notation, valid for shape.
func (s *Source) Subscript(shape []int) naive.Subscript {
	// The axes from skip to resume get no spec of their own.
	skip := len(shape) - s.Weighted(3, 1)*s.Int(0, len(shape))
	resume := s.Int(skip, len(shape))
	var specs []string
	for axis, length := range shape {
		if axis == skip && resume < len(shape) {
			specs = append(specs, "...")
		}
		if s.OneIn(8) && (axis < skip || axis >= resume) {
			specs = append(specs, "None")
		}
		switch {
		case axis >= skip && axis < resume:
		case length > 0 && s.OneIn(5):
			specs = append(specs, strconv.Itoa(s.Int(-length, length-1)))
		default:
			specs = append(specs, s.pythonSlice(length))
		}
	}
	if len(specs) == 0 {
		return "..."
	}
	return naive.Subscript(strings.Join(specs, ", "))
}

func (s *Source) pythonSlice(length int) string {
	start, stop := s.span(length)
	step := s.stride()
	if step < 0 {
		start, stop = stop-1, start-1
	}
	bound := func(i int) string {
		return []string{"", strconv.Itoa(i), strconv.Itoa(i - length), strconv.Itoa(s.Int(-length-2, length+2))}[s.Weighted(3, 3, 2, 1)]
	}
	if step == 1 {
		return bound(start) + ":" + bound(stop)
	}
	return bound(start) + ":" + bound(stop) + ":" + strconv.Itoa(step)
}
