package proptest

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ndarray/ndarray/proptest/naive"
)

// plain is the configuration of a check on a function that cannot refuse a case.
func plain(options []Option, without ...Feature) *config {
	return configure(append(slices.Clip(options), Without(Errors), Without(without...)))
}

func inputs[T any](t *Trial) []Strided[T] {
	all := make([]Strided[T], t.NumInputs)
	for i := range all {
		all[i] = Input[T](t, i)
	}
	return all
}

// writing makes the target of a kernel that writes to a destination.
func writing[T any](op naive.Op, run func(*Trial)) Target {
	return Target{Op: op, Type: TypeOf[T](), Into: true, Run: func(t *Trial) error { run(t); return nil }}
}

const printOut = "\nfmt.Println(out)"

// CheckToSlice checks a function that returns an array's elements in row-major order.
func CheckToSlice[T any](t TB, toSlice func(a Strided[T]) []T, options ...Option) {
	t.Helper()
	check(t, Target{Op: naive.Named("elements"), Type: TypeOf[T](), Run: func(c *Trial) error {
		Return(c, nil, toSlice(Input[T](c, 0)))
		return nil
	}}, plain(options), fmt.Sprintf("fmt.Println(%s(in0))", nameOf(toSlice)))
}

// CheckIteration checks an iterator over an array's elements in row-major order.
// One that does not end fails, and does not hang the test.
func CheckIteration[T any](t TB, values func(a Strided[T]) iter.Seq[T], options ...Option) {
	t.Helper()
	check(t, Target{Op: naive.Named("elements"), Type: TypeOf[T](), Run: func(c *Trial) error {
		a := Input[T](c, 0)
		size := a.Size()
		var got []T
		for v := range values(a) {
			if got = append(got, v); len(got) > size {
				break
			}
		}
		Return(c, nil, got)
		return nil
	}}, plain(options), fmt.Sprintf("fmt.Println(slices.Collect(%s(in0)))", nameOf(values)))
}

// CheckZip checks an iterator that walks 1 to 8 arrays of one shape together in
// row-major order, and yields a slice with an element of each.
func CheckZip[T any](t TB, zip func(arrays ...Strided[T]) iter.Seq[[]T], options ...Option) {
	t.Helper()
	check(t, Target{Op: naive.Named("zip"), Type: TypeOf[T](), Run: func(c *Trial) error {
		size := Input[T](c, 0).Size() * c.NumInputs
		var got []T
		for step := range zip(inputs[T](c)...) {
			if got = append(got, step...); len(got) > size || len(step) == 0 {
				break
			}
		}
		Return(c, nil, got)
		return nil
	}}, plain(options, Broadcasting), fmt.Sprintf("for step := range %s(%s) { fmt.Println(step) }", nameOf(zip), allInputs))
}

// CheckCopy checks a function that copies src to dst, which has the same shape.
// If they overlap, the result must be as if src had been read first.
func CheckCopy[T any](t TB, copyTo func(dst, src Strided[T]), options ...Option) {
	t.Helper()
	check(t, writing[T](naive.Named("copy"), func(c *Trial) { copyTo(Output[T](c), Input[T](c, 1)) }),
		plain(options, Broadcasting), nameOf(copyTo)+"(out, in1)"+printOut)
}

// CheckElementwise checks a kernel of arity inputs against its definition on
// single elements. The inputs and dst all have one shape: a broadcast input
// shows as zero strides. If dst overlaps an input, the result must be as if the
// input had been read first.
func CheckElementwise[T, U any](t TB, arity int, definition func(x ...T) U, kernel func(dst Strided[U], in ...Strided[T]), options ...Option) {
	t.Helper()
	if arity < 1 {
		t.Fatalf("proptest.CheckElementwise: the arity is %d, and must be at least 1", arity)
		return
	}
	cfg := plain(options, Broadcasting)
	from, to := codecFor[T](cfg), codecFor[U](cfg)
	op := naive.Op{Name: "the elementwise kernel on", Takes: naive.Any, Args: naive.Broadcasting(arity), Eval: func(c naive.Call) naive.Tensor {
		x := make([]T, arity)
		return naive.Map(TypeOf[U](), c.Inputs, func(values []naive.Value) naive.Value {
			from.encode(x, values)
			return to.decode([]U{definition(x...)})[0]
		})
	}}
	check(t, writing[T](op, func(c *Trial) { kernel(Output[U](c), inputs[T](c)...) }),
		cfg, fmt.Sprintf("%s(out, %s)%s", nameOf(kernel), allInputs, printOut))
}

// CheckReduction checks a kernel that reduces src along the given axes against
// its definition on one lane: the elements that differ only along those axes, in
// row-major order. The axes are distinct and in any order, and dst has the shape
// of src without them. A definition that needs an element wants Without(Empty).
//
// Unless [From] says otherwise, finite floats are whole numbers whose sum is
// exact in any order, so a sum needs no tolerance.
func CheckReduction[T, U any](t TB, definition func(lane []T) U, kernel func(dst Strided[U], src Strided[T], axes []int), options ...Option) {
	t.Helper()
	cfg := plain(options, InPlace, Overlap)
	from, to := codecFor[T](cfg), codecFor[U](cfg)
	op := naive.Op{Name: "the reduction on", Takes: naive.Any, AnyZero: true, Args: naive.Reducing, Eval: func(c naive.Call) naive.Tensor {
		src := c.Inputs[0]
		result := naive.Reduce(naive.Array[T]{Shape: src.Shape, Data: from.slice(src.Data)}, c.Axes, definition)
		return naive.Tensor{Type: TypeOf[U](), Array: naive.Array[naive.Value]{Shape: result.Shape, Data: to.decode(result.Data)}}
	}}
	check(t, writing[T](op, func(c *Trial) { kernel(Output[U](c), Input[T](c, 0), c.Axes) }),
		cfg, nameOf(kernel)+"(out, in0, axes)"+printOut)
}

// CheckMatMul checks a function that sets dst to the product of two matrices.
// With [Ranks] it also gets NumPy's vectors and batches. dst never overlaps an
// input. Finite values are small whole numbers, so products are exact.
func CheckMatMul[T any](t TB, matMul func(dst, a, b Strided[T]), options ...Option) {
	t.Helper()
	check(t, writing[T](naive.Named("matmul"), func(c *Trial) { matMul(Output[T](c), Input[T](c, 0), Input[T](c, 1)) }),
		plain(append([]Option{Ranks(2, 2)}, options...), InPlace, Overlap), nameOf(matMul)+"(out, in0, in1)"+printOut)
}
