package nd

import "github.com/ndarray/ndarray/nd/internal/errs"

// The kinds of failure, for use with [errors.Is].
var (
	// ErrShape means that a shape is invalid, or does not fit another.
	ErrShape = errs.Shape
	// ErrAxis means that an axis is out of range or repeated.
	ErrAxis = errs.Axis
	// ErrIndex means that an index is out of range, or a slice is malformed.
	ErrIndex = errs.Index
	// ErrDType means that the element type does not suit the operation.
	ErrDType = errs.DType
	// ErrReadOnly means that the destination may not be written.
	ErrReadOnly = errs.ReadOnly
	// ErrOverflow means that an integer result does not fit its type.
	ErrOverflow = errs.Overflow
	// ErrDivideByZero means that an integer divisor, or a step, is zero.
	ErrDivideByZero = errs.DivideByZero
	// ErrEmpty means that the operation has no result for no elements.
	ErrEmpty = errs.Empty
	// ErrTooLarge means that a size overflows int or is past [SetMaxAlloc].
	ErrTooLarge = errs.TooLarge
)

// Must returns v, or panics with err if that is not nil. [Try] recovers the panic.
func Must[V any](v V, err error) V {
	if err != nil {
		panic(&errs.Error{Kind: err, Detail: err.Error()})
	}
	return v
}

// Try calls f and returns the error with which an array operation, or [Must],
// panicked in it. Other panics pass through.
func Try(f func()) (err error) {
	defer func() {
		switch v := recover().(type) {
		case nil:
		case *errs.Error:
			err = v
		default:
			panic(v)
		}
	}()
	f()
	return nil
}

func check(op string, err error) { errs.Check(op, err) }

// fail panics with a failure of op.
func fail(op string, kind error, format string, args ...any) {
	check(op, errs.New(kind, format, args...))
}
