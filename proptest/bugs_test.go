package proptest_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/proptest"
)

// recorder is a test that is meant to fail.
type recorder struct{ failure string }

func (*recorder) Helper() {}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func failureOf(check func(proptest.TB)) string {
	var r recorder
	check(&r)
	return r.failure
}

// toyChecks lists, for each check with its default settings, the bugs that it must find.
var toyChecks = []struct {
	name  string
	check func(proptest.TB, toy)
	bugs  []toy
}{
	{"ToSlice", func(t proptest.TB, lib toy) { proptest.CheckToSlice(t, lib.toSlice) }, []toy{
		"ignores the offset", "takes a zero stride as dense", "takes any gapless array as row-major",
		"merges whatever the signs", "merges across a gap of one", "loses the carry past three axes",
	}},
	{"Iteration", func(t proptest.TB, lib toy) { proptest.CheckIteration(t, lib.values) }, []toy{
		"skips rank 0", "takes one step of an empty array", "never ends",
	}},
	{"Zip", func(t proptest.TB, lib toy) { proptest.CheckZip(t, lib.zip) }, []toy{
		"merges on the first layout alone", "mixes up arrays past the fourth",
	}},
	{"Copy", func(t proptest.TB, lib toy) { proptest.CheckCopy(t, lib.copy) }, []toy{
		"clears the gaps", "ignores overlap",
	}},
	{"Elementwise", func(t proptest.TB, lib toy) {
		proptest.CheckElementwise(t, 2, func(x ...float32) float32 { return max(x[0], x[1]) }, lib.maximum)
	}, []toy{
		"assumes a unit inner stride", "takes long runs as dense", "drops the tail", "writes past the end", "assumes aligned loads",
		"drops NaN", "drops NaN in whole vectors", "loses the sign of zero", "uses an input as scratch",
		"takes the same start as in place", "takes the same strides as in place",
	}},
	{"Sum", func(t proptest.TB, lib toy) { proptest.CheckReduction(t, toy("").sum, lib.reduce(lib.sum)) }, []toy{
		"adds to what was in dst", "leaves dst alone when there is nothing to add", "forgets the last accumulator",
		"assumes that the axes are adjacent",
	}},
	{"ArgMax", func(t proptest.TB, lib toy) { proptest.CheckReduction(t, toy("").argMax, lib.reduce(lib.argMax)) }, []toy{
		"misses NaN", "misses NaN in the tail", "gives the last of equals",
	}},
	{"MatMul", func(t proptest.TB, lib toy) { proptest.CheckMatMul(t, lib.matMul) }, []toy{
		"trusts the stride of a length-1 axis", "skips zeros",
	}},
	{"Views", func(t proptest.TB, lib toy) { proptest.CheckViews(t, lib.views()) }, []toy{
		"inverts the permutation", "starts a negative step off by one", "rounds a slice's length down",
		"drops every length-1 axis on indexing", "reshapes in memory order", "walks windows forward",
	}},
}

// largerBugs cannot show in 12 elements. A run of 32 may be strided only because
// it is one of two columns.
var largerBugs = map[toy]int{"takes long runs as dense": 2 * 32, "loses the carry past three axes": 16}

func TestRightCodePasses(t *testing.T) {
	for _, c := range toyChecks {
		t.Run(c.name, func(t *testing.T) { c.check(t, "") })
	}
}

func TestBugsAreFoundAndShrunk(t *testing.T) {
	for _, c := range toyChecks {
		for _, bug := range c.bugs {
			t.Run(c.name+" "+string(bug), func(t *testing.T) {
				failure := failureOf(func(t proptest.TB) { c.check(t, bug) })
				if !strings.Contains(failure, "is wrong") {
					t.Fatalf("the bug was not found: %q", failure)
				}
				if size, most := largestOperand(t, failure), max(12, largerBugs[bug]); size > most {
					t.Errorf("shrunk to %d elements, want at most %d:\n%s", size, most, failure)
				}
			})
		}
	}
}

var operandShape = regexp.MustCompile(`(?m)^(?:in\d|out) +shape \[([\d ]*)\]`)

func largestOperand(t *testing.T, failure string) (largest int) {
	t.Helper()
	matches := operandShape.FindAllStringSubmatch(failure, -1)
	if len(matches) == 0 {
		t.Fatalf("no operand is shown:\n%s", failure)
	}
	for _, m := range matches {
		size := 1
		for word := range strings.FieldsSeq(m[1]) {
			length, _ := strconv.Atoi(word)
			size *= length
		}
		largest = max(largest, size)
	}
	return largest
}
