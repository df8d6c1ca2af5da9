package npy

import (
	"errors"
	"io"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/loaded"
	codec "github.com/ndarray/ndarray/nd/internal/npy"
)

// Map returns the array in a .npy file without reading it: pages arrive as they
// are touched, so it may be larger than memory. The array is read-only, and
// column-major if the file is. Text and a foreign byte order need a copy, and
// bools one pass.
//
// Closing releases the file, except on Windows. The array and all slices of it
// stay safe to read, but their contents are then unspecified. If another process
// truncates the file while it is mapped, reading the lost part is fatal.
func Map[T dtype.Element | ~string](path string) (nd.Array[T], io.Closer, error) {
	return mapFile("npy.Map", path, fileio.CheckType[T], loaded.As[T])
}

// MapAny is [Map] for whatever type the file holds.
func MapAny(path string) (nd.AnyArray, io.Closer, error) {
	return mapFile("npy.MapAny", path, nil, loaded.Any)
}

func mapFile[A any](
	op, path string, accept func(dtype.DType) error, build func(*fileio.Elements, error) (A, error),
) (a A, _ io.Closer, _ error) {
	in, closer, err := fileio.Map(path)
	if err != nil {
		return a, nil, fileio.In(op, path, err)
	}
	if a, err = build(codec.Read(in, accept)); err != nil {
		return a, nil, errors.Join(fileio.In(op, path, err), closer.Close())
	}
	return a, closer, nil
}
