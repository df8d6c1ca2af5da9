package cases

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// draft is what a case is built from, and what shrinking edits.
type draft struct {
	naive.Call
	domains []naive.Domain // one for each input
	places  []place        // one for each input, then one for a separate destination
}

// place says where an operand lies.
type place struct {
	gen.Arrangement
	sharing sharing
	host    int // the earlier operand whose buffer it shares
}

type sharing uint8

const (
	alone    sharing = iota
	exactly          // with the host's arrangement
	shifted          // with the host's arrangement but its own lead
	anywhere         // with its own arrangement
)

func (d draft) clone() draft {
	d.Inputs, d.places = slices.Clone(d.Inputs), slices.Clone(d.places)
	d.Axes, d.Ints, d.Steps = slices.Clone(d.Axes), slices.Clone(d.Ints), slices.Clone(d.Steps)
	for i := range d.places {
		d.places[i].Axes = slices.Clone(d.places[i].Axes)
	}
	return d
}

func (p Plan) draw(s *gen.Source) draft {
	d := draft{Call: p.Op.Args(s, p.Type, p.To)}
	d.To = p.To
	var ranks []int
	for _, in := range d.Inputs {
		ranks = append(ranks, len(in.Shape))
		d.domains = append(d.domains, s.DomainOf(in))
	}
	writes := p.Into || p.Op.Updates
	if p.Into && !p.Op.Updates {
		ranks = append(ranks, max(0, slices.Max(ranks)-len(d.Axes)))
	}
	share := writes && (p.Allows(gen.InPlace) || p.Allows(gen.Overlap)) && s.OneIn(4)
	for i, rank := range ranks {
		pl := place{Arrangement: s.Arrangement(rank)}
		if share && i > 0 && (i == len(ranks)-1 || s.OneIn(3)) {
			pl.host, pl.sharing = s.Int(0, min(i, len(d.Inputs))-1), exactly
			if p.Allows(gen.Overlap) {
				pl.sharing += sharing(s.Int(0, 2))
			}
		}
		d.places = append(d.places, pl)
	}
	return d
}

// build lays a draft out in memory and asks the reference for the answer. It
// returns nil if the case is outside the plan's limits.
func (p Plan) build(d draft) *Case {
	if !p.allowsShapes(d) {
		return nil
	}
	c := &Case{Op: p.Op.Name, Params: d.Params, draft: d}
	for i, in := range d.Inputs {
		o := c.place(i, in.Type, in.Shape, p.Op.Updates && i == 0)
		o.Store(c.Buffers[o.Buffer].Data, in.Data)
		c.Inputs = append(c.Inputs, o)
	}
	// Where elements share memory the last one stored won, so read them back.
	call := naive.Call{Params: d.Params}
	for _, o := range c.Inputs {
		call.Inputs = append(call.Inputs, c.Read(o))
	}
	c.Want, c.Refusal = p.Op.Apply(call)
	c.Tolerance = p.tolerance(c.Want.Type)
	if c.Refusal != "" && !p.Allows(gen.Errors) {
		return nil
	}
	if p.Op.Updates {
		c.Out = &c.Inputs[0]
	} else if p.Into {
		like, ok := p.resultLike(c, call)
		if !ok {
			return nil
		}
		out := c.place(len(d.Inputs), like.Type, like.Shape, true)
		c.Out = &out
	}
	if inPlace, otherwise := c.overlaps(); inPlace && !p.Allows(gen.InPlace) || otherwise && !p.Allows(gen.Overlap) {
		return nil
	}
	return c
}

func (p Plan) allowsShapes(d draft) bool {
	for i, in := range d.Inputs {
		if scalar := i > 0 && len(in.Shape) == 0; !scalar && !p.AllowsShape(in.Shape) {
			return false
		}
	}
	shape := d.Inputs[0].Shape
	for _, step := range d.Steps {
		if shape = gen.ShapeAfter(shape, step); !p.AllowsShape(shape) {
			return false
		}
	}
	return true
}

// place lays out the ith operand, growing its buffer with guards to hold it.
func (c *Case) place(i int, t naive.Type, shape []int, writable bool) Operand {
	pl, buffer := c.draft.places[i], len(c.Buffers)
	if pl.sharing != alone && c.Buffers[c.Inputs[pl.host].Buffer].Type == t {
		host := c.draft.places[pl.host]
		buffer = c.Inputs[pl.host].Buffer
		if pl.sharing != anywhere {
			pl.Axes = host.Axes
		}
		if pl.sharing == exactly {
			pl.Lead = host.Lead
		}
	} else {
		c.Buffers = append(c.Buffers, Buffer{Type: t})
	}
	layout, length := pl.Lay(shape, writable)
	c.Buffers[buffer].Data = gen.Guarded(c.Buffers[buffer].Data, t, buffer, length)
	return Operand{buffer, layout}
}

// resultLike returns a tensor of the result's shape and type. A call that must
// be refused still needs a destination, so it is tried on harmless values.
func (p Plan) resultLike(c *Case, call naive.Call) (naive.Tensor, bool) {
	if c.Refusal == "" {
		return c.Want, true
	}
	for _, harmless := range []naive.Value{naive.Truth(false), naive.Truth(true)} {
		for i, in := range call.Inputs {
			if in.Type.Is(naive.Complex) && c.Refusal == naive.ErrDType {
				call.Inputs[i].Type = in.Type.Part()
			}
			call.Inputs[i].Data = slices.Repeat([]naive.Value{naive.Cast(harmless, naive.Bool, in.Type)}, len(in.Data))
		}
		if like, refusal := p.Op.Apply(call); refusal == "" {
			return like, true
		}
	}
	return naive.Tensor{}, false
}
