// Package einsum reads the formulas of nd.Einsum, and chooses the order of their
// contractions. It knows shapes and no elements.
package einsum

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// MaxInputs bounds the time that choosing an order takes.
const MaxInputs = 64

// A Formula gives each axis a label: a letter's code, or for the axes of an
// ellipsis a negative number that counts from its end.
type Formula struct {
	Output  []int
	inputs  [][]int
	lengths map[int]int
}

// Parse reads a formula for arrays of the given shapes.
func Parse(text string, shapes [][]int) (*Formula, error) {
	f, err := parse(strings.ReplaceAll(text, " ", ""), shapes)
	if err != nil {
		return nil, errs.New(errs.Shape, "in %.200q, %v", text, err)
	}
	return f, nil
}

func parse(text string, shapes [][]int) (*Formula, error) {
	inputs, output, explicit := strings.Cut(text, "->")
	if terms := strings.Count(inputs, ",") + 1; terms != len(shapes) {
		return nil, fmt.Errorf("the number of terms is %d, but that of arrays %d", terms, len(shapes))
	} else if terms > MaxInputs {
		return nil, fmt.Errorf("%d arrays are past the limit of %d", terms, MaxInputs)
	}
	f, widest := &Formula{lengths: map[int]int{}}, 0
	for i, term := range strings.Split(inputs, ",") {
		dotted := len(shapes[i]) - len(strings.Replace(term, "...", "", 1))
		labels, err := labelsOf(term, max(dotted, 0))
		if err == nil {
			err = f.addInput(labels, shapes[i])
		}
		if err != nil {
			return nil, err
		}
		widest = max(widest, dotted)
	}
	if !explicit {
		output = "..."
		for _, letter := range slices.Sorted(maps.Keys(f.lengths)) {
			if letter > 0 && strings.Count(inputs, string(rune(letter))) == 1 {
				output += string(rune(letter))
			}
		}
	}
	if widest > 0 && !strings.Contains(output, "...") {
		return nil, errors.New("the output needs ... too")
	}
	var err error
	if f.Output, err = labelsOf(output, widest); err != nil {
		return nil, err
	}
	return f, f.checkOutput()
}

// labelsOf reads a term whose ellipsis, if any, stands for that many axes.
func labelsOf(term string, dotted int) (labels []int, err error) {
	before, after, hasDots := strings.Cut(term, "...")
	for _, r := range before + after {
		if !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z') {
			return nil, fmt.Errorf("%q is no letter", r)
		}
		if labels = append(labels, int(r)); len(labels) > strided.MaxRank {
			return nil, fmt.Errorf("a term has more than %d axes", strided.MaxRank)
		}
	}
	for axis := 1; hasDots && axis <= dotted; axis++ {
		labels = slices.Insert(labels, len(before), -axis)
	}
	return labels, nil
}

func name(label int) string {
	if label < 0 {
		return fmt.Sprintf("axis %d of ...", label)
	}
	return string(rune(label))
}

func (f *Formula) addInput(labels, shape []int) error {
	if len(labels) != len(shape) {
		return fmt.Errorf("term %d names %d axes of shape %s", len(f.inputs), len(labels), strided.Tuple(shape))
	}
	for axis, label := range labels {
		n, known := f.lengths[label]
		if same := shape[slices.Index(labels, label)]; same != shape[axis] {
			n = same
		} else if !known || n == 1 || n == same {
			f.lengths[label] = same
			continue
		} else if same == 1 {
			continue
		}
		return fmt.Errorf("%s has the lengths %d and %d", name(label), n, shape[axis])
	}
	f.inputs = append(f.inputs, labels)
	return nil
}

func (f *Formula) checkOutput() error {
	for i, label := range f.Output {
		if _, known := f.lengths[label]; !known {
			return fmt.Errorf("the output's %s is in no input", name(label))
		}
		if slices.Index(f.Output, label) != i {
			return fmt.Errorf("the output repeats %s", name(label))
		}
	}
	return nil
}

// Pairing returns the formula of a tensor dot product.
func Pairing(a, b, axesA, axesB []int) (*Formula, error) {
	maskA, errA := strided.AxisMask(axesA, len(a))
	maskB, errB := strided.AxisMask(axesB, len(b))
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	if len(axesA) != len(axesB) {
		return nil, errs.New(errs.Axis, "cannot pair the axes %s with %s", strided.Tuple(axesA), strided.Tuple(axesB))
	}
	f, labels := &Formula{lengths: map[int]int{}}, []int(nil)
	for label, n := range slices.Concat(a, b) {
		f.lengths[label], labels = n, append(labels, label)
	}
	f.inputs = [][]int{labels[:len(a)], labels[len(a):]}
	f.Output = strided.AppendKept(strided.AppendKept(nil, f.inputs[0], maskA), f.inputs[1], maskB)
	for k := range axesA {
		i, j := (axesA[k]+len(a))%len(a), (axesB[k]+len(b))%len(b)
		if f.inputs[1][j] = i; a[i] != b[j] {
			return nil, errs.New(errs.Shape, "axis %d of %s and axis %d of %s differ in length", i, strided.Tuple(a), j, strided.Tuple(b))
		}
	}
	return f, nil
}
