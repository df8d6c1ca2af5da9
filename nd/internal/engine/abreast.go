package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// lanesAbreast returns how many rows of a tall, narrow input fill a few vectors.
func (j *job) lanesAbreast(r *Reducer) int {
	last := len(j.plan.Dims) - 1
	oneValue := len(j.operands) == 2 && len(j.program.Steps) == 0 || j.foldsDenseTemporary()
	if last < 1 || !oneValue || r.Ordered || r.InOrder || j.plan.Stride(last, 0) == 0 || j.plan.Stride(last-1, 0) != 0 {
		return 1
	}
	cols, size := j.plan.Dims[last], r.InputSize
	if j.size/j.length != cols || cols*size >= 2*wideRow || j.plan.Dims[last-1]*cols*size < 8<<10 {
		return 1
	}
	rows := 1
	for rows*cols*size < 2*wideRow || rows*cols*size%cacheLine != 0 && rows*cols*size < 8*wideRow {
		rows *= 2
	}
	return rows
}

// foldAbreast folds adjoining rows as fewer and wider ones, and then merges the
// halves of that wide state until it has one lane for each column.
func (w *worker) foldAbreast(s state) {
	r, b := &w.reducer, &w.block
	first, step, wide := b.Ptr[1], b.Step[1], w.rows/w.abreast
	b.Rows, b.Cols, b.Step[1] = wide, w.cols*w.abreast, step*w.abreast
	b.Ptr[2], b.Step[2] = b.Ptr[1], b.Step[1] // for a fold of two inputs
	r.fold(b, false, s.first, w.planeBytes)
	spare := s.first.Add(w.stateBytes)
	s.covered = wide
	for lanes := w.cols * w.abreast / 2; lanes >= w.cols; lanes /= 2 {
		for plane, size := range r.Sizes[:r.planes()] {
			at, bytes := plane*w.planeBytes, lanes*size
			copy(raw.Slice[byte](spare.Add(at), bytes), raw.Slice[byte](s.first.Add(at+bytes), bytes))
		}
		w.merge(&s, state{spare, s.covered}, lanes)
	}
	if rest := w.rows - s.covered; rest > 0 {
		b.Rows, b.Cols, b.Ptr[1], b.Step[1] = rest, w.cols, first.Add(s.covered*step), step
		b.Ptr[2], b.Step[2] = b.Ptr[1], step
		r.fold(b, false, spare, w.planeBytes)
		w.merge(&s, state{spare, rest}, w.cols)
	}
}
