package indexing

import "github.com/ndarray/ndarray/nd/internal/raw"

// batch is how many indices are checked before any is used.
const batch = 512

// A mover deals with a run of the dense side, step bytes apart, given the offset of each one's place.
type mover func(values raw.Pointer, step int, places raw.Pointer, offsets []int)

// eachBatch calls f on all of a block in order, and reports whether its indices were in range.
func eachBatch(b *block, f mover) bool {
	var room [batch]int
	if b.sharesIndices() {
		return eachSharedBatch(b, raw.Borrow(&room), f)
	}
	if b.col[index] == 0 && b.col[base] != 0 {
		return eachRow(b, raw.Borrow(&room)[:min(batch, b.cols)], f)
	}
	for r := range b.rows {
		values, places, indices := b.starts(r)
		for from := 0; from < b.cols; from += batch {
			offsets := raw.Borrow(&room)[:min(batch, b.cols-from)]
			if !resolve(offsets, indices.Add(from*b.col[index]), b.col[index], b.col[base], b.length, b.stride) {
				return false
			}
			f(values.Add(from*b.col[dense]), b.col[dense], places.Add(from*b.col[base]), offsets)
		}
	}
	return true
}

// eachDenseRow is eachBatch for rows of adjacent indices, which f checks itself.
func (b *block) eachDenseRow(f func(b *block, values, places raw.Pointer, indices []int) bool) bool {
	for r := range b.rows {
		values, places, indices := b.starts(r)
		if !f(b, values, places, raw.Slice[int](indices, b.cols)) {
			return false
		}
	}
	return true
}

// sharesIndices reports whether there are several rows with one batch of indices.
func (b *block) sharesIndices() bool { return b.row[index] == 0 && b.rows > 1 && b.cols <= batch }

// eachSharedBatch resolves those once, and takes short rows that adjoin as one run.
func eachSharedBatch(b *block, offsets *[batch]int, f mover) bool {
	if !resolve(offsets[:b.cols], b.first[index], b.col[index], b.col[base], b.length, b.stride) {
		return false
	}
	together := 1
	if b.row[dense] == b.cols*b.col[dense] {
		together = max(min(batch/4/b.cols, b.rows), 1)
	}
	repeatOffsets(offsets[:], b.cols, together, b.row[base])
	for r := 0; r < b.rows; r += together {
		values, places, _ := b.starts(r)
		f(values, b.col[dense], places, offsets[:min(together, b.rows-r)*b.cols])
	}
	return true
}

// repeatOffsets extends the first cols offsets to that many rows, step apart.
func repeatOffsets(offsets []int, cols, rows, step int) []int {
	offsets = offsets[:rows*cols]
	for i := cols; i < len(offsets); i++ {
		offsets[i] = offsets[i-cols] + step
	}
	return offsets
}

// eachRow serves rows that have one index each, and so all have the same offsets from their starts.
func eachRow(b *block, offsets []int, f mover) bool {
	for c := range offsets {
		offsets[c] = c * b.col[base]
	}
	for r := range b.rows {
		values, places, indices := b.starts(r)
		i, ok := wrap(*raw.As[int](indices), b.length)
		if !ok {
			return false
		}
		for from := 0; from < b.cols; from += batch {
			f(values.Add(from*b.col[dense]), b.col[dense], places.Add(i*b.stride+from*b.col[base]), offsets[:min(batch, b.cols-from)])
		}
	}
	return true
}

// resolve turns indices into offsets, from places that are placeStep apart.
//
//go:noinline
func resolve(offsets []int, indices raw.Pointer, indexStep, placeStep, length, stride int) bool {
	at, place := 0, 0
	for c := range offsets {
		i, ok := wrap(*raw.As[int](indices.Add(at)), length)
		if !ok {
			return false
		}
		offsets[c], at, place = place+i*stride, at+indexStep, place+placeStep
	}
	return true
}
