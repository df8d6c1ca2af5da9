package cases

import (
	"slices"
	"time"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// patience bounds shrinking, which is slow if each try ends in a hang.
const patience = 20 * time.Second

// edit changes a copy of a draft to be a little simpler. It adds no feature,
// and it need not make sense: the reference weeds out what does not.
type edit func(d *draft)

// shrink replaces f's case with simpler ones for as long as one still fails.
//
// It edits the case itself and not the random draws behind it, as rapid would.
// That can cut an axis from every operand at once while keeping their values
// and the relations of their strides, and it takes few calls to a driver.
func (p Plan) shrink(f *Failure, run Runner) (err error) {
	deadline := time.Now().Add(patience)
	improve := func(offer func(draft, func(edit))) (improved bool) {
		offer(f.Case.draft, func(change edit) {
			if improved || err != nil || time.Now().After(deadline) {
				return
			}
			d := f.Case.draft.clone()
			if c, _ := attempt(func() *Case { change(&d); return p.build(d) }); c != nil {
				var answer Answer
				if answer, err = run(c); err != nil {
					return
				}
				if problem := c.Judge(answer); problem != "" {
					f.Case, f.Problem, improved = c, problem, true
				}
			}
		})
		return improved
	}
	offers := []func(draft, func(edit)){p.fewerInputs, fewerSteps, shorterAxes, p.fewerAxes, plainerPlaces, smallerParams, plainerValues}
	for again := true; again; {
		again = false
		for _, offer := range offers {
			for improve(offer) {
				again = true
			}
		}
	}
	return err
}

func (p Plan) fewerInputs(d draft, try func(edit)) {
	for i := 0; p.Op.Variadic && len(d.Inputs) > 1 && i < len(d.Inputs); i++ {
		try(func(e *draft) {
			e.Inputs, e.places = slices.Delete(e.Inputs, i, i+1), slices.Delete(e.places, i, i+1)
			e.domains = slices.Delete(slices.Clone(e.domains), i, i+1)
		})
	}
}

func fewerSteps(d draft, try func(edit)) {
	for i := range d.Steps {
		try(func(e *draft) { e.Steps = e.Steps[:len(d.Steps)-1-i] })
		try(func(e *draft) { e.Steps = slices.Delete(e.Steps, i, i+1) })
		try(func(e *draft) { // start from what the first steps make
			for j, in := range e.Inputs {
				e.Inputs[j].Array = in.Apply(e.Steps[:i+1]...)
			}
			e.Steps = e.Steps[i+1:]
		})
	}
}

func plainerPlaces(d draft, try func(edit)) {
	for i, pl := range d.places {
		for s := alone; s < pl.sharing; s++ {
			try(func(e *draft) { e.places[i].sharing = s })
		}
		for _, lead := range below(pl.Lead, 0) {
			try(func(e *draft) { e.places[i].Lead = lead })
		}
		for _, tail := range below(pl.Tail, 1) {
			try(func(e *draft) { e.places[i].Tail = tail })
		}
		if slices.ContainsFunc(pl.Axes, func(a gen.Axis) bool { return a != gen.Axis{} }) {
			try(func(e *draft) { e.places[i].Axes = nil })
		}
		if slices.ContainsFunc(pl.Axes, func(a gen.Axis) bool { return a.Depth != 0 }) {
			try(func(e *draft) {
				for j := range pl.Axes {
					e.places[i].Axes[j].Depth = 0
				}
			})
		}
		for j, a := range pl.Axes {
			for _, plainer := range plainerAxes(a) {
				try(func(e *draft) { e.places[i].Axes[j] = plainer })
			}
		}
	}
}

func plainerAxes(a gen.Axis) []gen.Axis {
	list := slices.Repeat([]gen.Axis{a}, 6)
	list[0].Flip, list[1].Repeat, list[2].Skip, list[3].Pad = false, false, 0, 0
	list[4].Skip, list[5].Pad = min(a.Skip, 1), max(-1, min(a.Pad, 1))
	return slices.DeleteFunc(list, func(b gen.Axis) bool { return b == a })
}

func smallerParams(d draft, try func(edit)) {
	nearerZero := func(n int) []int { return slices.Compact([]int{0, n / 2, n - max(-1, min(n, 1))}) }
	for i := 0; len(d.Axes) > 1 && i < len(d.Axes); i++ {
		try(func(e *draft) { e.Axes = slices.Delete(e.Axes, i, i+1) })
	}
	for i, n := range d.Ints {
		for _, m := range nearerZero(n) {
			if m != n {
				try(func(e *draft) { e.Ints[i] = m })
			}
		}
	}
	for i, step := range d.Steps {
		for j, n := range step.Args {
			if n == 1 && (step.View == naive.Reshape || step.View == naive.BroadcastTo) {
				try(func(e *draft) { e.Steps[i].Args = slices.Delete(slices.Clone(step.Args), j, j+1) })
			}
			for _, m := range nearerZero(n) {
				if m != n {
					try(func(e *draft) { e.Steps[i].Args = slices.Replace(slices.Clone(step.Args), j, j+1, m) })
				}
			}
		}
	}
}

// plainerValues moves values towards 1, 2, 3 and so on, which make it easy to
// see where a wrong element came from.
func plainerValues(d draft, try func(edit)) {
	count := int64(0)
	for i, in := range d.Inputs {
		maker := gen.Maker{Type: in.Type, Domain: d.domains[i]}
		plain := make([]naive.Value, len(in.Data))
		for j := range plain {
			count++
			plain[j] = maker.Nth(count)
		}
		for width := len(plain); width > 0 && width >= len(plain)/64; width /= 2 {
			for start := 0; start < len(plain); start += width {
				if end := min(start+width, len(plain)); !slices.Equal(in.Data[start:end], plain[start:end]) {
					try(func(e *draft) { e.Inputs[i].Data = slices.Concat(in.Data[:start], plain[start:end], in.Data[end:]) })
				}
			}
		}
	}
}

// below lists some numbers from least up to n-1, the smallest first.
func below(n, least int) []int {
	list := []int{least, 1, 2, 3, 4, 5, 8, 9, n / 2, n - n/4, n - n/16, n - 2, n - 1}
	slices.Sort(list)
	return slices.DeleteFunc(slices.Compact(list), func(m int) bool { return m < least || m >= n })
}
