package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/gemm"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// MatMul returns the matrix product over the last two axes; the others
// broadcast. A 1-D array is a row on the left and a column on the right, and that
// axis is dropped again. Integers wrap. It panics with [ErrShape] if the inner
// lengths differ.
func MatMul[T dtype.Number](a, b Array[T]) (result Array[T]) {
	matMul("nd.MatMul", &result, fresh, &a, &b)
	return
}

// MatMulInto writes [MatMul] to dst.
func MatMulInto[T dtype.Number](dst, a, b Array[T]) { matMul("nd.MatMulInto", &dst, given, &a, &b) }

// MatMulAs is [MatMul] of the elements converted to U. It converts a block at a
// time, and makes no converted copy.
func MatMulAs[U dtype.Number, A, B dtype.Element](a Array[A], b Array[B]) (result Array[U]) {
	matMul("nd.MatMulAs", &result, fresh, &a, &b)
	return
}

// MatMulAsInto writes [MatMulAs] to dst.
func MatMulAsInto[U dtype.Number, A, B dtype.Element](dst Array[U], a Array[A], b Array[B]) {
	matMul("nd.MatMulAsInto", &dst, given, &a, &b)
}

func matMul[U, A, B any](op string, dst *Array[U], where target, a *Array[A], b *Array[B]) {
	t, left, right := dtype.Of[U](), dtype.Of[A](), dtype.Of[B]()
	mustConvert(op, t, left)
	mustConvert(op, t, right)
	shape, err := strided.MatMulShape(shapeBuffer(), a.layout.Dims(), b.layout.Dims())
	check(op, err)
	dst.checkAndReceive(op, where, shape)
	if a.layout.Size() == 0 || b.layout.Size() == 0 {
		var zero U
		dst.Fill(zero)
		return
	}
	to := dst.workspace(op, where == given && (overlaps(dst, a) || overlaps(dst, b)), new(Array[U]))
	gemm.Multiply(&gemm.Operand{Operand: to.operand(), Type: t},
		&gemm.Operand{Operand: a.operand(), Type: left}, &gemm.Operand{Operand: b.operand(), Type: right})
	dst.takeFrom(to)
}

// Outer returns the product of every element of a with every element of b. Its
// shape is that of a followed by that of b.
func Outer[T dtype.Number](a, b Array[T]) (result Array[T]) {
	outer("nd.Outer", &result, fresh, &a, &b)
	return
}

// OuterInto writes [Outer] to dst.
func OuterInto[T dtype.Number](dst, a, b Array[T]) { outer("nd.OuterInto", &dst, given, &a, &b) }

func outer[T any](op string, dst *Array[T], where target, a, b *Array[T]) {
	check(op, strided.CheckShape(append(append(shapeBuffer(), a.layout.Dims()...), b.layout.Dims()...)))
	column := Array[T]{data: a.data}
	a.layout.AppendAxes(&column.layout, b.Rank())
	apply2(op, &loops.Mul, dst, where, &column, b)
}

// Trace returns the [Sum] of the main diagonal of the matrices on the last two
// axes. For another diagonal, sum an [Array.Diagonal].
func Trace[T dtype.Number](a Array[T]) (result Array[T]) {
	trace("nd.Trace", &result, fresh, &a)
	return
}

// TraceInto writes [Trace] to dst.
func TraceInto[T dtype.Number](dst, a Array[T]) { trace("nd.TraceInto", &dst, given, &a) }

func trace[T any](op string, dst *Array[T], where target, a *Array[T]) {
	diagonal := Array[T]{data: a.data}
	check(op, a.layout.Diagonal(&diagonal.layout, 0, -2, -1))
	reduce(op, recipe.Sum, dst, where, &diagonal, []int{-1})
}
