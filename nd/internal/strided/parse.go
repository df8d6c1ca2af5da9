package strided

import (
	"errors"
	"math"
	"strconv"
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
	for rest := strings.TrimSpace(notation); rest != ""; {
		if len(specs) == maxSpecs {
			return nil, errs.New(errs.Index, "cannot parse %.40q...: it has more than %d items", strings.Clone(notation), maxSpecs)
		}
		var item string
		item, rest, _ = strings.Cut(rest, ",")
		item = strings.TrimSpace(item)
		spec, problem := parseItem(item)
		if problem != "" {
			return nil, errs.New(errs.Index, "cannot parse %q: %q %s", strings.Clone(notation), strings.Clone(item), problem)
		}
		specs = append(specs, S(spec))
	}
	return specs, nil
}

const notAnItem = "is not an integer, a range start:stop:step, None or ..."

func parseItem(item string) (spec Spec, problem string) {
	switch {
	case item == ":":
		return Spec{}, ""
	case item == "..." || item == "Ellipsis":
		return Ellipsis(), ""
	case isNone(item):
		return NewAxis(), ""
	}
	startText, rest, isRange := strings.Cut(item, ":")
	if !isRange {
		i, ok := parseInt(item)
		if !ok {
			return Spec{}, notAnItem
		}
		return Index(i), ""
	}
	stopText, stepText, _ := strings.Cut(rest, ":")
	step, stepOK := parseBound(stepText, 1)
	first, end := 0, math.MaxInt
	if step < 0 {
		first, end = math.MaxInt, math.MinInt
	}
	start, startOK := parseBound(startText, first)
	stop, stopOK := parseBound(stopText, end)
	switch {
	case !startOK || !stopOK || !stepOK:
		return Spec{}, notAnItem
	case step == 0:
		return Spec{}, "has a step of 0"
	case step == 1:
		return Range(start, stop), ""
	case step > 0:
		return Range(start, stop).Stepped(step, 1), ""
	}
	// NumPy walks down from start to just above stop.
	return Range(after(stop), after(start)).Stepped(-max(step, -math.MaxInt), -1), ""
}

// after returns the position that follows i. After the last, -1, comes the end.
func after(i int) int {
	if i == -1 || i == math.MaxInt {
		return math.MaxInt
	}
	return i + 1
}

func isNone(text string) bool {
	return text == "None" || text == "newaxis" || text == "np.newaxis"
}

func parseBound(text string, omitted int) (int, bool) {
	if text = strings.TrimSpace(text); text == "" || isNone(text) {
		return omitted, true
	}
	return parseInt(text)
}

// parseInt reads a decimal integer. One too large saturates, as in Python's slices.
func parseInt(text string) (int, bool) {
	i, err := strconv.Atoi(text)
	if errors.Is(err, strconv.ErrRange) { // reported before any later bad character
		return i, strings.Trim(text[1:], "0123456789") == ""
	}
	return i, err == nil
}
