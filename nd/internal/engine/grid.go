package engine

import "github.com/ndarray/ndarray/nd/internal/strided"

// A grid is a shape seen as rows and columns: its last axes, and all the others.
type grid struct {
	dims       []int
	split      int
	rows, cols int
}

// set works in place: a small call would stall on copying the new fields.
func (g *grid) set(dims []int, split int) {
	g.dims, g.split, g.rows, g.cols = dims, split, strided.Product(dims[:split]), strided.Product(dims[split:])
}

// steps returns the bytes between o's rows and between its columns, if it is
// evenly spaced along both when broadcast to g.
func (g *grid) steps(o *Operand) (row, col int, even bool) {
	dims, strides := o.layout.Dims(), o.layout.Strides()
	switch n := o.layout.Size(); {
	case n == g.rows*g.cols && o.layout.IsContiguous():
		return g.cols * o.size, o.size, true
	case len(dims) == 1 && g.split == len(g.dims)-1 && n == g.cols:
		return 0, strides[0] * o.size, true
	case len(dims) == 2 && len(g.dims) == 2 && g.split == 1 && min(dims[0], dims[1]) > 1:
		return strides[0] * o.size, strides[1] * o.size, true
	}
	extra := len(g.dims) - len(dims)
	found, length := [2]int{0, 1}, [2]int{1, 1}
	for axis := len(g.dims) - 1; axis >= 0; axis-- {
		n, stride, side := g.dims[axis], 0, 0
		if n == 1 {
			continue
		}
		if axis >= extra && dims[axis-extra] != 1 {
			stride = strides[axis-extra]
		}
		if axis >= g.split {
			side = 1
		}
		if length[side] == 1 {
			found[side] = stride
		} else if stride != found[side]*length[side] {
			return 0, 0, false
		}
		length[side] *= n
	}
	return found[0] * o.size, found[1] * o.size, true
}
