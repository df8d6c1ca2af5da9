package main

import (
	"math"
	"testing"

	"github.com/ndarray/ndarray/gen/precise"
)

func TestSample(t *testing.T) {
	for _, f := range functions {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			if err := f.check(f.sample(1, 1500)); err != nil {
				t.Error(err)
			}
		})
	}
}

// TestOracle checks the oracle against mpmath's values, where Go's math is wrong.
func TestOracle(t *testing.T) {
	for _, c := range []struct {
		got  num
		want float64
	}{
		{precise.Exp(precise.Of(709.5)), 1.3549863193146328e+308},
		{precise.Log(precise.Of(5e-324)), -744.4400719213812},
		{precise.Sin(precise.Of(math.Pi)), 1.2246467991473532e-16},
		{precise.Cos(precise.Of(6381956970095103 * 0x1p797)), -4.687165924254628e-19},
		{precise.Erf(precise.Of(2.5)), 0.999593047982555},
		{precise.Asin(precise.Of(0.99)), 1.4292568534704693},
	} {
		if got := c.got.Float64(); got != c.want {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}
