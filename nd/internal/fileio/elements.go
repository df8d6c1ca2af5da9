package fileio

import (
	"bytes"
	"math/bits"

	"golang.org/x/sys/cpu"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Elements is an array as a file holds it, made ready for this machine.
type Elements struct {
	DType   dtype.DType // Other for text
	Layout  strided.Layout
	Bytes   []byte   // unless it is text
	Strings []string // if it is text
	Mapped  bool
}

// CheckType returns an error unless T is the type that t names in a file.
func CheckType[T any](t dtype.DType) error {
	have, want := t.String(), dtype.Of[T]().String()
	if mem.IsString[T]() {
		want = "string"
	}
	if t == dtype.Other {
		have = "string"
	}
	if have != want {
		return errs.New(errs.DType, "the elements are %s, not %s; load them as they are, then use nd.Cast or nd.Convert", have, want)
	}
	return nil
}

// Values returns the storage of e, whose type must pass CheckType.
func Values[T any](e *Elements) []T {
	if e.DType == dtype.Other {
		return mem.Strings[T](e.Strings)
	}
	return mem.FromBytes[T](e.Bytes)
}

// TakeNumbers reads the elements of the dense layout l.
func (in *Input) TakeNumbers(t dtype.DType, l *strided.Layout, bigEndian bool) (*Elements, error) {
	b, err := in.TakeData(l, t.Size())
	if err != nil {
		return nil, err
	}
	word := wordSize(t)
	swap := bigEndian != cpu.IsBigEndian && word > 1
	if !in.IsMapped() || swap || mem.Address(b)%uintptr(word) != 0 {
		if err := mem.Check(l.Size(), t.Size()); err != nil {
			return nil, err
		}
		if in.IsMapped() {
			mapped := b
			b = alignedBytes(len(b))
			copy(b, mapped)
		}
	}
	if swap {
		SwapBytes(b, t)
	}
	if t == dtype.TypeBool {
		normaliseBools(b)
	}
	return &Elements{DType: t, Layout: *l, Bytes: b, Mapped: in.IsMapped()}, nil
}

// TakeData returns the bytes of the elements of l, each of the given size.
func (in *Input) TakeData(l *strided.Layout, size int) ([]byte, error) {
	n, ok := strided.Mul(l.Size(), size)
	if !ok {
		return nil, errs.New(errs.TooLarge, "the bytes in shape %s overflow int", strided.Tuple(l.Dims()))
	}
	return in.Take("data", int64(n))
}

// wordSize returns the bytes in each number of an element: a complex one has two.
func wordSize(t dtype.DType) int {
	if t.IsComplex() {
		return t.Size() / 2
	}
	return t.Size()
}

// SwapBytes changes the byte order of the aligned elements in b.
func SwapBytes(b []byte, t dtype.DType) {
	switch wordSize(t) {
	case 2:
		words := mem.FromBytes[uint16](b)
		for i, w := range words {
			words[i] = bits.ReverseBytes16(w)
		}
	case 4:
		words := mem.FromBytes[uint32](b)
		for i, w := range words {
			words[i] = bits.ReverseBytes32(w)
		}
	case 8:
		words := mem.FromBytes[uint64](b)
		for i, w := range words {
			words[i] = bits.ReverseBytes64(w)
		}
	}
}

// normaliseBools turns every byte but 0 into 1, the only true that Go knows. It
// writes only to blocks that need it, so a mapping stays uncopied.
func normaliseBools(b []byte) {
	const blockSize = 16 << 10
	for ; len(b) > 0; b = b[min(blockSize, len(b)):] {
		block := b[:min(blockSize, len(b))]
		if bytes.Count(block, []byte{0})+bytes.Count(block, []byte{1}) == len(block) {
			continue
		}
		for i, v := range block {
			block[i] = min(v, 1)
		}
	}
}
