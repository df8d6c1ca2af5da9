package proptest

import (
	"slices"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Views describes the views of a library whose array type is A, for [CheckViews].
// Each is defined by the method of the same name on [naive.Array]. Leave nil
// those that the library lacks; Wrap and Read are required.
type Views[A, T any] struct {
	Wrap func(Strided[T]) A                  // makes one of the library's arrays
	Read func(A) (shape []int, elements []T) // in row-major order

	Permute     func(a A, axes ...int) A
	Slice       func(a A, axis, start, stop, step int) A
	Flip        func(a A, axis int) A
	Index       func(a A, axis, i int) A
	BroadcastTo func(a A, shape ...int) A
	Reshape     func(a A, shape ...int) A
	Squeeze     func(a A, axis int) A
	Unsqueeze   func(a A, axis int) A
	Diagonal    func(a A, offset, axis1, axis2 int) A
	Windows     func(a A, axis, size int) A
	Subscript   func(a A, numpy string) A
}

// Apply takes each view in turn. It panics on one that v lacks.
func (v Views[A, T]) Apply(a A, steps ...naive.Step) A {
	for _, s := range steps {
		switch x := s.Args; s.View {
		case naive.Permute:
			a = v.Permute(a, x...)
		case naive.Slice:
			a = v.Slice(a, x[0], x[1], x[2], x[3])
		case naive.Flip:
			a = v.Flip(a, x[0])
		case naive.Index:
			a = v.Index(a, x[0], x[1])
		case naive.BroadcastTo:
			a = v.BroadcastTo(a, x...)
		case naive.Reshape:
			a = v.Reshape(a, x...)
		case naive.Squeeze:
			a = v.Squeeze(a, x[0])
		case naive.Unsqueeze:
			a = v.Unsqueeze(a, x[0])
		case naive.Diagonal:
			a = v.Diagonal(a, x[0], x[1], x[2])
		case naive.Windows:
			a = v.Windows(a, x[0], x[1])
		case naive.Subscripted:
			a = v.Subscript(a, string(s.Subscript))
		}
	}
	return a
}

// CheckViews checks a library's views: after any chain of them, the shape and
// the elements must be the reference's. If the library cannot wrap any layout,
// say what it can with [Contiguous] or [RowMajor], which limit only the array
// that the chain starts from. A function may skip a case by panicking with
// [errors.ErrUnsupported].
func CheckViews[A, T any](t TB, views Views[A, T], options ...Option) {
	t.Helper()
	if views.Wrap == nil || views.Read == nil {
		t.Fatalf("proptest.CheckViews: Views.Wrap and Views.Read are required")
		return
	}
	lacks := map[naive.View]bool{
		naive.Permute: views.Permute == nil, naive.Slice: views.Slice == nil, naive.Flip: views.Flip == nil,
		naive.Index: views.Index == nil, naive.BroadcastTo: views.BroadcastTo == nil, naive.Reshape: views.Reshape == nil,
		naive.Squeeze: views.Squeeze == nil, naive.Unsqueeze: views.Unsqueeze == nil, naive.Diagonal: views.Diagonal == nil,
		naive.Windows: views.Windows == nil, naive.Subscripted: views.Subscript == nil,
	}
	cfg := plain(options)
	cfg.Views = slices.DeleteFunc(slices.Clone(cfg.Views), func(v naive.View) bool { return lacks[v] })
	check(t, Target{Op: naive.Named("view"), Type: TypeOf[T](), Run: func(c *Trial) error {
		shape, elements := views.Read(views.Apply(views.Wrap(Input[T](c, 0)), c.Steps...))
		Return(c, append([]int{}, shape...), elements)
		return nil
	}}, cfg, "fmt.Println(views.Read(views.Apply(views.Wrap(in0), steps...)))")
}
