package indexing

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// takeColumns takes the same places from each of many short rows, by shuffles
// of bytes. It reports whether it could, which needs every index in range.
func takeColumns(b *block, size int) bool {
	const width, mostCols, leastRows = 64, 128, 16
	if !loops.ShuffleIsExact() || size == 0 || width%size != 0 || b.col[dense] != size || b.cols > mostCols || b.rows < leastRows {
		return false
	}
	var room [mostCols]int
	offsets := room[:b.cols]
	if !resolve(offsets, b.first[index], b.col[index], b.col[base], b.length, b.stride) {
		return false
	}
	low := slices.Min(offsets)
	windows := (slices.Max(offsets)-low)/width + 1
	if windows > loops.MaxWindows {
		return false
	}
	var table loops.ShuffleTable
	rows := raw.Block{Rows: 1, Cols: b.rows, Aux: [...]int{b.row[dense], b.row[base], 0, raw.Lead}}
	rows.Ptr[0], rows.Ptr[1], rows.Ptr[2] = b.first[dense], b.first[base].Add(low), raw.To(raw.Borrow(&table))
	for from := 0; from < b.cols; from += width / size {
		table.Reset(&[...]int{0, width, 2 * width, 3 * width})
		for c, offset := range offsets[from:min(from+width/size, b.cols)] {
			table.Route(c*size, (offset-low)/width, (offset-low)%width, size)
		}
		table.Seal(windows)
		rows.Ptr[0] = b.first[dense].Add(from * size)
		loops.Shuffle(windows).Run(&rows)
	}
	return true
}
