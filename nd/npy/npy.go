// Package npy reads and writes NumPy's .npy files and .npz archives.
//
// It reads header versions 1 to 3, in either byte order and either axis order,
// holding any numeric type that Go has, or fixed-width text, which loads as
// strings. Pickles, structured types and dates are refused with [nd.ErrDType].
//
// Files need not be trusted: a size that one claims is checked against the bytes
// that it has, and against [nd.SetMaxAlloc], before anything is allocated for it.
package npy

import (
	"errors"
	"io"
	"os"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/loaded"
	codec "github.com/ndarray/ndarray/nd/internal/npy"
)

// ErrFormat means that a file is malformed. The error for one that ends too soon
// also matches [io.ErrUnexpectedEOF].
var ErrFormat = fileio.ErrFormat

// Load returns the array in a .npy file, as a new row-major array. It fails with
// [nd.ErrDType] if the file holds another type than T.
func Load[T dtype.Element | ~string](path string) (nd.Array[T], error) {
	a, err := loaded.As[T](load(path, fileio.CheckType[T]))
	return a, fileio.In("npy.Load", path, err)
}

// LoadAny is [Load] for whatever type the file holds. Integers have their sized
// types, such as int64, and text is string.
func LoadAny(path string) (nd.AnyArray, error) {
	a, err := loaded.Any(load(path, nil))
	return a, fileio.In("npy.LoadAny", path, err)
}

func load(path string, accept func(dtype.DType) error) (*fileio.Elements, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return codec.Read(fileio.FromFile(f), accept)
}

// Read is [Load] from a stream. It reads nothing past the array, so that another
// may follow, and returns [io.EOF] itself if the stream has ended before one.
func Read[T dtype.Element | ~string](r io.Reader) (nd.Array[T], error) {
	in := fileio.FromReader(r)
	a, err := loaded.As[T](codec.Read(in, fileio.CheckType[T]))
	return a, streamError("npy.Read", in, err)
}

// ReadAny is [Read] for whatever type the stream holds.
func ReadAny(r io.Reader) (nd.AnyArray, error) {
	in := fileio.FromReader(r)
	a, err := loaded.Any(codec.Read(in, nil))
	return a, streamError("npy.ReadAny", in, err)
}

func streamError(op string, in *fileio.Input, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) && in.WasEmpty() {
		return io.EOF
	}
	return errs.In(op, err)
}

// Save writes any view to a .npy file, which it replaces atomically: a save that
// fails or is killed leaves the old file whole. It fails with [nd.ErrDType]
// unless the elements are strings or a [dtype.Element] other than BFloat16.
func Save(path string, a nd.AnyArray) error {
	return fileio.In("npy.Save", path, fileio.Save(path, func(w io.Writer) error { return Write(w, a) }))
}

// Write is [Save] to a stream.
func Write(w io.Writer, a nd.AnyArray) error {
	if a == nil {
		return errs.In("npy.Write", errs.New(errs.DType, "the array is nil"))
	}
	_, err := a.WriteTo(w)
	return errs.In("npy.Write", err)
}
