package loops

import (
	"math/bits"

	"github.com/ndarray/ndarray/nd/internal/raw"
)

// The kernels here only move bytes. Their Aux[0] and Aux[1] are the bytes
// between the columns of the destination and source. Aux[2] is those in an
// element, or for a transpose raw.Ahead.

// LaneBytes is the part of a vector within which shuffles are cheap.
const LaneBytes = 16

// sizeKey returns the key of tables by element size, or -1 if it is no power of two.
func sizeKey(size int) int {
	if size&(size-1) != 0 {
		return -1
	}
	return bits.TrailingZeros(uint(size))
}

// CopyElements returns the kernel that copies elements of size bytes, with any steps.
func CopyElements(size int) raw.Kernel {
	kernel := copyExact.at(sizeKey(size))
	if size >= 64 {
		kernel = copyLong.at(0)
	} else if kernel == nil {
		kernel = copyBetween.at(bits.Len(uint(size)) - 1)
	}
	if kernel == nil {
		return copyLoop
	}
	return kernel
}

func copyLoop(b *raw.Block) {
	for r := range b.Rows {
		dst, src := b.Ptr[0].Add(r*b.Step[0]), b.Ptr[1].Add(r*b.Step[1])
		for c := range b.Cols {
			copy(raw.Slice[byte](dst.Add(c*b.Aux[0]), b.Aux[2]), raw.Slice[byte](src.Add(c*b.Aux[1]), b.Aux[2]))
		}
	}
}

func copyExactLoop[T any](b *raw.Block) {
	dstStep, srcStep := b.Aux[0], b.Aux[1]
	for r := range b.Rows {
		dst, src := b.Ptr[0].Add(r*b.Step[0]), b.Ptr[1].Add(r*b.Step[1])
		for c := range b.Cols {
			*raw.As[T](dst.Add(c * dstStep)) = *raw.As[T](src.Add(c * srcStep))
		}
	}
}

// Fill returns the kernel that repeats the first element of each source row
// along a dense row, or nil.
func Fill(size int) raw.Kernel { return fill.at(sizeKey(size)) }

func fillLoop[T any](b *raw.Block) {
	for r := range b.Rows {
		dst, v := raw.Row[T](b, 0, r), *raw.As[T](b.Ptr[1].Add(r * b.Step[1]))
		for c := range dst {
			dst[c] = v
		}
	}
}

// A Transpose is a kernel whose destination is dense along columns and whose
// source is dense along rows, and the least block that it takes. Aux[3] is the
// rows that it finishes at a time, no fewer than those.
type Transpose struct {
	Kernel     raw.Kernel // nil if there is none
	Cols, Rows int
}

// WideTranspose returns the transpose that fills whole vectors.
func WideTranspose(size int) Transpose {
	return Transpose{transposeWide.at(sizeKey(size)), VectorBytes() / size, LaneBytes / size}
}

// NarrowTranspose returns the transpose that takes the smallest blocks.
func NarrowTranspose(size int) Transpose {
	return Transpose{transposeNarrow.at(sizeKey(size)), LaneBytes / size, LaneBytes / size}
}

// ListedTranspose returns a transpose whose rows may lie anywhere. Ptr[2] has the
// offset of each in the source, as int64, and Ptr[3] in the destination.
func ListedTranspose(size int, wide bool) Transpose {
	t, table := NarrowTranspose(size), &listedNarrow
	if wide {
		t, table = WideTranspose(size), &listedWide
	}
	t.Kernel = table.at(sizeKey(size))
	return t
}

// MaxPlanes is the most that Interleave and Deinterleave take.
const MaxPlanes = 8

// Interleave returns the kernel that fills dense rows from that many dense planes
// in turn, or nil. Aux[3] is the bytes between them, and Cols at least a vector of each.
func Interleave(planes, size int) raw.Kernel {
	return ofPlanes(planes, size, &interleave2, &interleave3, &interleave4, &interleave5, &interleave6, &interleave7, &interleave8)
}

// Deinterleave is the reverse of Interleave.
func Deinterleave(planes, size int) raw.Kernel {
	return ofPlanes(planes, size, &deinterleave2, &deinterleave3, &deinterleave4, &deinterleave5, &deinterleave6, &deinterleave7, &deinterleave8)
}

func ofPlanes(planes, size int, fromTwo ...*Op) raw.Kernel {
	if planes < 2 || planes > MaxPlanes || hasMasks() {
		return nil
	}
	return fromTwo[planes-2].at(sizeKey(size))
}

// GatherBytes is the least row that Gather takes.
const GatherBytes = 32

// Gather returns the kernel that copies elements with any step to dense rows, or
// nil. It prefetches Aux[3] bytes on.
func Gather(size int) raw.Kernel { return gather.at(sizeKey(size)) }

// Stream returns the kernel that copies rows of bytes around the cache, or nil.
// Its writes reach other threads only after [Fence].
func Stream() raw.Kernel { return stream.at(0) }

// Prefetch returns the kernel that asks for rows of bytes to be cached, or nil. They need not exist.
func Prefetch() raw.Kernel { return prefetch.at(0) }

// Fence returns the kernel that completes the writes of [Stream].
func Fence() raw.Kernel { return fence.at(0) }
