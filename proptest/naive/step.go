package naive

import (
	"fmt"
	"strings"
)

// View names a kind of view. Each is defined by the [Array] method of that name.
type View string

// The kinds of view, with what each finds in [Step.Args].
const (
	Permute     View = "permute"      // axes...
	Slice       View = "slice"        // axis, start, stop, step
	Flip        View = "flip"         // axis
	Index       View = "index"        // axis, position
	BroadcastTo View = "broadcast_to" // shape...
	Reshape     View = "reshape"      // shape...
	Squeeze     View = "squeeze"      // axis
	Unsqueeze   View = "unsqueeze"    // axis
	Diagonal    View = "diagonal"     // offset, axis1, axis2
	Windows     View = "windows"      // axis, size
	Subscripted View = "subscript"    // nothing: see Step.Subscript
)

// Views lists every kind of view.
func Views() []View {
	return []View{Permute, Slice, Flip, Index, BroadcastTo, Reshape, Squeeze, Unsqueeze, Diagonal, Windows, Subscripted}
}

// Step is one link in a chain of views.
type Step struct {
	View      View      `json:"view"`
	Args      []int     `json:"args"`
	Subscript Subscript `json:"subscript,omitempty"`
}

func (s Step) String() string {
	if s.View == Subscripted {
		return fmt.Sprintf("[%s]", s.Subscript)
	}
	return fmt.Sprintf("%s(%s)", s.View, strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Args), "[]"), " ", ", "))
}

// Apply takes each view in turn.
func (a Array[T]) Apply(steps ...Step) Array[T] {
	for _, s := range steps {
		switch x := s.Args; s.View {
		case Permute:
			a = a.Permute(x...)
		case Slice:
			a = a.Slice(x[0], x[1], x[2], x[3])
		case Flip:
			a = a.Flip(x[0])
		case Index:
			a = a.Index(x[0], x[1])
		case BroadcastTo:
			a = a.BroadcastTo(x...)
		case Reshape:
			a = a.Reshape(x...)
		case Squeeze:
			a = a.Squeeze(x[0])
		case Unsqueeze:
			a = a.Unsqueeze(x[0])
		case Diagonal:
			a = a.Diagonal(x[0], x[1], x[2])
		case Windows:
			a = a.Windows(x[0], x[1])
		case Subscripted:
			a = a.Subscript(s.Subscript)
		default:
			require(false, "unknown view %q", s.View)
		}
	}
	return a
}
