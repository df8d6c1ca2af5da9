package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
)

func TestTour(t *testing.T) {
	var out strings.Builder
	tour(&out, nd.Of[float32](1, 5, 3, 3).Reshape(2, 2))
	for _, want := range []string{`count those above it +\S+  2\n`, `vectorised +\S+  2\n`, `sum +\S+  12\.?0?\n`, `fused +\S+  4\.?0?\n`} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
