package loops

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// Compress returns the kernel that keeps the chosen elements of size bytes, or
// nil; see compress in gen/algo.
func Compress(size int) raw.Kernel { return compress.at(sizeKey(size)) }

func compressLoop[T any](b *raw.Block) {
	dst, src, kept := raw.Row[T](b, 0, 0), raw.Row[T](b, 1, 0), 0
	for i, chosen := range raw.Row[uint8](b, 2, 0) {
		dst[kept] = src[i]
		kept += int(chosen)
	}
	b.Aux[0] = kept * mem.SizeOf[T]()
}

// Positions is a Compress of the ints from Aux[1] on, and does not read Ptr[1].
func Positions(b *raw.Block) {
	dst, first, kept := raw.Row[int](b, 0, 0), b.Aux[1], 0
	for i, chosen := range raw.Row[uint8](b, 2, 0) {
		dst[kept] = first + i
		kept += int(chosen)
	}
	b.Aux[0] = kept * mem.SizeOf[int]()
}

// TakeRows returns the kernel of that name in gen/algo, or nil if it does not suit rows of that many bytes.
func TakeRows(bytes int) raw.Kernel {
	if bytes <= 16 || bytes <= 32 && !hasMasks() || bytes > 1024 {
		return nil
	}
	return takeRows.at(0)
}

func addRowsLoop[T ordered | complexFloat](b *raw.Block) {
	for r, offset := range raw.Slice[int](b.Ptr[2], b.Rows) {
		sums := raw.Slice[T](b.Ptr[0].Add(offset), b.Cols)
		for c, term := range raw.Row[T](b, 1, r) {
			sums[c] += term
		}
	}
}

// Network returns the kernel that sorts rows of 2^height vectors of signed
// integers in place, or nil. It needs raw.NetworkBytes of scratch at Ptr[1].
func Network(size, height int) raw.Kernel {
	if VectorBytes()<<height > raw.NetworkBytes { // only a lower tier has one this tall, and its vectors are narrower
		return nil
	}
	return network.at(size/8*8 + height)
}

func exchangeLoop[K integer](b *raw.Block) {
	for _, pair := range raw.Slice[[2]int](b.Ptr[1], b.Rows) {
		low, high := raw.Row[K](b, 0, pair[0]), raw.Row[K](b, 0, pair[1])
		for i, x := range low {
			low[i], high[i] = min(x, high[i]), max(x, high[i])
		}
	}
}

// PartitionLanes returns the keys that Partition takes at once.
func PartitionLanes(size int) int {
	if VectorBytes() <= LaneBytes {
		return 1
	}
	return VectorBytes() / size
}

func partitionLoop[K integer](b *raw.Block) {
	pivot, size, front, back := *raw.As[K](b.Ptr[2]), mem.SizeOf[K](), b.Aux[0], b.Aux[1]
	for r := range b.Rows {
		key := *raw.As[K](b.Ptr[1].Add(r * b.Step[1]))
		*raw.As[K](b.Ptr[0].Add(front)), *raw.As[K](b.Ptr[0].Add(back - size)) = key, key
		low := size * OneIf(key < pivot)
		front, back = front+low, back+low-size
	}
	b.Aux[0], b.Aux[1] = front, back
}

// PartitionTable returns, for each mask of up to 8 lanes, the order that puts the
// chosen ones first. Four lanes are named by their halves.
func PartitionTable(size int) raw.Pointer {
	if VectorBytes() == 4*size {
		return raw.To(&orderOfFour)
	}
	return raw.To(&orderOfEight)
}

var orderOfEight, orderOfFour = partitionOrders(1), partitionOrders(2)

func partitionOrders(parts int) (orders [256][8]uint8) {
	for mask := range 1 << (8 / parts) {
		order := orders[mask][:0]
		for _, wanted := range []int{1, 0} {
			for part := range 8 {
				if mask>>(part/parts)&1 == wanted {
					order = append(order, uint8(part))
				}
			}
		}
	}
	return orders
}

// FlipNegative maps the bits of a float to an integer in the same order, and back.
func FlipNegative[K signed](bits K) K { return bits ^ bits>>(8*mem.SizeOf[K]()-1)&greatest[K]() }

func flipLoop[T float, K signed](b *raw.Block) {
	for r := range b.Rows {
		keys, values := raw.Row[K](b, 0, r), raw.Row[T](b, 1, r)
		for i, bits := range raw.Row[K](b, 1, r) {
			if x := values[i]; x != x {
				bits &= greatest[K]()
			}
			keys[i] = FlipNegative(bits)
		}
	}
}

func unflipLoop[K signed](b *raw.Block) {
	for r := range b.Rows {
		values := raw.Row[K](b, 0, r)
		for i, key := range raw.Row[K](b, 1, r) {
			values[i] = FlipNegative(key)
		}
	}
}

// FlipSign is the elementwise kernel that maps unsigned integers to signed ones
// in the same order, and back.
func FlipSign[K signed](b *raw.Block) {
	for r := range b.Rows {
		dst := raw.Row[K](b, 0, r)
		for i, bits := range raw.Row[K](b, 1, r) {
			dst[i] = bits ^ ^greatest[K]()
		}
	}
}
