// Package loaded turns the elements that a file format has read into arrays.
package loaded

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fileio"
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
