package cases

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// site is one axis of one input. It is counted from the end, as broadcasting aligns them.
type site struct{ input, fromEnd int }

// shorterAxes cuts axes of equal length to a shorter one, from either end.
func shorterAxes(d draft, try func(edit)) {
	byLength := map[int][]site{}
	var lengths []int
	for i, in := range d.Inputs {
		for axis, n := range in.Shape {
			byLength[n] = append(byLength[n], site{i, len(in.Shape) - 1 - axis})
			lengths = append(lengths, -n)
		}
	}
	slices.Sort(lengths)
	for _, n := range slices.Compact(lengths) {
		n = -n
		for _, m := range below(n, 1) {
			for _, group := range groups(byLength[n], m) {
				try(func(e *draft) { e.cut(group, 0, m, n) })
				try(func(e *draft) { e.cut(group, n-m, m, n) })
			}
		}
	}
}

// groups guesses which of some equally long axes the operation ties together:
// all, those that broadcasting aligns, a pair as in a matrix product, or none.
func groups(sites []site, length int) [][]site {
	list := [][]site{sites}
	for i, a := range sites {
		aligned := slices.DeleteFunc(slices.Clone(sites), func(b site) bool { return b.fromEnd != a.fromEnd })
		list = append(list, aligned)
		if length == 1 && len(aligned) > 1 {
			continue // cutting only some of them would bring in broadcasting
		}
		list = append(list, []site{a})
		for _, b := range sites[:i] {
			if b.input != a.input && length > 1 {
				list = append(list, []site{b, a})
			}
		}
	}
	var distinct [][]site
	for _, group := range list {
		if !slices.ContainsFunc(distinct, func(seen []site) bool { return slices.Equal(seen, group) }) {
			distinct = append(distinct, group)
		}
	}
	return distinct
}

// cut keeps length positions of some axes that had was, and makes the views follow.
func (d *draft) cut(group []site, start, length, was int) {
	for _, s := range group {
		d.Inputs[s.input].Array = d.Inputs[s.input].Slice(-1-s.fromEnd, start, start+length, 1)
	}
	shape := d.Inputs[0].Shape
	for i, step := range d.Steps {
		args := slices.Clone(step.Args)
		switch step.View {
		case naive.Slice:
			args[1], args[2] = min(args[1], shape[args[0]]), min(args[2], shape[args[0]])
		case naive.Index:
			args[1] = min(args[1], shape[args[0]]-1)
		case naive.BroadcastTo, naive.Reshape:
			if j := slices.IndexFunc(args, func(n int) bool { return n%was == 0 }); j >= 0 {
				args[j] = args[j] / was * length
			}
		}
		d.Steps[i].Args = args
		shape = gen.ShapeAfter(shape, d.Steps[i])
	}
}

// fewerAxes drops an axis of length 1 from every input that has it.
func (p Plan) fewerAxes(d draft, try func(edit)) {
	rank := 0
	for _, in := range d.Inputs {
		rank = max(rank, len(in.Shape))
	}
	for fromEnd := 0; rank > p.MinRank && fromEnd < rank; fromEnd++ {
		try(func(e *draft) { e.drop(fromEnd) })
	}
}

func (d *draft) drop(fromEnd int) {
	if axis := len(d.Inputs[0].Shape) - 1 - fromEnd; axis >= 0 {
		had := len(d.Axes)
		d.Axes = slices.DeleteFunc(d.Axes, func(a int) bool { return a == axis })
		if had > 0 && len(d.Axes) == 0 && len(d.Inputs[0].Shape) > 1 {
			panic("no axes would mean all axes")
		}
		renumber(d.Axes, axis)
		d.Steps = stepsWithout(d.Steps, axis)
	}
	for i, in := range d.Inputs {
		if axis := len(in.Shape) - 1 - fromEnd; axis >= 0 {
			d.Inputs[i].Array = in.Reshape(slices.Delete(slices.Clone(in.Shape), axis, axis+1)...)
		}
	}
	for i, pl := range d.places {
		if fromEnd < len(pl.Axes) {
			d.places[i].Axes = slices.Delete(pl.Axes, fromEnd, fromEnd+1)
		}
	}
}

// renumber makes axes follow the removal of another.
func renumber(axes []int, gone int) {
	for i, axis := range axes {
		if axis > gone {
			axes[i]--
		}
	}
}

// stepsWithout follows an axis through a chain of views, as far as is easy, and removes it.
func stepsWithout(steps []naive.Step, axis int) []naive.Step {
	for i := range steps {
		args := slices.Clone(steps[i].Args)
		switch steps[i].View {
		case naive.Permute:
			next := slices.Index(args, axis)
			args = slices.Delete(args, next, next+1)
			renumber(args, axis)
			axis = next
		case naive.Slice, naive.Flip, naive.Windows:
			renumber(args[:1], axis)
		case naive.Index, naive.Squeeze:
			if renumber(args[:1], axis); steps[i].Args[0] < axis {
				axis--
			}
		default:
			return steps
		}
		steps[i].Args = args
	}
	return steps
}
