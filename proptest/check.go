package proptest

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/proptest/internal/cases"
	"github.com/ndarray/ndarray/proptest/naive"
)

// TB is the part of [testing.TB] that checks use.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Target is an implementation of an operation of the reference, for [Check].
type Target struct {
	Op   naive.Op
	Type naive.Type // of the inputs; see [TypeOf]
	To   naive.Type // the result type to ask for, if Op.To allows a choice
	Into bool       // Run writes to [Output] and does not call [Return]; implied by Op.Updates

	// Run carries out one case. It refuses with a [naive.Error] where the
	// operation calls for one, and skips the case with [errors.ErrUnsupported].
	// Any other error, or a panic, fails the check.
	Run func(*Trial) error
}

// Trial is one case on its way through a [Target]. See [Input], [Output] and [Return].
type Trial struct {
	naive.Params
	NumInputs int

	c       *cases.Case
	config  *config
	buffers []buffer
	result  *naive.Tensor
}

// buffer is a case's buffer as a Go slice. It is made on first use, when its type is known.
type buffer struct {
	slice any
	read  func() []naive.Value
	write func([]naive.Value)
}

// Input returns the ith input of a trial.
func Input[T any](t *Trial, i int) Strided[T] { return operand[T](t, t.c.Inputs[i]) }

// Output returns the destination of a trial. It panics if the target has none.
func Output[T any](t *Trial) Strided[T] {
	if t.c.Out == nil {
		panic("proptest.Output: Target.Into is not set")
	}
	return operand[T](t, *t.c.Out)
}

func operand[T any](t *Trial, o cases.Operand) Strided[T] {
	b := &t.buffers[o.Buffer]
	if b.slice == nil {
		codec := codecFor[T](t.config)
		data := codec.slice(t.values(o, TypeOf[T]()))
		b.slice, b.read = data, func() []naive.Value { return codec.decode(data) }
		b.write = func(values []naive.Value) { codec.encode(data, values) }
	}
	data, ok := b.slice.([]T)
	if !ok { // a named type and its underlying one cannot share a slice
		panic(errors.ErrUnsupported)
	}
	return over(data, o.Layout)
}

// values returns an operand's buffer, to be read as type as.
func (t *Trial) values(o cases.Operand, as naive.Type) []naive.Value {
	b := t.c.Buffers[o.Buffer]
	if !interchangeable(as, b.Type) {
		panic(fmt.Sprintf("proptest: an operand of type %s was asked for as %s", b.Type, as))
	}
	return b.Data
}

// interchangeable lets Go's int stand for the reference's indices on any machine.
func interchangeable(have, reference naive.Type) bool {
	return have == reference || have == TypeOf[int]() && reference == naive.Int64
}

// Return gives the result of a trial: its elements in row-major order, and its
// shape, which is not checked if nil.
func Return[T any](t *Trial, shape []int, elements []T) {
	t.setResult(TypeOf[T](), shape, codecFor[T](t.config).decode(elements))
}

func (t *Trial) setResult(typ naive.Type, shape []int, values []naive.Value) {
	if interchangeable(typ, t.c.Want.Type) {
		typ = t.c.Want.Type
	}
	t.result = &naive.Tensor{Type: typ, Array: naive.Array[naive.Value]{Shape: shape, Data: values}}
}

// Check compares an implementation of any operation with the reference. The
// other checks are shorter ways to call it.
func Check(t TB, target Target, options ...Option) {
	t.Helper()
	check(t, target, configure(options), "")
}

// check is Check. A reproduction ends with call, Go code on the operands.
func check(t TB, target Target, cfg *config, call string) {
	t.Helper()
	cfg.Op, cfg.Type, cfg.To, cfg.Into = target.Op, target.Type, target.To, target.Into
	if cfg.domain != nil {
		cfg.Op = cfg.Op.On(naive.Any, *cfg.domain)
	}
	if !cfg.Type.Is(cfg.Op.Takes) || (cfg.To != 0 || cfg.Op.To != 0) && !cfg.To.Is(cfg.Op.To) {
		t.Fatalf("proptest: %s is not defined for Type %q and To %q", cfg.Op.Name, cfg.Type, cfg.To)
		return
	}
	passed, failure, _ := cfg.Find(func(c *cases.Case) (cases.Answer, error) { return newTrial(c, cfg).run(target), nil })
	switch {
	case failure != nil:
		trial := newTrial(failure.Case, cfg)
		trial.run(target) // to learn the Go types of the buffers
		t.Fatalf("%s is wrong (seed %d; cases passed first: %d). The smallest case found:\n\n%s%s\n%s",
			cfg.Plan, cfg.Seed, passed, failure.Case.Describe(failure.Problem), featureHint(failure.Case), trial.goCode(call))
	case passed == 0:
		t.Fatalf("proptest: no case of %s ran: all were skipped, or outside the limits of the options", cfg.Plan)
	}
}

func newTrial(c *cases.Case, cfg *config) *Trial {
	t := &Trial{Params: c.Params, NumInputs: len(c.Inputs), c: c, config: cfg, buffers: make([]buffer, len(c.Buffers))}
	t.Axes, t.Ints, t.Steps = slices.Clone(t.Axes), slices.Clone(t.Ints), slices.Clone(t.Steps)
	for i := range t.Steps {
		t.Steps[i].Args = slices.Clone(t.Steps[i].Args)
	}
	return t
}

func (t *Trial) run(target Target) (answer cases.Answer) {
	defer func() {
		if p := recover(); p != nil {
			answer = cases.Answer{Fault: fmt.Sprintf("panic: %v\n%s", p, panicSite())}
			if err, ok := p.(error); ok && errors.Is(err, errors.ErrUnsupported) {
				answer = cases.Answer{Skipped: true}
			}
		}
	}()
	switch err := target.Run(t); {
	case errors.Is(err, errors.ErrUnsupported):
		answer.Skipped = true
	case errors.As(err, &answer.Refusal):
	case err != nil:
		answer.Fault = "error: " + err.Error()
	}
	answer.Result = t.result
	for i, b := range t.buffers {
		if b.read == nil {
			answer.Buffers = append(answer.Buffers, t.c.Buffers[i].Data)
		} else {
			answer.Buffers = append(answer.Buffers, b.read())
		}
	}
	return answer
}

// panicSite lists the innermost calls of the code under test, during a panic.
func panicSite() string {
	const most = 6
	pcs := make([]uintptr, 32)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)])
	ours := reflect.TypeFor[Trial]().PkgPath() + "."
	var lines []string
	for more := true; more && len(lines) < most; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == ours+"(*Trial).run" {
			break
		}
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, ours) {
			lines = append(lines, fmt.Sprintf("  at %s:%d", frame.File, frame.Line))
		}
	}
	return strings.Join(lines, "\n")
}
