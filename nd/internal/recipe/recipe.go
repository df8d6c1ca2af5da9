// Package recipe puts kernels together into the programs that the engine runs.
// It knows element types only as run-time values, so its code is not repeated
// for each of them.
//
// A recipe names its tables directly, so a program links only those it needs.
package recipe

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Value is an input or an intermediate result.
type Value struct {
	Slot int
	Type dtype.DType
}

// A Recipe is a short program under construction.
type Recipe struct {
	steps                  [7]engine.Step
	length, inputs         int
	tempSize, costPerValue int
}

// Input declares the next input. Inputs come before all steps.
func (r *Recipe) Input(t dtype.DType) Value {
	r.inputs++
	return Value{r.inputs, t}
}

// Run adds a kernel whose result has type t.
func (r *Recipe) Run(kernel raw.Kernel, t dtype.DType, in ...Value) Value {
	step := &r.steps[r.length]
	r.length++
	step.Kernel, step.Slots[0] = kernel, r.inputs+r.length
	for i, v := range in {
		step.Slots[1+i] = v.Slot
	}
	r.tempSize = max(r.tempSize, t.Size())
	r.costPerValue += (t.Size() + 1) / 2
	return Value{step.Slots[0], t}
}

// Apply adds an operation whose result has the type of its inputs.
func (r *Recipe) Apply(op *loops.Op, in ...Value) Value {
	r.costPerValue += op.Cost(in[0].Type)
	return r.Run(op.For(in[0].Type), in[0].Type, in...)
}

// Cast converts v, unless it has type t already.
func (r *Recipe) Cast(v Value, t dtype.DType) Value {
	if v.Type == t {
		return v
	}
	return r.Run(loops.CastTo(t).For(v.Type), t, v)
}

// Widen converts a half float to float32, and leaves other values as they are.
func (r *Recipe) Widen(v Value) Value {
	if !IsHalf(v.Type) {
		return v
	}
	return r.Run(loops.FromHalf(v.Type), dtype.TypeFloat32, v)
}

// Round undoes Widen, if t is a half float.
func (r *Recipe) Round(v Value, t dtype.DType) Value {
	if !IsHalf(t) {
		return v
	}
	return r.Run(loops.ToHalf(t), t, v)
}

// Program returns the steps so far, whose values all stay in temporaries.
func (r *Recipe) Program() *engine.Program {
	return &engine.Program{Steps: r.steps[:r.length], Temps: r.length, TempSize: r.tempSize, Cost: r.costPerValue}
}

// finished returns the program whose last step writes the destination.
func (r *Recipe) finished() engine.Program {
	p := *r.Program()
	p.Steps[r.length-1].Slots[0] = 0
	p.Temps--
	return p
}

// Map writes the value of the last step to the first operand. The inputs follow.
func (r *Recipe) Map(operands ...engine.Operand) raw.Fault {
	p := r.finished()
	return engine.Map(&operands[0], operands[1:], &p)
}

// Elementwise runs one operation on inputs of type t, for a result of type to.
func Elementwise(op *loops.Op, to, t dtype.DType, operands []engine.Operand) raw.Fault {
	kernel := op.For(t)
	switch {
	case kernel == nil:
		return onHalves(op, to, t, operands)
	case op.Link != 0 && len(operands) == 3 && hasColumn(operands) && loops.Chain.For(t) != nil:
		return engine.Map(&operands[0], operands[1:], &engine.Program{
			Steps: []engine.Step{{Kernel: loops.Chain.For(t), Chain: 1}}, Cost: op.Cost(t),
			Links: []engine.Link{{Code: raw.LinkLoad, Slot: 1}, {Code: op.Link, Slot: 2}, {Code: raw.LinkEnd}},
		})
	}
	return engine.Apply(kernel, op.Cost(t), operands)
}

// hasColumn reports whether one of two inputs has a single value for each of many
// long rows. A chain reads it from there, which saves repeating it in scratch.
func hasColumn(operands []engine.Operand) bool {
	const many, long = 4 << 10, 64
	dst := operands[0].Layout()
	if dst.Size() < many || dst.Dims()[dst.Rank()-1] < long {
		return false
	}
	isColumn := func(l *strided.Layout) bool { return l.Size() > 1 && l.Dims()[l.Rank()-1] == 1 }
	return isColumn(operands[1].Layout()) || isColumn(operands[2].Layout())
}

func onHalves(op *loops.Op, to, t dtype.DType, operands []engine.Operand) raw.Fault {
	var r Recipe
	in := make([]Value, len(operands)-1, raw.MaxOperands)
	for i := range in {
		in[i] = r.Input(t)
	}
	for i := range in {
		in[i] = r.Widen(in[i])
	}
	r.Round(r.Apply(op, in...), to)
	return r.Map(operands...)
}

// IsHalf reports whether t is one of the 16-bit floats.
func IsHalf(t dtype.DType) bool { return t == dtype.TypeFloat16 || t == dtype.TypeBFloat16 }

// Working returns the type in which arithmetic on t is done.
func Working(t dtype.DType) dtype.DType {
	if IsHalf(t) {
		return dtype.TypeFloat32
	}
	return t
}

// Float stores v in c as a float32 or float64, and returns it as an operand.
func Float(c *engine.Constant, t dtype.DType, v float64) engine.Operand {
	if t == dtype.TypeFloat32 {
		return engine.Hold(c, float32(v))
	}
	return engine.Hold(c, v)
}
