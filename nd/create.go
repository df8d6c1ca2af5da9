package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Of returns the 1-D array of values. Called with a slice, it shares it.
func Of[T dtype.Element](values ...T) (a Array[T]) {
	a.data = values
	a.layout.SetDense([]int{len(values)})
	return a
}

// Scalar returns the array of rank 0 that holds v.
func Scalar[T any](v T) (a Array[T]) {
	a.data = []T{v}
	a.layout.SetDense(nil)
	return a
}

// FromSlice returns a row-major array that shares data. One length may be -1,
// and is then inferred; no lengths mean rank 0. It fails with [ErrShape] unless
// the shape has exactly len(data) elements.
func FromSlice[T any](data []T, shape ...int) (a Array[T], err error) {
	if err := a.layout.SetInferred(shape, len(data)); err != nil {
		return Array[T]{}, errs.In("nd.FromSlice", err)
	}
	a.data = data
	return a, nil
}

// FromLayout returns the array that l places in data, which it shares. It is
// read-only if two indices may name one element. It fails with [ErrShape] if l
// reaches outside data.
func FromLayout[T any](data []T, l Layout) (Array[T], error) {
	a := Array[T]{data: data, layout: strided.Layout(l)}
	if a.layout.Size() > 0 {
		if low, high := a.layout.Extent(); low < 0 || high >= len(data) {
			return Array[T]{}, errs.In("nd.FromLayout", errs.New(errs.Shape,
				"%s reaches positions %d to %d, but the data has %d elements", l.String(), low, high, len(data)))
		}
	}
	a.lockIfOverlapping(lockLayout)
	return a, nil
}

// FromRows returns a matrix that holds a copy of rows. It fails with [ErrShape]
// if they differ in length. No rows give shape (0, 0).
func FromRows[T any](rows [][]T) (a Array[T], err error) {
	const op = "nd.FromRows"
	width := 0
	for i, row := range rows {
		if i > 0 && len(row) != width {
			return a, errs.In(op, errs.New(errs.Shape, "row 0 has %d elements but row %d has %d", width, i, len(row)))
		}
		width = len(row)
	}
	if err := Try(func() { a.allocate(op, []int{len(rows), width}) }); err != nil {
		return Array[T]{}, err
	}
	for i, row := range rows {
		copy(a.data[i*width:], row)
	}
	return a, nil
}

// ToRows returns a copy of the rows of a matrix. It panics with [ErrShape] unless
// the rank is 2.
func (a Array[T]) ToRows() [][]T {
	const op = "nd.Array.ToRows"
	dims := a.layout.Dims()
	if len(dims) != 2 {
		fail(op, errs.Shape, "shape %s is not that of a matrix", strided.Tuple(dims))
	}
	check(op, mem.Check(dims[0], mem.SizeOf[[]T]()))
	data, width := a.ToSlice(), dims[1]
	rows := make([][]T, dims[0])
	for i := range rows {
		rows[i], data = data[:width:width], data[width:]
	}
	return rows
}

// Zeros returns a new array of T's zero value. Like every function that
// allocates, it panics with [ErrShape] if a length is negative, and with
// [ErrTooLarge] past [SetMaxAlloc].
func Zeros[T any](shape ...int) Array[T] { return zeros[T]("nd.Zeros", shape) }

// ZerosLike returns [Zeros] with the shape and element type of a.
func ZerosLike[T any](a Array[T]) Array[T] { return zeros[T]("nd.ZerosLike", a.layout.Dims()) }

func zeros[T any](op string, shape []int) (a Array[T]) {
	check(op, a.layout.SetRowMajor(shape))
	check(op, mem.CheckFits(a.layout.Dims(), mem.SizeOf[T]()))
	// Go clears on one core, through the cache. But it leaves pages that are new from the
	// system untouched, which a large array's mostly are.
	const filledFrom, filledBelow = 128 << 10, 16 << 20
	if bytes := a.layout.Size() * mem.SizeOf[T](); bytes >= filledFrom && bytes < filledBelow && !mem.HasPointers[T]() {
		var zero T
		a.allocateData(op)
		a.Fill(zero)
	} else {
		a.data = mem.Zeroed[T](a.layout.Size())
	}
	return a
}

// Full returns a new array in which every element is v.
func Full[T any](v T, shape ...int) Array[T] { return full("nd.Full", v, shape) }

// FullLike returns [Full] with the shape of a.
func FullLike[T any](a Array[T], v T) Array[T] { return full("nd.FullLike", v, a.layout.Dims()) }

// Ones returns a new array of ones.
func Ones[T dtype.Number](shape ...int) Array[T] { return full("nd.Ones", dtype.From[T](1), shape) }

// OnesLike returns [Ones] with the shape and element type of a.
func OnesLike[T dtype.Number](a Array[T]) Array[T] {
	return full("nd.OnesLike", dtype.From[T](1), a.layout.Dims())
}

func full[T any](op string, v T, shape []int) (a Array[T]) {
	a.allocate(op, shape)
	a.Fill(v)
	return a
}

// Eye returns the identity matrix with n rows. For another shape or diagonal,
// fill an [Array.Diagonal] of [Zeros].
func Eye[T dtype.Number](n int) Array[T] {
	a := zeros[T]("nd.Eye", []int{n, n})
	a.Diagonal(0, 0, 1).Fill(dtype.From[T](1))
	return a
}

// FromFunc returns a new array of f's value at each index. It calls f in
// row-major order, with a slice that f must not keep or change.
func FromFunc[T any](f func(index []int) T, shape ...int) (a Array[T]) {
	a.allocate("nd.FromFunc", shape)
	for cursor := newCursor(&a.layout); cursor.Next(); {
		a.data[cursor.Offset()] = f(cursor.Index())
	}
	return a
}
