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
	reach, together := slices.Max(offsets)-low, 1
	if reach >= loops.MaxWindows*width {
		return false
	}
	// Rows that adjoin share a shuffle, as many as fit.
	if step := b.row[base]; b.row[dense] == b.cols*size && step > 0 && step%size == 0 {
		together = max(min(width/b.row[dense], (loops.MaxWindows*width-1-reach)/step+1, b.rows), 1)
		offsets, reach = repeatOffsets(room[:], b.cols, together, step), reach+(together-1)*step
	}
	var table loops.ShuffleTable
	rows := raw.Block{Rows: 1, Aux: [...]int{together * b.row[dense], together * b.row[base], 0, raw.Lead}}
	rows.Ptr[2] = raw.To(raw.Borrow(&table))
	windows := reach/width + 1
	for from := 0; from < len(offsets); from += width / size {
		table.Reset(&[...]int{0, width, 2 * width, 3 * width})
		for c, offset := range offsets[from:min(from+width/size, len(offsets))] {
			table.Route(c*size, (offset-low)/width, (offset-low)%width, size)
		}
		table.Seal(windows)
		shuffle := func(row, repeats int) {
			values, places, _ := b.starts(row)
			rows.Ptr[0], rows.Ptr[1], rows.Cols = values.Add(from*size), places.Add(low), repeats
			loops.Shuffle(windows).Run(&rows)
		}
		shuffle(0, b.rows/together)
		if b.rows%together != 0 {
			shuffle(b.rows-together, 1) // which writes some rows again
		}
	}
	return true
}
