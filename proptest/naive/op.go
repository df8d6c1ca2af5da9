package naive

import (
	"slices"
	"strings"
)

// Op is one operation: what it takes, what it gives, and how close an
// implementation must come.
type Op struct {
	// Name is the Python Array API standard's, where that has one.
	Name string
	// Takes is the element types that the operation is defined on.
	Takes Kind
	// To is the result types that a caller may ask for, as of a cast. It is
	// zero when the operation decides.
	To Kind
	// Updates says that the result replaces the first input, as in a copy.
	Updates bool
	// Variadic says that any number of inputs from one up will do.
	Variadic bool

	// Args draws valid arguments of element type t. The type asked for, if
	// any, is to.
	Args func(s Source, t, to Type) Call
	// Eval is the definition. It panics with an [Error] where implementations
	// must refuse, and with anything else on arguments that are not valid.
	Eval func(c Call) Tensor

	// ULP is the error allowed in a float result, in units in the last place.
	// ComplexULP is that for complex inputs, in units of the result's magnitude.
	ULP, ComplexULP float64
	// Floor is for results that cancel: one of smaller magnitude than Floor is
	// allowed the same error as Floor.
	Floor float64
	// AnyZero says that 0 and -0 are equally right.
	AnyZero bool
}

// Call is the arguments of an operation. Scalars are inputs of rank 0.
type Call struct {
	Inputs []Tensor
	Params
}

// Params is the arguments that are not arrays. Most operations use few of them.
type Params struct {
	To    Type   `json:"to,omitempty"`    // the result type asked for
	Axes  []int  `json:"axes,omitempty"`  // axes of the first input
	Ints  []int  `json:"ints,omitempty"`  // counts, shifts, widths
	Text  string `json:"text,omitempty"`  // a mode or a formula
	Steps []Step `json:"steps,omitempty"` // a chain of views
}

// Source makes the random choices of [Op.Args], within what the
// implementation under test supports.
type Source interface {
	// Int draws from lo to hi inclusive.
	Int(lo, hi int) int
	// Budget is the most elements that an array of this case should have.
	Budget() int
	// Rank draws a rank of at least least.
	Rank(least int) int
	// Length draws the length of an axis, up to most.
	Length(most int) int
	// Shape draws a shape of at least the given rank.
	Shape(leastRank int) []int
	// Narrow draws n shapes that broadcast together to shape, or to a part of it.
	Narrow(shape []int, n int) [][]int
	// Axes draws distinct axes: at least one, unless rank is 0.
	Axes(rank int) []int
	// Steps draws a chain of views of an array of the given shape.
	Steps(shape []int) []Step
	// Tensor draws the elements of an array.
	Tensor(t Type, shape []int, d Domain) Tensor
}

// Domain limits the values that are drawn. The zero Domain is the whole type.
type Domain struct {
	Lo, Hi  float64 // finite values lie from Lo to Hi, unless both are 0
	Whole   bool    // finite values are whole numbers
	Finite  bool    // no NaN or infinity
	NonZero bool
}

// Error is a refusal that an operation's definition calls for.
type Error string

// The refusals.
const (
	ErrDType        Error = "dtype"
	ErrOverflow     Error = "overflow"
	ErrDivideByZero Error = "divide_by_zero"
	ErrEmpty        Error = "empty"
	ErrIndex        Error = "index"
)

func (e Error) Error() string { return string(e) }

// Apply returns the result of the call, or else the refusal that is due.
func (op Op) Apply(c Call) (result Tensor, refusal Error) {
	defer func() {
		if p := recover(); p != nil {
			var ok bool
			if refusal, ok = p.(Error); !ok {
				panic(p)
			}
		}
	}()
	return op.Eval(c), ""
}

// Within returns op with the given error allowed in float and complex results.
func (op Op) Within(ulp, complexULP float64) Op {
	op.ULP, op.ComplexULP = ulp, complexULP
	return op
}

// On returns op with the values of all inputs drawn from d, when their type is
// of one of the given kinds.
func (op Op) On(kinds Kind, d Domain) Op {
	args := op.Args
	op.Args = func(s Source, t, to Type) Call { return args(limited{s, kinds, d}, t, to) }
	return op
}

// mostlyOn is On for most cases, and leaves the others as they were.
func (op Op) mostlyOn(kinds Kind, d Domain) Op {
	free, bound := op.Args, op.On(kinds, d).Args
	op.Args = func(s Source, t, to Type) Call {
		if s.Int(0, 3) == 3 {
			return free(s, t, to)
		}
		return bound(s, t, to)
	}
	return op
}

func (op Op) anyZero() Op {
	op.AnyZero = true
	return op
}

// cancelling allows small results the error of 1.
func (op Op) cancelling() Op {
	op.Floor = 1
	return op
}

type limited struct {
	Source
	kinds  Kind
	domain Domain
}

func (l limited) Tensor(t Type, shape []int, d Domain) Tensor {
	if t.Is(l.kinds) {
		d = l.domain
	}
	return l.Source.Tensor(t, shape, d)
}

var ops = map[string]Op{}

// define adds a family of operations. Each file named ops_*.go calls it once.
func define(family ...Op) {
	for _, op := range family {
		_, taken := ops[op.Name]
		require(!taken, "two operations are named %q", op.Name)
		ops[op.Name] = op
	}
}

// Ops lists every operation, by name.
func Ops() []Op {
	var list []Op
	for _, op := range ops {
		list = append(list, op)
	}
	slices.SortFunc(list, func(a, b Op) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// Named returns the operation of that name. It panics if there is none.
func Named(name string) Op {
	op, ok := ops[name]
	require(ok, "no operation is named %q", name)
	return op
}
