package indexing

import (
	"golang.org/x/exp/constraints"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// starts returns where a row starts in each operand.
func (b *block) starts(row int) (values, places, indices raw.Pointer) {
	return b.first[dense].Add(row * b.row[dense]), b.first[base].Add(row * b.row[base]), b.first[index].Add(row * b.row[index])
}

// wrap counts a negative index from the end, and reports whether it is in range.
func wrap(i, length int) (int, bool) {
	if uint(i) < uint(length) {
		return i, true
	}
	return i + length, uint(i+length) < uint(length)
}

// wholeRows reports whether each index names a dense row that is worth a call to copy.
func (b *block) wholeRows(size int) bool {
	return b.col[index] == 0 && b.col[dense] == size && b.col[base] == size && b.cols > 2
}

// moveRows copies such rows, to the indexed array or from it.
func moveRows[T any](b *block, put bool) bool {
	for r := range b.rows {
		dst, src, indices := b.starts(r)
		i, ok := wrap(*raw.As[int](indices), b.length)
		if !ok {
			return false
		}
		if src = src.Add(i * b.stride); put {
			dst, src = src, dst
		}
		copy(raw.Slice[T](dst, b.cols), raw.Slice[T](src, b.cols))
	}
	return true
}

// Take is the Loop that reads the indexed array.
type Take[T any] struct{}

func (Take[T]) ordered() bool { return false }

func (Take[T]) run(b *block) bool {
	size := mem.SizeOf[T]()
	if b.wholeRows(size) {
		return moveRows[T](b, false)
	}
	for r := range b.rows {
		values, places, indices := b.starts(r)
		if b.col == [...]int{size, 0, mem.SizeOf[int]()} {
			if !takeDense(raw.Slice[T](values, b.cols), raw.Slice[int](indices, b.cols), places, b.length, b.stride) {
				return false
			}
			continue
		}
		for c := range b.cols {
			i, ok := wrap(*raw.As[int](indices.Add(c * b.col[index])), b.length)
			if !ok {
				return false
			}
			*raw.As[T](values.Add(c * b.col[dense])) = *raw.As[T](places.Add(c*b.col[base] + i*b.stride))
		}
	}
	return true
}

// takeDense is the commonest row, in a function of its own so that it all fits in registers.
//
//go:noinline
func takeDense[T any](values []T, indices []int, places raw.Pointer, length, stride int) bool {
	indices = indices[:len(values)]
	for c := range values {
		i, ok := wrap(indices[c], length)
		if !ok {
			return false
		}
		values[c] = *raw.As[T](places.Add(i * stride))
	}
	return true
}

// Put is the Loop that writes the indexed array. The last of repeated indices wins.
type Put[T any] struct{}

func (Put[T]) ordered() bool { return true }

func (Put[T]) run(b *block) bool {
	if b.wholeRows(mem.SizeOf[T]()) {
		return moveRows[T](b, true)
	}
	return eachPair(b, func(value, place raw.Pointer, _ int) { *raw.As[T](place) = *raw.As[T](value) })
}

// eachPair calls f with each element of the dense side, its place and its index.
func eachPair(b *block, f func(value, place raw.Pointer, i int)) bool {
	col, length, stride := b.col, b.length, b.stride
	for r := range b.rows {
		values, places, indices := b.starts(r)
		for c := range b.cols {
			i, ok := wrap(*raw.As[int](indices.Add(c * col[index])), length)
			if !ok {
				return false
			}
			f(values.Add(c*col[dense]), places.Add(c*col[base]+i*stride), i)
		}
	}
	return true
}

type add[T constraints.Integer | constraints.Float | constraints.Complex] struct{}

// Add returns the Loop that adds to the indexed array, of any number but a half float.
func Add(t dtype.DType) Loop {
	return [...]Loop{
		dtype.TypeInt8: add[uint8]{}, dtype.TypeInt16: add[uint16]{}, dtype.TypeInt32: add[uint32]{}, dtype.TypeInt64: add[uint64]{},
		dtype.TypeUint8: add[uint8]{}, dtype.TypeUint16: add[uint16]{}, dtype.TypeUint32: add[uint32]{}, dtype.TypeUint64: add[uint64]{},
		dtype.TypeFloat32: add[float32]{}, dtype.TypeFloat64: add[float64]{},
		dtype.TypeComplex64: add[complex64]{}, dtype.TypeComplex128: add[complex128]{},
	}[t]
}

func (add[T]) ordered() bool { return true }

func (add[T]) run(b *block) bool {
	if !b.wholeRows(mem.SizeOf[T]()) {
		return eachPair(b, func(value, place raw.Pointer, _ int) { *raw.As[T](place) += *raw.As[T](value) })
	}
	kernel, row, starts := loops.Add.For(dtype.Of[T]()), raw.Block{Rows: 1, Cols: b.cols}, *b
	starts.cols = 1
	return eachPair(&starts, func(value, place raw.Pointer, _ int) {
		row.Ptr[0], row.Ptr[1], row.Ptr[2] = place, place, value
		kernel.Run(&row)
	})
}

// Offsets is the Loop that adds each index times the stride to the dense side,
// which holds ints. It does not touch the indexed array.
type Offsets struct{}

func (Offsets) ordered() bool { return false }

func (Offsets) run(b *block) bool {
	stride, still := b.stride/mem.SizeOf[int](), *b
	still.stride = 0
	return eachPair(&still, func(value, _ raw.Pointer, i int) { *raw.As[int](value) += i * stride })
}
