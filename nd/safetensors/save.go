package safetensors

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json/v2"
	"io"
	"io/fs"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
)

// Save writes any views, and metadata unless it is empty, to a file that it
// replaces atomically: a save that fails or is killed leaves the old file whole.
// It fails with [nd.ErrDType] for a type that the format lacks, and with
// [fs.ErrInvalid] for text that is not UTF-8 or a tensor named "__metadata__".
func Save(path string, tensors map[string]nd.AnyArray, metadata map[string]string) error {
	write := func(w io.Writer) error { return Write(w, tensors, metadata) }
	return fileio.In("safetensors.Save", path, fileio.Save(path, write))
}

// Write is [Save] to a stream.
func Write(w io.Writer, tensors map[string]nd.AnyArray, metadata map[string]string) error {
	return errs.In("safetensors.Write", write(w, tensors, metadata))
}

func write(w io.Writer, tensors map[string]nd.AnyArray, metadata map[string]string) error {
	order := slices.Sorted(maps.Keys(tensors))
	for _, name := range order {
		if err := checkTensor(name, tensors[name]); err != nil {
			return inTensor(name, err)
		}
	}
	// With the widest elements first, every tensor is aligned for mapping.
	slices.SortStableFunc(order, func(a, b string) int {
		return cmp.Compare(tensors[b].DType().Size(), tensors[a].DType().Size())
	})
	header, err := formatHeader(order, tensors, metadata)
	if err != nil {
		return err
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	for _, name := range order {
		if err := tensors[name].WriteRaw(w); err != nil {
			return err
		}
	}
	return nil
}

func checkTensor(name string, a nd.AnyArray) error {
	switch {
	case name == metadataKey || !utf8.ValidString(name):
		return errs.New(fs.ErrInvalid, "a name must be UTF-8 and not %q", metadataKey)
	case a == nil:
		return errs.New(errs.DType, "the array is nil")
	case a.DType() == dtype.TypeComplex128:
		return errs.New(errs.DType, "the format has no name for complex128; save nd.Cast[complex64](a), or use package npy")
	case a.DType() == dtype.Other:
		return errs.New(errs.DType, "the format holds only numbers and bools, not %T; put text in the metadata", a)
	}
	return nil
}

func formatHeader(order []string, tensors map[string]nd.AnyArray, metadata map[string]string) ([]byte, error) {
	fields := make(map[string]any, len(order)+1)
	for key, value := range metadata {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return nil, errs.New(fs.ErrInvalid, "the metadata at %.200q is not UTF-8", key)
		}
		fields[metadataKey] = metadata
	}
	var start int64
	for _, name := range order {
		a := tensors[name]
		n, size := int64(a.Size()), int64(a.DType().Size())
		if n > (math.MaxInt64-start)/size {
			return nil, inTensor(name, errs.New(errs.TooLarge, "the bytes in shape %v overflow the file's size", a.Shape()))
		}
		fields[name] = entry{Type: typeNames[a.DType()], Shape: a.Shape(), Offsets: []int64{start, start + n*size}}
		start += n * size
	}
	text, err := json.Marshal(fields, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&(lengthBytes-1))...)
	if len(text) > maxHeader {
		return nil, errs.New(errs.TooLarge, "a header of %d bytes is past the format's limit of %d", len(text), maxHeader)
	}
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text...), nil
}
