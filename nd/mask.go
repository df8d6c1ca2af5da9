package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/indexing"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Mask is NumPy's a[mask]. The mask has the shape of the first few axes of a,
// which become one axis of the places where it is true, in row-major order.
func Mask[T any](a Array[T], mask Array[bool]) (result Array[T]) {
	const op = "nd.Mask"
	mustMask(op, &a.layout, &mask.layout)
	size := mem.SizeOf[T]()
	if mask.Rank() < a.Rank() || a.Size() == 0 || mem.HasPointers[T]() || !indexing.Compresses(size) {
		var s selection
		a = a.Unsqueeze(unitAxisIfScalar(mask)...)
		defer s.ofAxes(op, &a.layout, nonzero(op, mask)).Return()
		gather(&s, &result, fresh, &a)
		return result
	}
	chosen, src := mask.operand(), a.operand()
	check(op, indexing.Compress(&chosen, &src, size, func(count int) []byte {
		result.allocate(op, []int{count})
		return mem.Bytes(result.data)
	}))
	return result
}

// SetMask is NumPy's a[mask] = values: it writes values, broadcast, to the
// elements that [Mask] would read.
func SetMask[T any](a Array[T], mask Array[bool], values Array[T]) {
	const op = "nd.SetMask"
	mustMask(op, &a.layout, &mask.layout)
	a.mustWrite(op)
	if rest := a.layout.Dims()[mask.Rank():]; values.layout.BroadcastsTo(rest) {
		spread := Array[bool]{data: mask.data}
		mask.layout.AppendAxes(&spread.layout, len(rest))
		choose(op, &a, given, &spread, &values, &a)
		return
	}
	var s selection
	a = a.Unsqueeze(unitAxisIfScalar(mask)...)
	defer s.ofAxes(op, &a.layout, nonzero(op, mask)).Return()
	scatter(&s, indexing.Put[T](), &a, &values)
}

func mustMask(op string, a, mask *strided.Layout) {
	if mask.Rank() > a.Rank() || !mask.HasShape(a.Dims()[:mask.Rank()]) {
		fail(op, errs.Shape, "a mask of shape %s does not match the first axes of %s", strided.Tuple(mask.Dims()), strided.Tuple(a.Dims()))
	}
}

// unitAxisIfScalar returns the axis that a mask of rank 0 selects from.
func unitAxisIfScalar(mask Array[bool]) []int { return make([]int, loops.OneIf(mask.Rank() == 0)) }

// Nonzero returns where the elements of a are not zero, in row-major order, as
// one array of indices for each axis; see [Gather]. It panics with [ErrShape] for rank 0.
func Nonzero[T dtype.Element](a Array[T]) []Array[int] {
	const op = "nd.Nonzero"
	if a.Rank() == 0 {
		fail(op, errs.Shape, "an array of rank 0 has no axes to index")
	}
	if a.DType() == dtype.TypeBool {
		return nonzero(op, Array[bool]{data: mem.FromBytes[bool](mem.Bytes(a.data)), layout: a.layout})
	}
	var mask Array[bool]
	defer mask.borrow(op, a.layout.Dims()).Return()
	CastInto(mask, a)
	return nonzero(op, mask)
}

// nonzero takes rank 0 as one axis.
func nonzero(op string, mask Array[bool]) []Array[int] {
	indices := make([]Array[int], max(mask.Rank(), 1))
	if mask.Size() == 0 {
		return indices
	}
	positions, chosen := &indices[0], mask.operand()
	check(op, indexing.Compress(&chosen, nil, mem.SizeOf[int](), func(count int) []byte {
		positions.allocate(op, []int{count})
		return mem.Bytes(positions.data)
	}))
	for axis := len(indices) - 1; axis > 0; axis-- {
		indices[axis].allocateLike(op, &positions.layout)
		// Positions ascend, so most lie in the same row as the one before.
		n, within, row := mask.Dim(axis), indices[axis].data, 0
		for i, p := range positions.data {
			if p-row*n >= n {
				row = p / n
			}
			positions.data[i], within[i] = row, p-row*n
		}
	}
	return indices
}
