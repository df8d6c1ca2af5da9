package nd

import (
	"bytes"
	"io"

	"golang.org/x/sys/cpu"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/npy"
	"github.com/ndarray/ndarray/nd/view"
)

// writeScratch is the most bytes of a view that are gathered at a time.
const writeScratch = 1 << 20

// WriteRaw writes the elements alone, little-endian and in row-major order, like
// NumPy's tofile. It fails with [ErrDType] unless T is a [dtype.Element].
func (a Array[T]) WriteRaw(w io.Writer) error {
	const op = "nd.Array.WriteRaw"
	if a.DType() == dtype.Other {
		return errs.In(op, errs.New(errs.DType, "elements of type %s have no raw form", typeName[T]()))
	}
	return errs.In(op, a.writeRaw(w))
}

func (a Array[T]) writeRaw(w io.Writer) error {
	if data, ok := a.Data(); ok && !cpu.IsBigEndian || a.Size() == 0 {
		_, err := w.Write(mem.Bytes(data))
		return err
	}
	return a.writeBlocks(w, mem.Raw[T](min(a.Size(), writeScratch/mem.SizeOf[T]())))
}

// writeBlocks cuts a along its first axes until the pieces fit in scratch.
func (a Array[T]) writeBlocks(w io.Writer, scratch []T) error {
	if a.Size() <= len(scratch) {
		block := Array[T]{data: scratch[:a.Size()]}
		block.layout.SetDense(a.layout.Dims())
		copyInto(&block, &a)
		if cpu.IsBigEndian {
			fileio.SwapBytes(mem.Bytes(block.data), a.DType())
		}
		_, err := w.Write(mem.Bytes(block.data))
		return err
	}
	length := a.Dim(0)
	rows := len(scratch) / (a.Size() / length)
	for start := 0; start < length; start += max(rows, 1) {
		spec := view.Range(start, start+rows)
		if rows == 0 {
			spec = view.Index(start)
		}
		if err := a.Slice(spec).writeBlocks(w, scratch); err != nil {
			return err
		}
	}
	return nil
}

// WriteTo implements [io.WriterTo]: it writes a as a .npy file, streaming any
// view through a small buffer. It fails with [ErrDType], before writing anything,
// unless T is a string type or a [dtype.Element] other than BFloat16.
func (a Array[T]) WriteTo(w io.Writer) (int64, error) {
	counter := countingWriter{w: w}
	err := a.writeNPY(&counter, nil)
	return counter.n, errs.In("nd.Array.WriteTo", err)
}

// writeNPY first passes the bytes in a stored element to reserve, unless that is nil.
func (a Array[T]) writeNPY(w io.Writer, reserve func(size int) error) (err error) {
	header := npy.Header{Shape: a.Shape(), Fortran: !a.IsContiguous() && a.T().IsContiguous()}
	if header.Fortran {
		a = a.T()
	}
	write := a.writeRaw
	switch {
	case mem.IsString[T]():
		text := Array[string]{data: mem.Strings[string](a.data), layout: a.layout}.Values()
		header.Type, err = npy.TextType(text)
		write = func(w io.Writer) error { return header.WriteText(w, text) }
	case a.DType() == dtype.Other:
		err = errs.New(errs.DType, "the .npy format cannot hold %s; use Map to make numbers or strings of it", typeName[T]())
	default:
		header.Type, err = npy.NumberType(a.DType())
	}
	if err == nil && reserve != nil {
		err = reserve(header.Size())
	}
	if err != nil {
		return err
	}
	if _, err := w.Write(header.Bytes()); err != nil {
		return err
	}
	return write(w)
}

type countingWriter struct {
	w io.Writer
	n int64
}

func (c *countingWriter) Write(b []byte) (int, error) {
	n, err := c.w.Write(b)
	c.n += int64(n)
	return n, err
}

// MarshalBinary returns the bytes that [Array.WriteTo] writes. With it, package
// encoding/gob can send arrays.
func (a Array[T]) MarshalBinary() ([]byte, error) {
	const op = "nd.Array.MarshalBinary"
	if err := mem.CheckFits(a.layout.Dims(), mem.SizeOf[T]()); err != nil {
		return nil, errs.In(op, err)
	}
	var b bytes.Buffer
	reserve := func(size int) error {
		const usualHeader = 128
		err := mem.CheckFits(a.layout.Dims(), size)
		if err == nil {
			b.Grow(usualHeader + a.Size()*size)
		}
		return err
	}
	if err := a.writeNPY(&b, reserve); err != nil {
		return nil, errs.In(op, err)
	}
	return b.Bytes(), nil
}

// UnmarshalBinary makes a a new array, read from the bytes of a .npy file. It
// fails with [ErrDType] if that holds another type than T.
func (a *Array[T]) UnmarshalBinary(data []byte) error {
	const op = "nd.Array.UnmarshalBinary"
	e, err := npy.Read(fileio.FromReader(bytes.NewReader(data)), fileio.CheckType[T])
	if err == nil {
		err = Try(func() { *a = Array[T]{data: fileio.Values[T](e), layout: e.Layout}.Contiguous() })
	}
	return errs.In(op, err)
}
