package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/indexing"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A selection is the elements of an array that some indices name. Their axes
// are followed by a few more, along which the indices stay the same.
type selection struct {
	op             string
	indices        Array[int]
	trailing       int
	shape, base    strided.Layout
	axis           int
	length, stride int // of that axis
}

// ofAxis selects as Take does.
func (s *selection) ofAxis(op string, a *strided.Layout, indices Array[int], axis int) {
	axis = mustAxis(op, axis, a)
	s.replace(op, a, indices, axis, axis+1)
	s.axis, s.length, s.stride = axis, a.Dims()[axis], a.Strides()[axis]
}

// replace puts the axes of indices in the place of a range of a's.
func (s *selection) replace(op string, a *strided.Layout, indices Array[int], from, to int) {
	s.op, s.indices, s.trailing = op, indices, a.Rank()-to
	shape := append(append(append(shapeBuffer(), a.Dims()[:from]...), indices.layout.Dims()...), a.Dims()[to:]...)
	check(op, s.shape.SetRowMajor(shape))
	s.base.SetDense(shape)
	strides := s.base.Strides()
	clear(strides)
	copy(strides, a.Strides()[:from])
	copy(strides[len(strides)-s.trailing:], a.Strides()[to:])
	s.base.Seal(a.Offset())
}

// alongAxis selects as TakeAlongAxis does.
func (s *selection) alongAxis(op string, a *strided.Layout, indices Array[int], axis int) {
	axis = mustAxis(op, axis, a)
	if indices.Rank() != a.Rank() {
		fail(op, errs.Shape, "indices of shape %s need as many axes as shape %s", strided.Tuple(indices.layout.Dims()), strided.Tuple(a.Dims()))
	}
	s.op, s.indices, s.axis, s.length, s.stride = op, indices, axis, a.Dims()[axis], a.Strides()[axis]
	for k, n := range indices.layout.Dims() {
		if length := a.Dims()[k]; k != axis && n != length && n != 1 && length != 1 {
			fail(op, errs.Shape, "indices of shape %s do not match shape %s along axis %d", strided.Tuple(indices.layout.Dims()), strided.Tuple(a.Dims()), k)
		}
	}
	a.Narrow(&s.base, axis, 0, 1)
	setBroadcast(op, &s.shape, &s.base, &indices.layout)
}

// ofAxes selects as Gather does. It adds the indices up to offsets, in borrowed memory.
func (s *selection) ofAxes(op string, a *strided.Layout, indices []Array[int]) *mem.Loan {
	if len(indices) > a.Rank() {
		fail(op, errs.Index, "%d arrays of indices are too many for shape %s", len(indices), strided.Tuple(a.Dims()))
	}
	if len(indices) == 1 {
		s.ofAxis(op, a, indices[0], 0)
		return nil
	}
	var (
		shape   strided.Layout
		offsets Array[int]
	)
	setBroadcastOf(op, &shape, indices)
	loan, lowest := offsets.borrow(op, shape.Dims()), 0
	for axis := range indices {
		lowest += min((a.Dims()[axis]-1)*a.Strides()[axis], 0)
	}
	offsets.Fill(-lowest) // a negative offset would count from the end
	for axis, along := range indices {
		one := selection{op: op, indices: along, axis: axis, length: a.Dims()[axis], stride: a.Strides()[axis]}
		one.base.SetDense(nil)
		runSelection(&one, indexing.Offsets{}, nil, offsets.data, &offsets.layout)
	}
	s.replace(op, a, offsets, 0, len(indices))
	s.length, s.stride = math.MaxInt, 1
	s.base.Seal(a.Offset() + lowest)
	return loan
}

// runSelection moves the selected elements of indexed to or from those that l lays out in data.
func runSelection[T any](s *selection, loop indexing.Loop, indexed, data []T, l *strided.Layout) {
	if l.Size() > 0 {
		moves := indexing.Selection{Indices: s.indices.data, Base: s.base, Length: s.length, Stride: s.stride}
		s.indices.layout.AppendAxes(&moves.Index, s.trailing)
		if indexing.Run(loop, &moves, indexed, data, l) {
			return
		}
	}
	s.checkIndices()
}

// checkIndices panics with the first that is out of range.
func (s *selection) checkIndices() {
	distinct := Array[int]{data: s.indices.data}
	s.indices.layout.Collapse(&distinct.layout)
	for i := range distinct.Values() {
		if i < -s.length || i >= s.length {
			fail(s.op, errs.Index, "index %d is out of range for axis %d, of length %d", i, s.axis, s.length)
		}
	}
}
