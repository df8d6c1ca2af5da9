package nd_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/filetest"
)

func TestPrintingMatchesNumPy(t *testing.T) {
	cases := []struct {
		numpy string
		ours  fmt.Stringer
	}{
		{"np.arange(24).reshape(2, 3, 4).T", counting(2, 3, 4).T()},
		{"np.arange(16).reshape(2, 2, 2, 2)", counting(2, 2, 2, 2)},
		{"np.arange(-50, 50)", nd.Arange(-50, 50, 1)},
		{"np.arange(1000).reshape(2, 5, 100)", counting(2, 5, 100)},
		{"np.arange(1001)", counting(1001)},
		{"np.arange(7 * 6 * 50).reshape(7, 6, 50)", counting(7, 6, 50)},
		{"np.zeros((2, 0))", nd.Zeros[float64](2, 0)},
		{"np.array(2.5)", nd.Scalar(2.5)},
		{"np.array([-1, 0, 1 / 3, 250.125])", nd.Of(-1, 0, 1.0/3, 250.125)},
		{"np.array([1e-5, 1.25, -1e100, 0])", nd.Of(1e-5, 1.25, -1e100, 0)},
		{"np.array([1, 1001.0])", nd.Of(1, 1001.0)},
		{"np.linspace(0, 1, 60).reshape(2, 30)", nd.Linspace(0.0, 1, 60).Reshape(2, 30)},
		{"np.array([0.1, 3.3], 'f4')", nd.Of[float32](0.1, 3.3)},
		{"np.array([0.1, 3.14159], 'f2')", nd.Of(dtype.F16(0.1), dtype.F16(3.14159))},
		{"np.array([1 + 2.5j, -0.1 - 10j], 'c8')", nd.Of[complex64](1+2.5i, -0.1-10i)},
	}
	script := ""
	for _, c := range cases {
		script += fmt.Sprintf("print(%s, end=';')\n", c.numpy)
	}
	wants := strings.Split(strings.ReplaceAll(filetest.Python(t, "", script), "j", "i"), ";")
	for i, c := range cases {
		if got := c.ours.String(); got != wants[i] {
			t.Errorf("%s: got\n%s\nwant\n%s", c.numpy, got, wants[i])
		}
	}
}

func TestPrintingOfGoTypes(t *testing.T) {
	for _, c := range []struct {
		format string
		a      any
		want   string
	}{
		{"%v", nd.Of(1.5, math.NaN(), math.Inf(-1)), "[ 1.5  NaN -Inf]"},
		{"%s", nd.Of(time.Second), "[1s]"},
		{"%v", nd.Of[degrees](21.5, 3), "[21.5°    3°]"},
		{"%v", nd.Of[failure](0.5), "[failed]"},
		{"%v", nd.Full(struct{ x, y int }{1, 2}, 1), "[{1 2}]"},
		{"%v", nd.Zeros[error](1), "[<nil>]"},
		{"%v", nd.Full("é\n", 1), `["é\n"]`},
		{"%5.1f", nd.Of(dtype.BF16(2.5)), "[  2.5]"},
		{"%03d", nd.Scalar(7), "007"},
		{"%+v", nd.Zeros[float32](0, 2), "[] shape=(0, 2) type=float32"},
	} {
		if got := fmt.Sprintf(c.format, c.a); got != c.want {
			t.Errorf("%s gives %q, want %q", c.format, got, c.want)
		}
	}
}

type (
	degrees float64
	failure float32
)

func (d degrees) Format(state fmt.State, _ rune) { fmt.Fprint(state, float64(d), "°") }
func (failure) Error() string                    { return "failed" }

func TestPrintingIsBoundedAtAnyRank(t *testing.T) {
	shape := make([]int, 30)
	for i := range shape {
		shape[i] = 2
	}
	if shown := strings.Count(nd.Scalar(1).BroadcastTo(shape...).String(), "1"); shown == 0 || shown > 10000 {
		t.Errorf("%d elements are shown", shown)
	}
}
