package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

// An operation is one job in each library. In the Python, the inputs are a to d.
// "$" stands for the argument that names the destination, and "x | y" gives the
// form that allocates and the form that writes to out. numexpr has only a formula.
type operation struct {
	name                  string
	numpy, torch, numexpr string
	bind                  binder
	takes                 func(a input) []input // its inputs, given a matrix, if they are not all like that
	unchecked             bool                  // its result is random, or any of several
}

func (op operation) inputsLike(a input) []input {
	if op.takes != nil {
		return op.takes(a)
	}
	if namesB.MatchString(op.numpy) {
		return []input{a, a}
	}
	return []input{a}
}

var namesB = regexp.MustCompile(`\bb\b`)

// bound is our side of an operation, on its inputs.
type bound struct {
	fresh, into func() // into may be nil
	result      func() nd.AnyArray
}

type benchCase struct {
	family string
	operation
	inputs     []input
	allocating bool
	// What a program cannot do without, if it has a limit.
	arithmetic, newBytes float64
}

func (op operation) on(inputs ...input) benchCase { return benchCase{operation: op, inputs: inputs} }

func (c benchCase) fresh() benchCase { c.allocating = true; return c }

// onDenseInputs returns the case with row-major inputs, all of the first one's
// shape. It has no layout to deal with, so it runs as fast as memory allows.
func (c benchCase) onDenseInputs() benchCase {
	c.inputs = slices.Repeat([]input{of(c.inputs[0].t, c.inputs[0].shape...)}, len(c.inputs))
	return c
}

func (c benchCase) String() string {
	var parts []string
	for _, in := range c.inputs {
		parts = append(parts, in.String())
	}
	if c.allocating {
		c.name += " (new)"
	}
	return c.name + " " + strings.Join(slices.Compact(parts), ", ")
}

func form(python string, allocating bool) string {
	fresh, into, two := strings.Cut(python, " | ")
	switch {
	case allocating:
		return strings.ReplaceAll(fresh, "$", "")
	case two:
		return into
	}
	return strings.ReplaceAll(fresh, "$", ", out=out")
}

func (c benchCase) check() string {
	if c.unchecked {
		return ""
	}
	return form(c.numpy, true)
}

func (c benchCase) statements() map[string]string {
	all := map[string]string{"NumPy": form(c.numpy, c.allocating), "PyTorch": form(c.torch, c.allocating), "numexpr": form(c.numexpr, c.allocating)}
	maps.DeleteFunc(all, func(_, statement string) bool { return statement == "" })
	return all
}

// twins binds both forms of an operation; into may be nil.
func twins[U any](fresh func() nd.Array[U], into func(dst nd.Array[U])) bound {
	result := fresh()
	b := bound{fresh: func() { result = fresh() }, result: func() nd.AnyArray { return result }}
	if into != nil {
		b.into = func() { into(result) }
	}
	return b
}

func typed[T any](in nd.AnyArray) nd.Array[T] { return in.(nd.Array[T]) }

// The binders below call the library from one closure, so that small cases time little else.

func unary[T, U any](f func(nd.Array[T]) nd.Array[U], into func(nd.Array[U], nd.Array[T])) binder {
	return func(in []nd.AnyArray) bound {
		a := typed[T](in[0])
		result := f(a)
		b := bound{fresh: func() { result = f(a) }, result: func() nd.AnyArray { return result }}
		if into != nil {
			b.into = func() { into(result, a) }
		}
		return b
	}
}

func binary[A, B, U any](f func(nd.Array[A], nd.Array[B]) nd.Array[U], into func(nd.Array[U], nd.Array[A], nd.Array[B])) binder {
	return func(in []nd.AnyArray) bound {
		a, b := typed[A](in[0]), typed[B](in[1])
		result := f(a, b)
		both := bound{fresh: func() { result = f(a, b) }, result: func() nd.AnyArray { return result }}
		if into != nil {
			both.into = func() { into(result, a, b) }
		}
		return both
	}
}

// withThree binds the form that takes a scalar.
func withThree[T dtype.Number, U any](f func(nd.Array[T], T) nd.Array[U], into func(nd.Array[U], nd.Array[T], T)) binder {
	return func(in []nd.AnyArray) bound {
		a, three := typed[T](in[0]), dtype.From[T](3)
		result := f(a, three)
		return bound{func() { result = f(a, three) }, func() { into(result, a, three) }, func() nd.AnyArray { return result }}
	}
}

// updating binds an operation that writes to a copy of the first input.
func updating[T any](update func(dst nd.Array[T], in []nd.AnyArray)) binder {
	return func(in []nd.AnyArray) bound {
		return twins(typed[T](in[0]).Clone, func(dst nd.Array[T]) { update(dst, in) })
	}
}

func over[T, U any](f func(nd.Array[T], ...int) nd.Array[U], into func(nd.Array[U], nd.Array[T], ...int), axes ...int) binder {
	return func(in []nd.AnyArray) bound {
		a := typed[T](in[0])
		result := f(a, axes...)
		return bound{func() { result = f(a, axes...) }, func() { into(result, a, axes...) }, func() nd.AnyArray { return result }}
	}
}

func along[T, U any](f func(nd.Array[T], int) nd.Array[U], into func(nd.Array[U], nd.Array[T], int), axis int) binder {
	return func(in []nd.AnyArray) bound {
		a := typed[T](in[0])
		result := f(a, axis)
		return bound{func() { result = f(a, axis) }, func() { into(result, a, axis) }, func() nd.AnyArray { return result }}
	}
}
