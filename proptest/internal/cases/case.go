// Package cases turns an operation of the reference into concrete cases, judges
// an implementation's answers, and shrinks a case that fails. It serves the
// checks in Go and ndcheck alike.
package cases

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Case is one call on strided memory, with its right answer.
type Case struct {
	Op      string
	Buffers []Buffer
	Inputs  []Operand
	Out     *Operand // where the result goes; nil if it is returned
	naive.Params

	Want      naive.Tensor
	Refusal   naive.Error // if set, the right answer in place of Want
	Tolerance Tolerance

	draft draft
}

// Buffer is memory that operands lie in. All the rest of it holds guard values.
type Buffer struct {
	Type naive.Type
	Data []naive.Value
}

// Operand is an array within one of the buffers.
type Operand struct {
	Buffer int `json:"buffer"`
	gen.Layout
}

// Read returns the elements of an operand before the call.
func (c *Case) Read(o Operand) naive.Tensor {
	b := c.Buffers[o.Buffer]
	return naive.Tensor{Type: b.Type, Array: naive.FromStrided(b.Data, o.Shape, o.Strides, o.Offset)}
}

// Size returns the number of elements in the largest operand.
func (c *Case) Size() int {
	size := 0
	for _, o := range c.operands() {
		size = max(size, naive.Size(o.Shape))
	}
	return size
}

func (c *Case) operands() []Operand {
	if c.Out == nil {
		return c.Inputs
	}
	return append(slices.Clip(c.Inputs), *c.Out)
}

// overlaps reports whether the result shares a buffer with an input: in just
// that input's place, and in any other way.
func (c *Case) overlaps() (inPlace, otherwise bool) {
	for i, in := range c.Inputs {
		if c.Out == nil || in.Buffer != c.Out.Buffer || c.Out == &c.Inputs[i] {
			continue
		}
		if in.Offset == c.Out.Offset && slices.Equal(in.Shape, c.Out.Shape) && slices.Equal(in.Strides, c.Out.Strides) {
			inPlace = true
		} else {
			otherwise = true
		}
	}
	return inPlace, otherwise
}

// Features lists what a case asks of an implementation. It is only for cases
// that were drawn in this process.
func (c *Case) Features() []gen.Feature {
	has := map[gen.Feature]bool{gen.Errors: c.Refusal != ""}
	note := func(f gen.Feature, present bool) { has[f] = has[f] || present }
	has[gen.InPlace], has[gen.Overlap] = c.overlaps()
	for i, o := range c.operands()[:len(c.draft.places)] {
		note(gen.Empty, slices.Contains(o.Shape, 0))
		for _, f := range c.draft.places[i].Features(len(o.Shape)) {
			note(f, true)
		}
	}
	shape := c.Inputs[0].Shape
	for _, step := range c.Steps {
		shape = gen.ShapeAfter(shape, step)
		note(gen.Empty, slices.Contains(shape, 0))
		note(gen.UnitAxes, slices.Contains(shape, 1)) // in inputs they are mostly what shrinking left
		note(gen.NegativeStrides, step.View == naive.Slice && step.Args[3] < 0)
		note(gen.Steps, step.View == naive.Slice && step.Args[3]*step.Args[3] > 1)
	}
	for _, in := range c.Inputs {
		note(gen.NaN, slices.ContainsFunc(c.Read(in).Data, naive.Value.IsNaN))
		note(gen.Inf, slices.ContainsFunc(c.Read(in).Data, isInf))
	}
	has[gen.Broadcasting] = c.broadcasts()
	return slices.DeleteFunc(gen.Features(), func(f gen.Feature) bool { return !has[f] })
}

func (c *Case) broadcasts() bool {
	shapes := make([][]int, len(c.Inputs))
	for i, in := range c.Inputs {
		shapes[i] = in.Shape
	}
	common, ok := attempt(func() []int { return naive.BroadcastShapes(shapes...) })
	return ok && slices.Equal(common, c.Want.Shape) &&
		slices.ContainsFunc(shapes, func(shape []int) bool { return !slices.Equal(shape, common) })
}

// attempt calls f, which uses the reference, and reports whether its arguments made sense.
func attempt[T any](f func() T) (result T, ok bool) {
	defer func() { ok = recover() == nil }()
	return f(), true
}
