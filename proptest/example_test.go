package proptest_test

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

// headline stands in for a *testing.T, and prints the start of a failure.
type headline struct{}

func (headline) Helper() {}

func (headline) Fatalf(format string, args ...any) {
	first, _, _ := strings.Cut(fmt.Sprintf(format, args...), " (seed")
	fmt.Println(first)
}

func ExampleCheckElementwise() {
	var t headline
	double := func(x ...int32) int32 { return 2 * x[0] }
	ignoresStrides := func(dst proptest.Strided[int32], in ...proptest.Strided[int32]) {
		for i := range dst.Size() {
			dst.Data[dst.Offset+i] = 2 * in[0].Data[in[0].Offset+i]
		}
	}
	proptest.CheckElementwise(t, 1, double, ignoresStrides, proptest.Contiguous(), proptest.Without(proptest.Overlap))
	fmt.Println("dense arrays pass")
	proptest.CheckElementwise(t, 1, double, ignoresStrides)
	// Output:
	// dense arrays pass
	// the elementwise kernel on int32 is wrong
}

func ExampleCheck() {
	var t headline
	proptest.Check(t, proptest.Target{Op: naive.Named("roll"), Type: naive.Float32, Run: func(trial *proptest.Trial) error {
		rolled := nd.Roll(proptest.Input[float32](trial, 0).Array(), -trial.Ints[0], trial.Axes[0]) // the wrong way
		proptest.Return(trial, rolled.Shape(), rolled.ToSlice())
		return nil
	}})
	// Output: roll float32 is wrong
}

func ExampleEquate() {
	a, b := nd.Of(1.0, 2), nd.Of(2.001, 1).Flip()
	fmt.Println(cmp.Equal(a, b, proptest.Exact()), cmp.Equal(a, b, proptest.Equate(proptest.Tolerance{Abs: 0.01})))
	// Output: false true
}
