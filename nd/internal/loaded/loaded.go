// Package loaded turns the elements that a file format has read into arrays.
package loaded

import (
	"errors"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// As returns e as an array of T, which must pass fileio.CheckType. It is
// read-only if e is mapped, and otherwise row-major. It passes an error on.
func As[T any](e *fileio.Elements, err error) (nd.Array[T], error) {
	if err != nil {
		return nd.Array[T]{}, err
	}
	a, err := nd.FromLayout(fileio.Values[T](e), nd.Layout(e.Layout))
	if err != nil || e.Mapped {
		return a.AsReadOnly(), err
	}
	err = nd.Try(func() { a = a.Contiguous() })
	return a, err
}

// Any is As for the type that e has.
func Any(e *fileio.Elements, err error) (nd.AnyArray, error) {
	if err != nil {
		return nil, err
	}
	return constructors[e.DType](e)
}

var constructors = [...]func(*fileio.Elements) (nd.AnyArray, error){
	dtype.Other:          erased[string],
	dtype.TypeBool:       erased[bool],
	dtype.TypeInt8:       erased[int8],
	dtype.TypeInt16:      erased[int16],
	dtype.TypeInt32:      erased[int32],
	dtype.TypeInt64:      erased[int64],
	dtype.TypeUint8:      erased[uint8],
	dtype.TypeUint16:     erased[uint16],
	dtype.TypeUint32:     erased[uint32],
	dtype.TypeUint64:     erased[uint64],
	dtype.TypeFloat16:    erased[dtype.Float16],
	dtype.TypeBFloat16:   erased[dtype.BFloat16],
	dtype.TypeFloat32:    erased[float32],
	dtype.TypeFloat64:    erased[float64],
	dtype.TypeComplex64:  erased[complex64],
	dtype.TypeComplex128: erased[complex128],
}

func erased[T any](e *fileio.Elements) (nd.AnyArray, error) {
	a, err := As[T](e, nil)
	if err != nil {
		return nil, err
	}
	return a, nil
}

// All loads every named array. One of a type that we lack does not block the
// others: it is left out, and the error names it.
func All(names []string, load func(name string) (nd.AnyArray, error)) (map[string]nd.AnyArray, error) {
	arrays := make(map[string]nd.AnyArray, len(names))
	var refused []error
	for _, name := range names {
		switch a, err := load(name); {
		case err == nil:
			arrays[name] = a
		case errors.Is(err, nd.ErrDType):
			refused = append(refused, err)
		default:
			return nil, err
		}
	}
	return arrays, errors.Join(refused...)
}

// CheckTotal returns an error if arrays of so many bytes in all cannot fit in memory.
func CheckTotal(bytes float64) error {
	if bytes > float64(mem.TotalLimit()) {
		return errs.New(errs.TooLarge,
			"the arrays take %.0f bytes in all, more than the %d of memory; open the file and load them one by one",
			bytes, mem.TotalLimit())
	}
	return nil
}
