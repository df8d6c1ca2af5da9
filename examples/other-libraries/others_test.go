package others

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/proptest"
)

type strided = proptest.Strided[float64]

// finds runs a check that fails on the versions in go.mod, and expects its
// report to contain symptom. "go test -v" prints the reports.
func finds(t *testing.T, symptom string, check func(proptest.TB)) {
	t.Helper()
	var r report
	if check(&r); !strings.Contains(r.text, symptom) {
		t.Fatalf("want a failure that says %q, got %q", symptom, r.text)
	}
	t.Log(r.text)
}

type report struct{ text string }

func (*report) Helper() {}

func (r *report) Fatalf(format string, args ...any) { r.text = fmt.Sprintf(format, args...) }
