package iter

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// A Cursor walks one layout in row-major order, an element at a time. A step
// takes constant time on average. It starts before the first element.
type Cursor struct {
	offset int
	stride int // along a row, the last of wheels
	ahead  int // elements left in this row
	later  int // elements left after those

	poised bool    // Next has yet to deliver the element that the cursor is on
	wheels []wheel // the axes longer than 1; the last already counts the elements ahead
	index  []int   // lent to the caller
	origin int
	size   int
}

// A wheel is one axis of the odometer.
type wheel struct{ axis, length, stride, at int }

// NewCursor returns a cursor before the first element of l.
func NewCursor(l view.Layout) *Cursor {
	layout := (*strided.Layout)(&l)
	c := &Cursor{
		offset: layout.Offset(), origin: layout.Offset(),
		later: layout.Size(), size: layout.Size(),
		poised: true,
		wheels: make([]wheel, 0, layout.Rank()),
		index:  make([]int, layout.Rank()),
	}
	for axis, length := range layout.Dims() {
		if length > 1 {
			c.stride = layout.Strides()[axis]
			c.wheels = append(c.wheels, wheel{axis: axis, length: length, stride: c.stride})
		}
	}
	return c
}

// Next moves to the next element. Once there is none it keeps returning false.
func (c *Cursor) Next() bool {
	// In this form it is small enough to be inlined.
	c.offset += c.stride
	c.ahead--
	return c.ahead >= 0 || c.nextRow()
}

// nextRow takes back the step that Next made past the end of a row, and starts another.
func (c *Cursor) nextRow() bool {
	c.offset -= c.stride
	c.ahead = 0
	if c.later == 0 {
		return false
	}
	if !c.poised {
		k := len(c.wheels) - 1
		for ; c.wheels[k].at == c.wheels[k].length-1; k-- {
			c.offset -= c.wheels[k].at * c.wheels[k].stride
			c.wheels[k].at = 0
		}
		c.offset += c.wheels[k].stride
		c.wheels[k].at++
	}
	c.poised = false
	if len(c.wheels) > 0 {
		row := &c.wheels[len(c.wheels)-1]
		c.ahead, row.at = row.length-1-row.at, row.length-1
	}
	c.later -= c.ahead + 1
	return true
}

// Offset returns the position of the current element.
func (c *Cursor) Offset() int { return c.offset }

// Index returns the index of the current element. Every call refills the same slice.
func (c *Cursor) Index() []int {
	if len(c.wheels) < len(c.index) {
		clear(c.index)
	}
	for _, w := range c.wheels {
		c.index[w.axis] = w.at
	}
	if c.ahead > 0 {
		c.index[c.wheels[len(c.wheels)-1].axis] -= c.ahead
	}
	return c.index
}

// Nth returns the number of the current element in row-major order, from 0.
func (c *Cursor) Nth() int {
	if c.poised {
		return c.size - c.later
	}
	return c.size - c.Len() - 1
}

// Len returns the number of elements that [Cursor.Next] has yet to deliver.
func (c *Cursor) Len() int { return c.ahead + c.later }

// Seek makes the walk resume at element nth: the next call of [Cursor.Next]
// delivers it, and until then Offset, Index and Nth already describe it. It fails
// with [view.ErrIndex], and does not move, unless 0 <= nth < size.
func (c *Cursor) Seek(nth int) error {
	if nth < 0 || nth >= c.size {
		return errs.In("iter.Cursor.Seek", errs.New(errs.Index, "element %d is out of range for size %d", nth, c.size))
	}
	c.offset, c.ahead, c.later, c.poised = c.origin, 0, c.size-nth, true
	for k := len(c.wheels) - 1; k >= 0; k-- {
		w := &c.wheels[k]
		nth, w.at = nth/w.length, nth%w.length
		c.offset += w.at * w.stride
	}
	return nil
}
