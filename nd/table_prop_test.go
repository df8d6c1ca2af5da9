package nd_test

import (
	"errors"
	"flag"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

// TestProperties compares every operation, on every type that it takes, with
// the reference. Select with -run 'Properties/^add$/float32'; see package
// proptest for other seeds and more cases.
//
// An operation is one row in its family's *_prop_test.go, and
// types_prop_test.go says which families each element type gets.
func TestProperties(t *testing.T) {
	t.Cleanup(func() { t.Log(casesRun.Load(), "cases") })
	byName := map[string][]property{}
	var names []string
	for _, p := range allProperties() {
		byName[p.name] = append(byName[p.name], p)
		names = append(names, p.name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		t.Run(name, func(t *testing.T) {
			for _, p := range byName[name] {
				t.Run(p.types(), p.check)
			}
		})
	}
}

var (
	casesRun atomic.Int64
	elements = flag.Int("elements", 0, "the most elements in an input of a property, in place of its own limit")
)

func init() { proptest.SeedRapid() }

// property is an operation on one element type, in one or both of its forms.
type property struct {
	name      string
	op        naive.Op
	element   reflect.Type
	typ, to   naive.Type
	returning func(*proptest.Trial)
	into      func(*proptest.Trial)
	options   []proptest.Option
}

// row makes the property of an operation on T. Either form may be nil.
func row[T any](op naive.Op, returning, into func(*proptest.Trial)) property {
	return property{name: op.Name, op: op, element: reflect.TypeFor[T](), typ: proptest.TypeOf[T](), returning: returning, into: into}
}

func (p property) named(name string) property { p.name = name; return p }

func (p property) with(options ...proptest.Option) property {
	p.options = slices.Concat(p.options, options)
	return p
}

// giving sets the result type, if the operation lets its caller choose.
func (p property) giving(to naive.Type) property {
	if p.op.To != 0 {
		p.to = to
	}
	return p
}

func (p property) types() string {
	if p.to != 0 {
		return p.element.Name() + "_to_" + p.to.String()
	}
	return p.element.Name()
}

func (p property) check(t *testing.T) {
	t.Parallel()
	// The largest cases span several tiles and threads. There are hundreds of
	// pairs of types, so each gets fewer and smaller cases.
	cases, bytes := 60, 192<<10
	size := int(p.element.Size())
	if p.to != 0 {
		cases, bytes, size = 12, 96<<10, 2*(size+p.to.Bytes())
	}
	options := append([]proptest.Option{proptest.Cases(cases), proptest.MaxSize(bytes / size), proptest.Ranks(0, 10)}, p.options...)
	if testing.Short() { // under emulation or the race detector
		cases = 8
		options = append(options, proptest.Cases(cases), proptest.MaxSize(bytes/size/4))
	}
	if *elements > 0 {
		options = append(options, proptest.MaxSize(*elements))
	}
	p.checkFenced(t, append(slices.Clip(options), proptest.Cases(min(cases, 16)), proptest.Seed(3)))
	if p.returning != nil {
		proptest.Check(t, proptest.Target{Op: p.op, Type: p.typ, To: p.to, Run: refusing(p.returning)}, options...)
	}
	if p.into != nil {
		proptest.Check(t, proptest.Target{Op: p.op, Type: p.typ, To: p.to, Into: true, Run: refusing(p.into)}, options...)
	}
}

var refusals = map[error]naive.Error{
	nd.ErrDType: naive.ErrDType, nd.ErrOverflow: naive.ErrOverflow, nd.ErrDivideByZero: naive.ErrDivideByZero,
	nd.ErrEmpty: naive.ErrEmpty, nd.ErrIndex: naive.ErrIndex,
}

// refusing turns the panics of package nd into the reference's errors.
func refusing(run func(*proptest.Trial)) func(*proptest.Trial) error {
	return func(t *proptest.Trial) error {
		casesRun.Add(1)
		err := nd.Try(func() { run(t) })
		for sentinel, refusal := range refusals {
			if errors.Is(err, sentinel) {
				return refusal
			}
		}
		return err
	}
}

// These three are all that a row needs of a trial. They are not inlined, since
// there would be a copy in each of a thousand rows.

//go:noinline
func trialInput[T any](t *proptest.Trial, i int) nd.Array[T] {
	return arrayOf(t, proptest.Input[T](t, i), false)
}

//go:noinline
func trialOutput[T any](t *proptest.Trial) nd.Array[T] {
	return arrayOf(t, proptest.Output[T](t), true)
}

// trialResult also checks that a new array is row-major and writable.
//
//go:noinline
func trialResult[T any](t *proptest.Trial, a nd.Array[T]) {
	data, contiguous := a.Data()
	if !contiguous || a.ReadOnly() {
		panic("the result is not a writable row-major array")
	}
	proptest.Return(t, append([]int{}, a.Shape()...), data)
}

func unaryRow[T, U any](op string, f func(nd.Array[T]) nd.Array[U], into func(nd.Array[U], nd.Array[T])) property {
	return row[T](naive.Named(op),
		func(t *proptest.Trial) { trialResult(t, f(trialInput[T](t, 0))) },
		func(t *proptest.Trial) { into(trialOutput[U](t), trialInput[T](t, 0)) },
	).giving(proptest.TypeOf[U]())
}

func binaryRow[T, U any](op string, f func(a, b nd.Array[T]) nd.Array[U], into func(dst nd.Array[U], a, b nd.Array[T])) property {
	return row[T](naive.Named(op),
		func(t *proptest.Trial) { trialResult(t, f(trialInput[T](t, 0), trialInput[T](t, 1))) },
		func(t *proptest.Trial) { into(trialOutput[U](t), trialInput[T](t, 0), trialInput[T](t, 1)) },
	).giving(proptest.TypeOf[U]())
}

// scalarRow is binaryRow for the forms that take one value.
func scalarRow[T, U any](op string, f func(nd.Array[T], T) nd.Array[U], into func(nd.Array[U], nd.Array[T], T)) property {
	return row[T](naive.Named(op).WithScalar(),
		func(t *proptest.Trial) { trialResult(t, f(trialInput[T](t, 0), trialInput[T](t, 1).Item())) },
		func(t *proptest.Trial) { into(trialOutput[U](t), trialInput[T](t, 0), trialInput[T](t, 1).Item()) },
	).named(op + "_scalar").with(proptest.Cases(10))
}

func axisRow[T, U any](op string, f func(nd.Array[T], int) nd.Array[U], into func(nd.Array[U], nd.Array[T], int)) property {
	return row[T](naive.Named(op),
		func(t *proptest.Trial) { trialResult(t, f(trialInput[T](t, 0), t.Axes[0])) },
		func(t *proptest.Trial) { into(trialOutput[U](t), trialInput[T](t, 0), t.Axes[0]) },
	).giving(proptest.TypeOf[U]())
}

func reductionRow[T, U any](op string, f func(nd.Array[T], ...int) nd.Array[U], into func(nd.Array[U], nd.Array[T], ...int)) property {
	return row[T](naive.Named(op),
		func(t *proptest.Trial) { trialResult(t, f(trialInput[T](t, 0), t.Axes...)) },
		func(t *proptest.Trial) { into(trialOutput[U](t), trialInput[T](t, 0), t.Axes...) },
	).giving(proptest.TypeOf[U]())
}
