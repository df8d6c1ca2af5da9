package algo

import "github.com/ndarray/ndarray/gen/vec"

// The layout of loops.ShuffleTable, which the generated code asserts.
const (
	maxWindows = 4

	ShuffleOffset = 64 * maxWindows
	ShuffleLoad   = ShuffleOffset + 8*maxWindows
	ShuffleStore  = ShuffleLoad + 8*maxWindows
)

// shuffle builds each vector of the destination from the bytes of some windows
// of the source, as the table at Ptr[2] says. With mask registers it touches
// only the bytes that it moves; without, 16 at a time. It prefetches Aux[3] bytes on.
func shuffle(b *vec.Builder, windows int) {
	block := b.Block()
	table, ahead, width := block.Ptr(2), block.Aux(3).Int(), 16
	if b.HasMasks() {
		width = b.Width()
	}
	index, offset, loaded := make([]Vec, windows), make([]Int, windows), make([]Mask, windows)
	var stored Mask
	for w := range windows {
		index[w] = table.At(64*w).Load(vec.U8, width)
		if w > 0 { // the first window's is part of the source's address
			offset[w] = table.At(ShuffleOffset + 8*w).Int()
		}
		if b.HasMasks() {
			loaded[w], stored = table.At(ShuffleLoad+8*w).Mask(width), table.At(ShuffleStore).Mask(width)
		}
	}
	// Where a byte comes from another window, the index gives a zero. With masks,
	// it names a byte that was not loaded.
	unroll := cacheLine / width
	eachElement(b, block, unroll, func(dst, src Int, nth int) {
		x := tree(windows, func(w int) Vec {
			from := src
			if w > 0 {
				from = src.Add(offset[w])
			}
			if nth == w*unroll/windows { // once for each window, spread over the unrolled pass
				from.Add(ahead).At(0).Prefetch()
			}
			if b.HasMasks() {
				return from.At(0).LoadIf(vec.U8, loaded[w]).Permute(index[w])
			}
			return from.At(0).Load(vec.U8, width).Permute(index[w])
		}, Vec.Or)
		if b.HasMasks() {
			dst.At(0).StoreIf(x, stored)
		} else {
			dst.At(0).Store(x)
		}
	})
}
