package nd

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ndarray/ndarray/nd/internal/strided"
)

const (
	lineWidth     = 75
	summariseFrom = 1001  // elements; from here on, long axes show only their edges
	edgeItems     = 3     // shown at each end of such an axis
	mostShown     = 10000 // past this, outer axes show only their first entry
	gap           = -1    // among the indices shown, it stands for those left out
)

// String lays the elements out as NumPy's print does: in aligned columns, floats
// with up to 8 decimals, and only the edges of an array of over 1000 elements.
func (a Array[T]) String() string { return a.text("") }

// Format implements [fmt.Formatter]. %v and %s print [Array.String], and %+v adds
// the shape and type. Any other format, such as %.2f or %x, applies to each element.
func (a Array[T]) Format(state fmt.State, verb rune) {
	var text string
	switch format := fmt.FormatString(state, verb); format {
	case "%v", "%s":
		text = a.String()
	case "%+v", "%#v":
		text = fmt.Sprintf("%s shape=%s type=%s", a.String(), strided.Tuple(a.layout.Dims()), typeName[T]())
	default:
		text = a.text(format)
	}
	_, _ = state.Write([]byte(text)) // fmt gives a Formatter no way to fail
}

// text prints a with the given format for each element, or "" for the default.
func (a *Array[T]) text(format string) string {
	if a.layout.Size() == 0 {
		return "[]"
	}
	if a.layout.Rank() == 0 && format == "" {
		return fmt.Sprint(a.Item())
	}
	p := printer{shown: shownIndices(&a.layout)}
	p.cells = formatCells(a.appendShown(nil, p.shown, a.layout.Strides(), a.layout.Offset()), format)
	padLeft(p.cells)
	p.print(0)
	return p.out.String()
}

// shownIndices returns the indices to print on each axis.
func shownIndices(l *strided.Layout) [][]int {
	shown, count := make([][]int, l.Rank()), 1
	for axis := l.Rank() - 1; axis >= 0; axis-- {
		n := l.Dims()[axis]
		head, tail := n, 0
		if l.Size() >= summariseFrom && n > 2*edgeItems {
			head, tail = edgeItems, edgeItems
		}
		if count*(head+tail) > mostShown {
			head, tail = 1, 0
		}
		count *= head + tail
		for i := range head {
			shown[axis] = append(shown[axis], i)
		}
		if head < n {
			shown[axis] = append(shown[axis], gap)
		}
		for i := range tail {
			shown[axis] = append(shown[axis], n-tail+i)
		}
	}
	return shown
}

func (a *Array[T]) appendShown(values []T, shown [][]int, strides []int, at int) []T {
	if len(shown) == 0 {
		return append(values, a.data[at])
	}
	for _, i := range shown[0] {
		if i != gap {
			values = a.appendShown(values, shown[1:], strides[1:], at+i*strides[0])
		}
	}
	return values
}

// A printer arranges cells of equal width in nested brackets.
type printer struct {
	shown  [][]int
	cells  []string // those not yet printed
	out    strings.Builder
	column int
}

func (p *printer) print(axis int) {
	if axis == len(p.shown) {
		p.write(p.cells[0])
		p.cells = p.cells[1:]
		return
	}
	p.write("[")
	for k, i := range p.shown[axis] {
		switch {
		case i == gap:
			p.separate(axis, "...")
			p.write("...")
		case k > 0:
			p.separate(axis, p.cells[0])
			fallthrough
		default:
			p.print(axis + 1)
		}
	}
	p.write("]")
}

// separate writes what goes between two entries of an axis.
func (p *printer) separate(axis int, next string) {
	rank := len(p.shown)
	if axis == rank-1 && p.column+1+utf8.RuneCountInString(next) <= lineWidth-rank {
		p.write(" ")
		return
	}
	p.out.WriteString(strings.Repeat("\n", max(rank-1-axis, 1)))
	p.column = 0
	p.write(strings.Repeat(" ", axis+1))
}

func (p *printer) write(text string) {
	p.out.WriteString(text)
	p.column += utf8.RuneCountInString(text)
}
