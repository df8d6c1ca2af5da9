// Package npy is the codec of NumPy's .npy format, which both package nd/npy and
// Array's binary marshalling use.
//
// A file is a magic string, a version, the length of the header, the header (a
// Python dict of descr, fortran_order and shape) and then the elements.
package npy

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Magic starts every file.
const Magic = "\x93NUMPY"

const (
	maxHeader = 1 << 20 // bytes
	alignment = 64      // of the elements in a file that we write
)

// A Header describes the elements that follow it.
type Header struct {
	Type
	Fortran bool // the first axis varies fastest
	Shape   []int
}

// readHeader reads everything before the elements.
func readHeader(in *fileio.Input) (*Header, error) {
	start, err := in.Take("magic string", int64(len(Magic)+2))
	if err != nil {
		return nil, err
	}
	if err := checkMagic(string(start)); err != nil {
		return nil, err
	}
	major, minor := start[len(Magic)], start[len(Magic)+1]
	if major < 1 || major > 3 || minor != 0 {
		return nil, fileio.Malformed("format version %d.%d is not one of 1.0, 2.0 and 3.0", major, minor)
	}
	field, err := in.Take("header length", 2*int64(min(major, 2)))
	if err != nil {
		return nil, err
	}
	var wide [4]byte
	copy(wide[:], field)
	length := binary.LittleEndian.Uint32(wide[:])
	if length > maxHeader {
		return nil, fileio.Malformed("the header claims %d bytes, past the limit of %d", length, maxHeader)
	}
	text, err := in.Take("header", int64(length))
	if err != nil {
		return nil, err
	}
	return parseHeader(string(text))
}

func checkMagic(start string) error {
	switch {
	case strings.HasPrefix(start, Magic):
		return nil
	case strings.HasPrefix(start, "PK"):
		return fileio.Malformed("this is a zip archive, not a .npy file; use npy.LoadArchive")
	case strings.HasPrefix(start, "\x80"):
		return fileio.Malformed("this looks like a Python pickle, which is never loaded, and not a .npy file")
	}
	return fileio.Malformed("not a .npy file: it starts with %q", start)
}

// Bytes returns everything before the elements, in version 1.0, which has room
// for any shape.
func (h *Header) Bytes() []byte {
	order, growing := "False", 0
	if h.Fortran {
		order, growing = "True", len(h.Shape)-1
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", h.descr(), order, strided.Tuple(h.Shape))
	if len(h.Shape) > 0 {
		const lengthDigits = 21 // NumPy leaves room for tools that append to a file
		text += strings.Repeat(" ", lengthDigits-len(strconv.Itoa(h.Shape[growing])))
	}
	const before = len(Magic) + 4
	text += strings.Repeat(" ", alignment-(before+len(text)+1)%alignment) + "\n"
	b := append(make([]byte, 0, before+len(text)), Magic+"\x01\x00"...)
	return append(binary.LittleEndian.AppendUint16(b, uint16(len(text))), text...)
}

// readElements reads what follows h.
func (h *Header) readElements(in *fileio.Input) (*fileio.Elements, error) {
	var l strided.Layout
	if err := l.SetRowMajor(h.Shape); err != nil {
		return nil, err
	}
	if h.Fortran {
		var transposed strided.Layout
		shape := slices.Clone(h.Shape)
		slices.Reverse(shape)
		transposed.SetDense(shape)
		transposed.T(&l)
	}
	if h.DType == dtype.Other {
		return h.readText(in, &l)
	}
	return in.TakeNumbers(h.DType, &l, h.bigEndian)
}

// Read reads a whole array. It first passes the type to accept, unless that is nil.
func Read(in *fileio.Input, accept func(dtype.DType) error) (*fileio.Elements, error) {
	h, err := readHeader(in)
	if err == nil && accept != nil {
		err = accept(h.DType)
	}
	if err != nil {
		return nil, err
	}
	return h.readElements(in)
}
