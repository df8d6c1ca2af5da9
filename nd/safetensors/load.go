// Package safetensors reads and writes the safetensors format, in which model
// weights are shared: named tensors and a map of strings.
//
// It knows bool, the integers, all four float types and complex64. A tensor of
// another type, such as an 8-bit float, fails with [nd.ErrDType] and does not
// block the others.
//
// Files need not be trusted: a size that one claims is checked against the bytes
// that it has, and against [nd.SetMaxAlloc], before anything is allocated for it.
package safetensors

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/loaded"
	"github.com/ndarray/ndarray/nd/internal/strided"
	"github.com/ndarray/ndarray/nd/view"
)

// ErrFormat means that a file is malformed. The error for one that ends too soon
// also matches [io.ErrUnexpectedEOF].
var ErrFormat = fileio.ErrFormat

// Load returns every tensor in a file, and its metadata. If some have
// unsupported types it returns the rest, together with an [nd.ErrDType] that
// names them.
func Load(path string) (tensors map[string]nd.AnyArray, metadata map[string]string, err error) {
	const op = "safetensors.Load"
	f, err := open(op, path, openFile)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	tensors, err = f.header.loadAll(f.input)
	return tensors, f.header.metadata, fileio.In(op, path, err)
}

// Read is [Load] from a stream. It reads nothing past the last tensor.
func Read(r io.Reader) (tensors map[string]nd.AnyArray, metadata map[string]string, err error) {
	in := fileio.FromReader(r)
	h, err := readHeader(in)
	if err == nil {
		metadata = h.metadata
		tensors, err = h.loadAll(func(*entry) *fileio.Input { return in })
	}
	return tensors, metadata, errs.In("safetensors.Read", err)
}

// loadAll reads the tensors in the file's order, each from its input.
func (h *header) loadAll(input func(*entry) *fileio.Input) (map[string]nd.AnyArray, error) {
	if err := loaded.CheckTotal(float64(h.dataSize)); err != nil {
		return nil, err
	}
	return loaded.All(h.order, func(name string) (nd.AnyArray, error) {
		e := h.tensors[name]
		if e.elementType() == dtype.Other {
			if err := input(e).Skip("data", e.bytes()); err != nil {
				return nil, inTensor(name, err)
			}
		}
		a, err := loaded.Any(e.read(input(e), nil))
		return a, inTensor(name, err)
	})
}

func (e *entry) read(in *fileio.Input, accept func(dtype.DType) error) (*fileio.Elements, error) {
	t := e.elementType()
	if t == dtype.Other {
		return nil, errs.New(errs.DType, "the element type %.40q is not supported", e.Type)
	}
	if accept != nil {
		if err := accept(t); err != nil {
			return nil, err
		}
	}
	var l strided.Layout
	l.SetDense(e.Shape)
	return in.TakeNumbers(t, &l, false)
}

func inTensor(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("tensor %.200q: %w", name, err)
}

// A File is an open file whose tensors are read on demand. It is safe for
// concurrent use.
type File struct {
	path   string
	header *header
	data   *fileio.Input
	closer io.Closer
	closed atomic.Bool
}

// Open opens a file and reads only its header. Each tensor loaded from it is a
// new array.
func Open(path string) (*File, error) { return open("safetensors.Open", path, openFile) }

// Map is [Open] with the file mapped into memory. Tensors are then read-only, and
// loading one reads nothing: pages arrive as they are touched. One that is not
// aligned to its element size needs a copy, and bools one pass.
//
// After [File.Close] the tensors and all slices of them stay safe to read, but
// their contents are unspecified. If another process truncates the file while it
// is mapped, reading the lost part is fatal.
func Map(path string) (*File, error) { return open("safetensors.Map", path, fileio.Map) }

func openFile(path string) (*fileio.Input, io.Closer, error) {
	f, _, err := fileio.OpenRegular(path)
	if err != nil {
		return nil, nil, err
	}
	return fileio.FromFile(f), f, nil
}

func open(op, path string, start func(string) (*fileio.Input, io.Closer, error)) (*File, error) {
	in, closer, err := start(path)
	if err != nil {
		return nil, fileio.In(op, path, err)
	}
	h, err := readHeader(in)
	if err == nil && in.Left() != h.dataSize {
		err = fileio.Malformed("the tensors take %d bytes but the file has %d after its header", h.dataSize, in.Left())
	}
	if err != nil {
		return nil, errors.Join(fileio.In(op, path, err), closer.Close())
	}
	return &File{path: path, header: h, data: in, closer: closer}, nil
}

// Names returns the names of the tensors, sorted.
func (f *File) Names() []string { return slices.Sorted(maps.Keys(f.header.tensors)) }

// Metadata returns a copy of the file's map of strings, or nil if it has none.
func (f *File) Metadata() map[string]string { return maps.Clone(f.header.metadata) }

// Describe returns the shape and type of a tensor without loading it. The type is
// [dtype.Other] if it is not supported, and ok is false if there is no such tensor.
func (f *File) Describe(name string) (shape view.Shape, t dtype.DType, ok bool) {
	e, ok := f.header.tensors[name]
	if !ok {
		return nil, dtype.Other, false
	}
	return slices.Clone(e.Shape), e.elementType(), true
}

// Load returns one tensor. It fails with [fs.ErrNotExist] if there is no such tensor.
func (f *File) Load(name string) (nd.AnyArray, error) {
	a, err := loaded.Any(f.read(name, nil))
	return a, fileio.In("safetensors.File.Load", f.path, inTensor(name, err))
}

// Tensor is [File.Load] for a known type. It fails with [nd.ErrDType] if the
// tensor has another.
func Tensor[T dtype.Element](f *File, name string) (nd.Array[T], error) {
	a, err := loaded.As[T](f.read(name, fileio.CheckType[T]))
	return a, fileio.In("safetensors.Tensor", f.path, inTensor(name, err))
}

// Close releases the file, unless it is mapped on Windows.
func (f *File) Close() error {
	f.closed.Store(true)
	return f.closer.Close()
}

func (f *File) read(name string, accept func(dtype.DType) error) (*fileio.Elements, error) {
	e, ok := f.header.tensors[name]
	switch {
	case f.closed.Load():
		return nil, fs.ErrClosed
	case !ok:
		return nil, fs.ErrNotExist
	}
	return e.read(f.input(e), accept)
}

func (f *File) input(e *entry) *fileio.Input { return f.data.After(e.Offsets[0]) }
