package porting

import (
	"testing"

	"github.com/ndarray/ndarray/proptest"
)

func TestAddReLU(t *testing.T) {
	definition := func(x ...float32) float32 { return max(x[0]+x[1], 0) }
	for _, stage := range []func(array, ...array){addReLUNaive, addReLURuns, addReLUVector} {
		proptest.CheckElementwise(t, 2, definition, stage, proptest.Without(proptest.Overlap))
	}
}

func TestSum(t *testing.T) {
	definition := func(lane []float32) (total float32) {
		for _, x := range lane {
			total += x
		}
		return total
	}
	for _, stage := range []func(array, array, []int){sumNaive, sumRuns, sumVector} {
		proptest.CheckReduction(t, definition, stage)
	}
}
