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

// adjacent reports whether each index names a row that is dense on both sides.
func (b *block) adjacent(size int) bool { return b.col == [...]int{size, size, 0} }

// wholeRows reports whether such a row is also worth a call to copy.
func (b *block) wholeRows(size int) bool { return b.adjacent(size) && b.cols > 1 }

// moveRows copies such rows, to the indexed array or from it.
func moveRows[T any](b *block, writing bool) bool {
	if !mem.HasPointers[T]() {
		if ok, served := moveRowsOfBytes(b, b.cols*mem.SizeOf[T](), writing); served {
			return ok
		}
	}
	for r := range b.rows {
		dst, src, indices := b.starts(r)
		i, ok := wrap(*raw.As[int](indices), b.length)
		if !ok {
			return false
		}
		if src = src.Add(i * b.stride); writing {
			dst, src = src, dst
		}
		copy(raw.Slice[T](dst, b.cols), raw.Slice[T](src, b.cols))
	}
	return true
}

// moveRowsOfBytes serves rows that are too short for copy. It has no type parameter, so
// that its loops are compiled here, where their helpers can be inlined.
func moveRowsOfBytes(b *block, bytes int, writing bool) (ok, served bool) {
	switch {
	case !writing && loops.TakeRows(bytes) != nil:
		return takeRows(b, bytes), true
	case bytes > 160 || bytes < 2:
		return false, false
	case bytes >= 16:
		return moveShortRows[[16]byte](b, bytes, writing), true
	case bytes >= 8:
		return moveShortRows[[8]byte](b, bytes, writing), true
	case bytes >= 4:
		return moveShortRows[[4]byte](b, bytes, writing), true
	}
	return moveShortRows[[2]byte](b, bytes, writing), true
}

// takeRows checks a batch of indices, and then has a kernel copy their rows.
func takeRows(b *block, bytes int) bool {
	const ahead = 16
	var offsets [batch + ahead]int
	rows := raw.Block{Cols: bytes}
	rows.Step[0], rows.Ptr[2] = b.row[dense], raw.To(raw.Borrow(&offsets))
	for from := 0; from < b.rows; from += batch {
		values, places, indices := b.starts(from)
		if !resolve(offsets[:min(batch+ahead, b.rows-from)], indices, b.row[index], b.row[base], b.length, b.stride) {
			return false
		}
		rows.Ptr[0], rows.Ptr[1], rows.Rows = values, places, min(batch, b.rows-from)
		loops.TakeRows(bytes).Run(&rows)
	}
	return true
}

// moveShortRows moves each row in pieces, the last of which may overlap the one before.
func moveShortRows[Piece any](b *block, bytes int, writing bool) bool {
	last, length, stride := bytes-mem.SizeOf[Piece](), b.length, b.stride
	if !writing && last <= mem.SizeOf[Piece]() && b.row == [...]int{bytes, 0, mem.SizeOf[int]()} {
		return takeTinyRows[Piece](b.first[dense], b.first[base], raw.Slice[int](b.first[index], b.rows), last, length, stride)
	}
	values, places, indices := b.starts(0)
	valueStep, placeStep, indexStep := b.row[dense], b.row[base], b.row[index]
	for r := range b.rows {
		i, ok := wrap(*raw.As[int](indices.Add(r * indexStep)), length)
		if !ok {
			return false
		}
		dst, src := values.Add(r*valueStep), places.Add(r*placeStep+i*stride)
		if writing {
			dst, src = src, dst
		}
		for at := 0; at < last; at += mem.SizeOf[Piece]() {
			*raw.As[Piece](dst.Add(at)) = *raw.As[Piece](src.Add(at))
		}
		*raw.As[Piece](dst.Add(last)) = *raw.As[Piece](src.Add(last))
	}
	return true
}

// takeTinyRows serves points and pixels, in a function of its own so that it all fits in registers.
func takeTinyRows[Piece any](values, places raw.Pointer, indices []int, last, length, stride int) bool {
	for r, given := range indices {
		i, ok := wrap(given, length)
		if !ok {
			return false
		}
		dst, src := values.Add(r*(last+mem.SizeOf[Piece]())), places.Add(i*stride)
		*raw.As[Piece](dst) = *raw.As[Piece](src)
		*raw.As[Piece](dst.Add(last)) = *raw.As[Piece](src.Add(last))
	}
	return true
}

// plain stands for every element of its size that holds no pointers. Loops on
// it are compiled once, and here, where their helpers can be inlined.
type plain[Bytes any] struct{ bytes Bytes } //nolint:unused // a blank field need not be copied

var plainLoops = [...][2]Loop{
	1:  {take[plain[[1]byte]]{}, put[plain[[1]byte]]{}},
	2:  {take[plain[[2]byte]]{}, put[plain[[2]byte]]{}},
	4:  {take[plain[[4]byte]]{}, put[plain[[4]byte]]{}},
	8:  {take[plain[[8]byte]]{}, put[plain[[8]byte]]{}},
	16: {take[plain[[16]byte]]{}, put[plain[[16]byte]]{}},
}

func loopsFor[T any]() [2]Loop {
	if size := mem.SizeOf[T](); size < len(plainLoops) && plainLoops[size][0] != nil && !mem.HasPointers[T]() {
		return plainLoops[size]
	}
	return [2]Loop{take[T]{}, put[T]{}}
}

// Take returns the Loop that reads the indexed array.
func Take[T any]() Loop { return loopsFor[T]()[0] }

// Put returns the Loop that writes it. The last of repeated indices wins.
func Put[T any]() Loop { return loopsFor[T]()[1] }

type take[T any] struct{}

func (take[T]) ordered() bool { return false }

