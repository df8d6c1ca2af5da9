package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A target says where a result goes, so that one function serves an operation
// and its Into twin.
type target bool

const (
	fresh target = true  // a new array
	given target = false // the caller's
)

// receive makes a ready for a result of shape dims, which must be valid.
func (a *Array[T]) receive(op string, where target, dims []int) {
	if where == fresh {
		a.layout.SetDense(dims)
		a.allocateData(op)
		return
	}
	if !a.layout.HasShape(dims) {
		check(op, a.layout.CheckReceives(dims))
	}
	a.mustWrite(op)
}

// checkAndReceive is receive for a shape that may be negative, or too large.
func (a *Array[T]) checkAndReceive(op string, where target, dims []int) {
	check(op, strided.CheckShape(dims))
	a.receive(op, where, dims)
}

// receiveBroadcast is receive for the shape that inputs broadcast to.
func (a *Array[T]) receiveBroadcast(op string, where target, inputs ...*strided.Layout) {
	if len(inputs) == 2 && inputs[1].BroadcastsTo(inputs[0].Dims()) {
		a.receive(op, where, inputs[0].Dims())
		return
	}
	var result strided.Layout
	setBroadcast(op, &result, inputs...)
	a.receive(op, where, result.Dims())
}

func (a *Array[T]) operand() engine.Operand { return engine.Array(a.data, &a.layout) }

// checkFault panics with the error that a kernel's fault stands for.
func checkFault(op string, fault raw.Fault) {
	if fault != raw.NoFault {
		check(op, fault.Err())
	}
}

// elementwise runs a table's kernel for inputs of type T and results of type U.
func elementwise[U, T any](op string, table *loops.Op, operands ...engine.Operand) {
	checkFault(op, recipe.Elementwise(table, dtype.Of[U](), dtype.Of[T](), operands))
}

func apply1[U, T any](op string, table *loops.Op, dst *Array[U], where target, a *Array[T]) {
	dst.receive(op, where, a.layout.Dims())
	elementwise[U, T](op, table, dst.operand(), a.operand())
}

func apply2[U, T any](op string, table *loops.Op, dst *Array[U], where target, a, b *Array[T]) {
	dst.receiveBroadcast(op, where, &a.layout, &b.layout)
	elementwise[U, T](op, table, dst.operand(), a.operand(), b.operand())
}

func apply3[U, T any](op string, table *loops.Op, dst *Array[U], where target, a, b, c *Array[T]) {
	dst.receiveBroadcast(op, where, &a.layout, &b.layout, &c.layout)
	elementwise[U, T](op, table, dst.operand(), a.operand(), b.operand(), c.operand())
}

func applyScalar1[U, T any](op string, table *loops.Op, dst *Array[U], where target, a *Array[T], b T) {
	var constant engine.Constant
	dst.receive(op, where, a.layout.Dims())
	elementwise[U, T](op, table, dst.operand(), a.operand(), engine.Hold(&constant, b))
}

func applyScalar2[U, T any](op string, table *loops.Op, dst *Array[U], where target, a *Array[T], b, c T) {
	var constants [2]engine.Constant
	dst.receive(op, where, a.layout.Dims())
	elementwise[U, T](op, table, dst.operand(), a.operand(), engine.Hold(&constants[0], b), engine.Hold(&constants[1], c))
}

// powScalar squares and cubes by multiplying, which for real numbers gives the bits of Pow.
func powScalar[T dtype.Number](op string, table *loops.Op, dst *Array[T], where target, a *Array[T], b T) {
	switch {
	case b == dtype.From[T](2):
		apply1(op, &loops.Square, dst, where, a)
	case b == dtype.From[T](3) && !dtype.Of[T]().IsInteger():
		apply1(op, &loops.Cube, dst, where, a)
	default:
		applyScalar1(op, table, dst, where, a, b)
	}
}
