package naive

import (
	"slices"
	"strconv"
	"strings"
)

// Subscript is what stands between NumPy's brackets in basic indexing, such
// as "1:-1, ::-2, None, ..., 3".
type Subscript string

// Subscript returns NumPy's a[s].
func (a Array[T]) Subscript(s Subscript) Array[T] {
	specs := strings.FieldsFunc(string(s), func(r rune) bool { return r == ',' || r == ' ' })
	axis := 0
	for i, spec := range specs {
		switch {
		case spec == "None":
			a = a.Unsqueeze(axis)
			axis++
		case spec == "...":
			rest := slices.DeleteFunc(slices.Clone(specs[i+1:]), func(s string) bool { return s == "None" })
			require(axis <= len(a.Shape)-len(rest), "too many specs in %q", s)
			axis = len(a.Shape) - len(rest)
		case strings.Contains(spec, ":"):
			a = a.Pick(axis, pythonSlice(spec, a.Shape[axis]))
			axis++
		default:
			a = a.Index(axis, Axis(number(spec), a.Shape[axis]))
		}
	}
	return a
}

// pythonSlice returns the positions that start:stop:step selects.
func pythonSlice(spec string, length int) []int {
	parts := append(strings.Split(spec, ":"), "")
	step := 1
	if parts[2] != "" {
		step = number(parts[2])
	}
	require(step != 0, "step 0 in %q", spec)
	first, end := 0, length
	if step < 0 {
		first, end = length-1, -1
	}
	bound := func(text string, omitted int) int {
		if text == "" {
			return omitted
		}
		i := number(text)
		if i < 0 {
			i += length
		}
		return min(max(i, min(first, end)), max(first, end))
	}
	return count(bound(parts[0], first), bound(parts[1], end), step)
}

func number(text string) int {
	i, err := strconv.Atoi(text)
	require(err == nil, "%q is not an integer", text)
	return i
}