func (take[T]) run(b *block) bool {
	size := mem.SizeOf[T]()
	if b.wholeRows(size) {
		return moveRows[T](b, false)
	}
	if b.sharesIndices() && !mem.HasPointers[T]() && takeColumns(b, size) {
		return true
	}
	if b.cols < shortRow && b.rows > b.cols && !b.sharesIndices() { // reads may come in any order
		b.rows, b.cols, b.row, b.col = b.cols, b.rows, b.col, b.row
	}
	if b.col != [...]int{size, 0, mem.SizeOf[int]()} || b.sharesIndices() {
		return eachBatch(b, takeAt[T])
	}
	return b.eachDenseRow(takeDense[T])
}

func takeAt[T any](values raw.Pointer, step int, places raw.Pointer, offsets []int) {
	if step != mem.SizeOf[T]() {
		for c, offset := range offsets {
			*raw.As[T](values.Add(c * step)) = *raw.As[T](places.Add(offset))
		}
		return
	}
	dst := raw.Slice[T](values, len(offsets))
	for ; len(offsets) >= 4 && len(dst) >= 4; offsets, dst = offsets[4:], dst[4:] {
		dst[0], dst[1] = *raw.As[T](places.Add(offsets[0])), *raw.As[T](places.Add(offsets[1]))
		dst[2], dst[3] = *raw.As[T](places.Add(offsets[2])), *raw.As[T](places.Add(offsets[3]))
	}
	for c, offset := range offsets {
		dst[c] = *raw.As[T](places.Add(offset))
	}
}

// takeDense is the commonest row, in a function of its own so that it all fits in registers.
func takeDense[T any](b *block, first, places raw.Pointer, indices []int) bool {
	values, length, stride := raw.Slice[T](first, len(indices)), b.length, b.stride
	if stride == mem.SizeOf[T]() {
		done := takeAdjacent[T](first, places, indices, uint(length))
		values, indices = values[done:], indices[done:]
	}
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

// takeAdjacent takes four at a time up to the first index that is negative or too large, and returns how many.
func takeAdjacent[T any](values, places raw.Pointer, indices []int, length uint) (done int) {
	size := mem.SizeOf[T]()
	for first := raw.Start(indices); done+4 <= len(indices); done += 4 {
		at := raw.As[[4]int](first.Add(done * mem.SizeOf[int]()))
		i, j, k, l := at[0], at[1], at[2], at[3]
		if uint(i) >= length || uint(j) >= length || uint(k) >= length || uint(l) >= length {
			break
		}
		to := raw.As[[4]T](values.Add(done * size))
		to[0], to[1] = *raw.As[T](places.Add(i * size)), *raw.As[T](places.Add(j * size))
		to[2], to[3] = *raw.As[T](places.Add(k * size)), *raw.As[T](places.Add(l * size))
	}
	return done
}

type put[T any] struct{}

func (put[T]) ordered() bool { return true }

func (put[T]) run(b *block) bool {
	if b.wholeRows(mem.SizeOf[T]()) {
		return moveRows[T](b, true)
	}
	if b.col[index] == mem.SizeOf[int]() && !b.sharesIndices() {
		return b.eachDenseRow(putRow[T])
	}
	return eachBatch(b, func(values raw.Pointer, step int, places raw.Pointer, offsets []int) {
		for c, offset := range offsets {
			*raw.As[T](places.Add(offset)) = *raw.As[T](values.Add(c * step))
		}
	})
}

// putRow checks each index as it goes. Batches help loads to overlap, and stores do that anyway.
func putRow[T any](b *block, values, places raw.Pointer, indices []int) bool {
	valueStep, placeStep, length, stride := b.col[dense], b.col[base], b.length, b.stride
	for c, given := range indices {
		i, ok := wrap(given, length)
		if !ok {
			return false
		}
		*raw.As[T](places.Add(c*placeStep + i*stride)) = *raw.As[T](values.Add(c * valueStep))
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
		return eachBatch(b, func(values raw.Pointer, step int, places raw.Pointer, offsets []int) {
			for c, offset := range offsets {
				*raw.As[T](places.Add(offset)) += *raw.As[T](values.Add(c * step))
			}
		})
	}
	kernel, rows := loops.AddRows.For(dtype.Of[T]()), raw.Block{Cols: b.cols, Aux: [4]int{raw.Ahead: raw.Lead}}
	starts := block{first: b.first, col: b.row, rows: 1, cols: b.rows, length: b.length, stride: b.stride}
	return eachBatch(&starts, func(values raw.Pointer, step int, places raw.Pointer, offsets []int) {
		rows.Ptr[0], rows.Ptr[1], rows.Ptr[2], rows.Step[1], rows.Rows = places, values, raw.Start(offsets), step, len(offsets)
		kernel.Run(&rows)
	})
}

// Offsets is the Loop that adds each index times the stride to the dense side,
// which holds ints. It does not touch the indexed array.
type Offsets struct{}

func (Offsets) ordered() bool { return false }

func (Offsets) run(b *block) bool {
	inElements := *b
	inElements.stride /= mem.SizeOf[int]()
	if size := mem.SizeOf[int](); b.col == [...]int{size, 0, size} {
		return raw.Borrow(&inElements).eachDenseRow(addOffsets)
	}
	return eachBatch(&inElements, func(values raw.Pointer, step int, _ raw.Pointer, offsets []int) {
		for c, offset := range offsets {
			*raw.As[int](values.Add(c * step)) += offset
		}
	})
}

func addOffsets(b *block, first, _ raw.Pointer, indices []int) bool {
	offsets, length, stride := raw.Slice[int](first, len(indices)), b.length, b.stride
	for c, given := range indices[:len(offsets)] {
		i, ok := wrap(given, length)
		if !ok {
			return false
		}
		offsets[c] += i * stride
	}
	return true
}
