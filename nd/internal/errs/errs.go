// Package errs holds the error sentinels, so that every package can match
// them without importing another. Users meet them in nd and view.
package errs

import (
	"errors"
	"fmt"
)

// The kinds of failure. Package nd documents each.
var (
	Shape        = errors.New("bad shape")
	Axis         = errors.New("bad axis")
	Index        = errors.New("bad index")
	DType        = errors.New("bad element type")
	ReadOnly     = errors.New("read-only array")
	Overflow     = errors.New("integer overflow")
	DivideByZero = errors.New("integer division by zero")
	Empty        = errors.New("no elements")
	TooLarge     = errors.New("too large")
)

// Error is a failure of one of the kinds above.
type Error struct {
	Op     string // what the user called, such as "nd.Add"; may be empty
	Kind   error
	Detail string
}

// New returns an error of the given kind that does not name an operation yet.
func New(kind error, format string, args ...any) error {
	return &Error{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// In returns err as a failure of op. The outermost operation wins, since that
// is the one the user called. A nil error stays nil.
func In(op string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := err.(*Error); ok { //nolint:errorlint // a wrapped Error keeps its wrapper's text
		return &Error{Op: op, Kind: e.Kind, Detail: e.Detail}
	}
	return &Error{Op: op, Kind: err, Detail: err.Error()}
}

func (e *Error) Error() string {
	if e.Op == "" {
		return e.Detail
	}
	return e.Op + ": " + e.Detail
}

func (e *Error) Unwrap() error { return e.Kind }

// Check panics with err, as a failure of op, unless it is nil.
func Check(op string, err error) {
	if err != nil {
		panic(In(op, err))
	}
}
