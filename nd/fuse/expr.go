// Package fuse runs a formula of many operations in one pass over memory.
//
// A chain of calls in package nd writes an array for each step. An [Expr] only
// records the steps; evaluating it takes one tile at a time through all of them,
// while that is in first-level cache:
//
//	y := fuse.In(x).Sub(fuse.In(mean)).Div(fuse.In(std)).Tanh().Eval()
//
// For float32 and float64 the results have the same bits as the separate calls.
// Half floats stay in float32 until the end, and round once.
//
// An Expr is immutable and safe to share between goroutines. It reads its arrays
// at each evaluation, so build it once and evaluate it again as they change.
// Inputs broadcast, and errors and overlap follow the rules of package nd.
package fuse

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/view"
)

// An Expr is a formula whose values have type T. The zero Expr is not valid.
type Expr[T dtype.Float] struct {
	_    [0]T // or Go would convert one kind of formula to another, which kernels would misread
	node *node
}

// A Cond is a formula whose values are bools, for use in [Where].
type Cond[T dtype.Float] struct {
	_    [0]*T // as in Expr
	node *node
}

// In returns the formula that reads a.
func In[T dtype.Float](a nd.Array[T]) Expr[T] { return InAs[T](a) }

// InAs is [In] that converts as it reads, by the rules of nd.Cast. It panics with
// nd.ErrDType for a complex array.
func InAs[T dtype.Float, U dtype.Element](a nd.Array[U]) Expr[T] {
	if a.DType().IsComplex() {
		errs.Check("fuse.InAs", errs.New(errs.DType, "cannot convert %s to %s: choose Real, Imag or Magnitude", a.DType(), dtype.Of[T]()))
	}
	return Expr[T]{node: read(a).convert(dtype.Of[T]()).convert(recipe.Working(dtype.Of[T]()))}
}

// InCond returns the condition that reads a mask.
func InCond[T dtype.Float](mask nd.Array[bool]) Cond[T] { return Cond[T]{node: read(mask)} }

// Const returns the formula of rank 0 whose value is v.
func Const[T dtype.Float](v T) Expr[T] {
	n := read(nd.Scalar(v))
	n.isConstant = true
	return Expr[T]{node: n.convert(recipe.Working(dtype.Of[T]()))}
}

// Where returns the values of a where cond holds, and those of b elsewhere.
func Where[T dtype.Float](cond Cond[T], a, b Expr[T]) Expr[T] {
	t := recipe.Working(dtype.Of[T]())
	return Expr[T]{node: combine("Where", loops.Where(t.Size()), t, 0, cond.node, a.node, b.node)}
}

// And holds where both do.
func (c Cond[T]) And(d Cond[T]) Cond[T] {
	return Cond[T]{node: apply("And", &loops.LogicalAnd, true, c.node, d.node)}
}

// Or holds where either does.
func (c Cond[T]) Or(d Cond[T]) Cond[T] {
	return Cond[T]{node: apply("Or", &loops.LogicalOr, true, c.node, d.node)}
}

// Not holds where c does not.
func (c Cond[T]) Not() Cond[T] { return Cond[T]{node: apply("Not", &loops.LogicalNot, true, c.node)} }

// Shape returns that of the formula's values.
func (a Expr[T]) Shape() view.Shape {
	return append(view.Shape{}, a.node.valid("fuse.Expr.Shape").shape.Dims()...)
}
