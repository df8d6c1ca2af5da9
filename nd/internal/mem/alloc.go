package mem

import (
	"strings"
	"unsafe"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

const (
	// CacheLine is the bytes to which larger arrays and all scratch are aligned.
	CacheLine = 64
	rawFrom   = 1 << 10 // in bytes; below this, zeroing costs next to nothing
	hugeFrom  = 4 << 20
)

// Zeroed returns n zero elements.
func Zeroed[T any](n int) []T {
	noteAllocation(n * SizeOf[T]())
	s := make([]T, n)
	if bytes := n * SizeOf[T](); bytes >= hugeFrom && !HasPointers[T]() {
		adviseHugePages(Bytes(s))
	}
	return s
}

var zeros [2]uint64

// Zero returns one zero element, which must not be written. For a number, that allocates nothing.
func Zero[T any]() []T {
	if dtype.Of[T]() == dtype.Other {
		return make([]T, 1)
	}
	return FromBytes[T](Bytes(zeros[:]))[:1]
}

// Raw returns n elements of unspecified content, which the caller must
// overwrite whole before anyone sees them. From 1 KiB up they start on a cache
// line, unless T holds pointers. Their size in bytes must not overflow.
func Raw[T any](n int) []T {
	bytes := n * SizeOf[T]()
	if noteAllocation(bytes); bytes < rawFrom || HasPointers[T]() {
		return make([]T, n)
	}
	b := rawBytes(bytes)
	if bytes >= ColdFrom {
		unwritten.Store(Address(b))
	}
	return FromBytes[T](b)
}

// CheckFits is Check for a valid shape, which its error names.
func CheckFits(shape []int, elementSize int) error {
	if err := Check(strided.Product(shape), elementSize); err != nil {
		return errs.New(errs.TooLarge, "shape %s: %v", strided.Tuple(shape), err)
	}
	return nil
}

func rawBytes(n int) []byte {
	// The allocator's size classes of 1 KiB and up are multiples of a cache
	// line, so the first attempt is nearly always aligned and wastes nothing.
	b := unzeroed(n)
	if Address(b)%CacheLine != 0 {
		b = unzeroed(n + CacheLine)
		b = b[-Address(b)%CacheLine:][:n]
	}
	if n >= hugeFrom {
		adviseHugePages(b)
	}
	return b
}

// unzeroed takes over the buffer of a strings.Builder, the one way that the
// standard library offers to allocate without clearing. No string ever covers
// the bytes, so writing to them changes none.
func unzeroed(n int) []byte {
	var builder strings.Builder
	builder.Grow(n)
	return unsafe.Slice(unsafe.StringData(builder.String()), n)
}
