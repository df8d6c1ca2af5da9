package strided

import (
	"math"
	"strings"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// View slices l by NumPy's notation.
func (l *Layout) View(out *Layout, notation string) error {
	var buf [2*InlineRank + 1]Spec // every axis indexed, as many new ones, and an ellipsis
	specs, err := Parse(buf[:0], notation)
	if err != nil {
		return err
	}
	return Slice(l, out, specs)
}

// maxSpecs is the most specs that can apply to any layout.
const maxSpecs = 2*MaxRank + 1

// Parse appends the specs that notation means to specs, which must be empty.
func Parse[S ~specFields](specs []S, notation string) ([]S, error) {
	s := scanner{text: notation}
	for s.peek() != end {
		if len(specs) == maxSpecs {
			return nil, s.fail("there are too many items")
		}
		spec, err := s.item()
		if err != nil {
			return nil, err
		}
		if !s.accept(',') && s.peek() != end {
			return nil, s.fail("expected a comma")
		}
		specs = append(specs, S(spec))
	}
	return specs, nil
}

// A scanner reads notation in one pass, since View may sit in a hot loop.
type scanner struct {
	text string
	at   int
}

const end = -1

// peek skips white space and returns the next byte, or end.
func (s *scanner) peek() int {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && (c < '\t' || c > '\r') {
			return int(c)
		}
	}
	return end
}

func (s *scanner) accept(c int) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// acceptWord consumes the first of words that comes next, if any does.
func (s *scanner) acceptWord(words ...string) bool {
	for _, word := range words {
		if strings.HasPrefix(s.text[s.at:], word) {
			s.at += len(word)
			return true
		}
	}
	return false
}

func (s *scanner) fail(problem string) error {
	return errs.New(errs.Index, "cannot parse %.200q: at byte %d, %s", strings.Clone(s.text), s.at, problem)
}

func (s *scanner) item() (Spec, error) {
	if c := s.peek(); (c == '.' || c == 'E') && s.acceptWord("...", "Ellipsis") {
		return Ellipsis(), nil
	}
	from := s.at
	start, hasStart := s.bound()
	isNone := !hasStart && s.at > from
	switch {
	case s.accept(':'):
	case hasStart:
		return Index(start), nil
	case isNone:
		return NewAxis(), nil
	default:
		return Spec{}, s.fail("expected an integer, a range start:stop:step, None or an ellipsis")
	}
	stop, hasStop := s.bound()
	step := 1
	if s.accept(':') {
		if k, ok := s.bound(); ok {
			step = k
		}
	}
	low, high, direction := 0, math.MaxInt, 1
	switch {
	case step == 0:
		return Spec{}, s.fail("the step is 0")
	case step < 0: // NumPy walks down from start to just above stop
		start, hasStart, stop, hasStop = after(stop), hasStop, after(start), hasStart
		direction = -1
	}
	if hasStart {
		low = start
	}
	if hasStop {
		high = stop
	}
	return Range(low, high).Stepped(step*direction, direction), nil
}

// bound consumes a decimal integer or None, if one comes next, and reports whether
// it was an integer. Too large a one saturates, as in Python's slices.
func (s *scanner) bound() (value int, ok bool) {
	at, sign := 0, 1
	switch s.peek() {
	case end, ':', ',':
		return 0, false
	case 'N', 'n':
		s.acceptWord("None", "newaxis", "np.newaxis")
		return 0, false
	case '-':
		at, sign = 1, -1
	case '+':
		at = 1
	}
	for at += s.at; at < len(s.text) && '0' <= s.text[at] && s.text[at] <= '9'; at++ {
		if digit := int(s.text[at] - '0'); value <= (math.MaxInt-digit)/10 {
			value = value*10 + digit
		} else {
			value = math.MaxInt
		}
		s.at, ok = at+1, true
	}
	return sign * value, ok
}

// after returns the position that follows i. After the last, -1, comes the end.
func after(i int) int {
	if i == -1 || i == math.MaxInt {
		return math.MaxInt
	}
	return i + 1
}
