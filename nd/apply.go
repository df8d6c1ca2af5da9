package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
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
	if !applyShort(op, table, dst, where, a, a) {
		dst.receive(op, where, a.layout.Dims())
		elementwise[U, T](op, table, dst.operand(), a.operand())
	}
}

func apply2[U, T any](op string, table *loops.Op, dst *Array[U], where target, a, b *Array[T]) {
	if !applyShort(op, table, dst, where, a, b) {
		dst.receiveBroadcast(op, where, &a.layout, &b.layout)
		elementwise[U, T](op, table, dst.operand(), a.operand(), b.operand())
	}
}

// applyShort calls the kernel itself on short, dense arrays of one shape, for
// which even describing them to the engine takes longer. It reports whether it could.
func applyShort[U, T any](op string, table *loops.Op, dst *Array[U], where target, a, b *Array[T]) bool {
	const short = 2 << 10
	n := a.layout.Size()
	if n == 0 || n > short || !a.layout.IsDenseLike(&b.layout) {
		return false
	}
	kernel := table.For(dtype.Of[T]())
	if kernel == nil {
		return false
	}
	if where == fresh {
		dst.allocateLike(op, &a.layout)
	} else if dst.lock != unlocked || !dst.layout.IsDenseLike(&a.layout) {
		return false
	}
	to, x, y := dst.data[dst.layout.Offset():][:n], a.data[a.layout.Offset():][:n], b.data[b.layout.Offset():][:n]
	// In place is safe, and any other overlap is for the engine.
	sameSize := mem.SizeOf[U]() == mem.SizeOf[T]()
	if mem.Overlap(to, x) && (!sameSize || mem.Address(to) != mem.Address(x)) ||
		mem.Overlap(to, y) && (!sameSize || mem.Address(to) != mem.Address(y)) {
		return false
	}
	block := raw.Block{Rows: 1, Cols: n}
	block.Ptr[0], block.Ptr[1], block.Ptr[2] = raw.Start(to), raw.Start(x), raw.Start(y)
	kernel.Run(&block)
	checkFault(op, block.Fault)
	return true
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
