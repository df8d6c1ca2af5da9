package fuse

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/output"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Eval returns the formula's values in a new array.
func (a Expr[T]) Eval() nd.Array[T] {
	const op = "fuse.Expr.Eval"
	dst := output.New[T](op, a.node.valid(op).shape.Dims())
	a.evalInto(op, dst)
	return dst
}

// EvalInto writes [Expr.Eval] to dst.
func (a Expr[T]) EvalInto(dst nd.Array[T]) { a.evalInto("fuse.Expr.EvalInto", dst) }

func (a Expr[T]) evalInto(op string, dst nd.Array[T]) {
	var layout strided.Layout
	result := receive(op, dst, &layout, a.node.valid(op).shape.Dims())
	if layout.Size() == 0 {
		return
	}
	f := a.node.formula(stored, dtype.Of[T]())
	r := f.start()
	if r.lasts {
		r.kept.Map(&result, r.inputs, &f.program)
	} else {
		engine.Map(&result, r.inputs, &f.program)
	}
	f.finish(r)
}

// Sum is nd.Sum of the formula's values, which are never all stored.
func (a Expr[T]) Sum(axes ...int) nd.Array[T] {
	return a.reduce("fuse.Expr.Sum", recipe.Sum, nil, axes)
}

// SumInto writes [Expr.Sum] to dst.
func (a Expr[T]) SumInto(dst nd.Array[T], axes ...int) {
	a.reduce("fuse.Expr.SumInto", recipe.Sum, &dst, axes)
}

// Mean is [Expr.Sum] for nd.Mean.
func (a Expr[T]) Mean(axes ...int) nd.Array[T] {
	return a.reduce("fuse.Expr.Mean", recipe.Mean, nil, axes)
}

// MeanInto writes [Expr.Mean] to dst.
func (a Expr[T]) MeanInto(dst nd.Array[T], axes ...int) {
	a.reduce("fuse.Expr.MeanInto", recipe.Mean, &dst, axes)
}

// Min is [Expr.Sum] for nd.Min.
func (a Expr[T]) Min(axes ...int) nd.Array[T] {
	return a.reduce("fuse.Expr.Min", recipe.Min, nil, axes)
}

// MinInto writes [Expr.Min] to dst.
func (a Expr[T]) MinInto(dst nd.Array[T], axes ...int) {
	a.reduce("fuse.Expr.MinInto", recipe.Min, &dst, axes)
}

// Max is [Expr.Sum] for nd.Max.
func (a Expr[T]) Max(axes ...int) nd.Array[T] {
	return a.reduce("fuse.Expr.Max", recipe.Max, nil, axes)
}

// MaxInto writes [Expr.Max] to dst.
func (a Expr[T]) MaxInto(dst nd.Array[T], axes ...int) {
	a.reduce("fuse.Expr.MaxInto", recipe.Max, &dst, axes)
}

// reduce folds to dst, or to a new array if that is nil.
func (a Expr[T]) reduce(op string, fold recipe.Fold, given *nd.Array[T], axes []int) (dst nd.Array[T]) {
	shape, t := &a.node.valid(op).shape, dtype.Of[T]()
	mask, err := strided.AxisMaskOrAll(axes, shape.Rank())
	errs.Check(op, err)
	kept := strided.AppendKept(make([]int, 0, strided.InlineRank), shape.Dims(), mask)
	if given != nil {
		dst = *given
	} else {
		dst = output.New[T](op, kept)
	}
	var (
		layout    strided.Layout
		reduction recipe.Reduction
	)
	result, f := receive(op, dst, &layout, kept), a.node.formula(folded, t)
	fold(raw.Borrow(&reduction), recipe.Value{Slot: f.value, Type: a.node.t}, t)
	r := f.start()
	errs.Check(op, reduction.ReduceProgram(&result, t, r.inputs, shape, mask, &f.program))
	f.finish(r)
	return dst
}

// receive checks dst, and returns it as an operand whose layout is kept in l.
func receive[T any](op string, dst nd.Array[T], l *strided.Layout, dims []int) engine.Operand {
	data, layout := dst.Parts()
	*l = strided.Layout(layout)
	errs.Check(op, l.CheckReceives(dims))
	output.MustWrite(op, &dst)
	return engine.Array(data, l)
}
