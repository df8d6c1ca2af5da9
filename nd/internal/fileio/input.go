// Package fileio holds what the file formats share: reading without trusting a
// claimed size, byte order, memory maps and atomic saves.
package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// ErrFormat is the kind of every error that a malformed file causes.
var ErrFormat = errors.New("malformed file")

var errTruncated = fmt.Errorf("%w: %w", ErrFormat, io.ErrUnexpectedEOF)

// Malformed returns an error of the kind ErrFormat.
func Malformed(format string, args ...any) error { return errs.New(ErrFormat, format, args...) }

// Truncated returns the error for an input that ends within the part called what.
func Truncated(what string, want, have int64) error {
	return errs.New(errTruncated, "truncated: the %s needs %d bytes but only %d are left", what, want, have)
}

// In returns err as a failure of op on the file called name, which may be empty.
func In(op, name string, err error) error {
	if name != "" && err != nil {
		op = fmt.Sprintf("%s %q", op, name)
	}
	return errs.In(op, err)
}

// Unknown is the size of a stream that does not say how long it is.
const Unknown = -1

// An Input hands out the bytes of a stream, a file or a mapping in order. It
// never reads ahead.
type Input struct {
	stream io.Reader
	file   io.ReaderAt
	mapped []byte
	at     int64 // the bytes before the next
	left   int64 // or Unknown
	empty  bool  // it ended before its first byte
}

// FromStream returns the input of r, which is known to hold size bytes or Unknown.
func FromStream(r io.Reader, size int64) *Input { return &Input{stream: r, left: size} }

// FromReader returns the input of r, whose size it finds out where it can.
func FromReader(r io.Reader) *Input {
	switch r := r.(type) {
	case *bytes.Reader:
		return FromStream(r, int64(r.Len()))
	case *bytes.Buffer:
		return FromStream(r, int64(r.Len()))
	case *os.File:
		size := regularSize(r)
		if at, err := r.Seek(0, io.SeekCurrent); err == nil && at <= size {
			return FromStream(r, size-at)
		}
	}
	return FromStream(r, Unknown)
}

// FromFile returns the input of a file that was just opened.
func FromFile(f *os.File) *Input {
	if size := regularSize(f); size != Unknown {
		return &Input{file: f, left: size}
	}
	return FromStream(f, Unknown)
}

// OpenRegular opens a file that can be read in any order, and returns its size.
func OpenRegular(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	size := regularSize(f)
	if size == Unknown {
		return nil, 0, errors.Join(errors.New("not a regular file"), f.Close())
	}
	return f, size, nil
}

func regularSize(f *os.File) int64 {
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return Unknown
}

// Left returns the number of bytes left, or Unknown.
func (in *Input) Left() int64 { return in.left }

// IsMapped reports whether Take shares memory with a mapping.
func (in *Input) IsMapped() bool { return in.mapped != nil }

// After returns an independent input that starts n bytes further on. in must not
// be a stream, and must have that many left.
func (in *Input) After(n int64) *Input {
	rest := *in
	rest.advance(n)
	return &rest
}

func (in *Input) advance(n int64) {
	if in.at += n; in.left != Unknown {
		in.left -= n
	}
}

// Take returns the next n bytes, the part of the file called what. Unless they
// are mapped, they are new and aligned for any element.
func (in *Input) Take(what string, n int64) (b []byte, err error) {
	if in.left != Unknown && n > in.left {
		return nil, in.truncated(what, n, in.left)
	}
	if in.IsMapped() {
		b = in.mapped[in.at:][:n:n]
	} else if b, err = in.read(what, n); err != nil {
		return nil, err
	}
	in.advance(n)
	return b, nil
}

// Skip is Take for bytes that nobody wants.
func (in *Input) Skip(what string, n int64) error {
	if in.left != Unknown && n > in.left {
		return in.truncated(what, n, in.left)
	}
	if in.stream != nil {
		if got, err := io.CopyN(io.Discard, in.stream, n); errors.Is(err, io.EOF) {
			return in.truncated(what, n, got)
		} else if err != nil {
			return err
		}
	}
	in.advance(n)
	return nil
}

func (in *Input) truncated(what string, want, have int64) error {
	in.empty = in.at == 0 && have == 0
	return Truncated(what, want, have)
}

// WasEmpty reports whether Take failed because there was not a single byte.
func (in *Input) WasEmpty() bool { return in.empty }

// neverRefused is how many bytes are read whatever the limit on arrays, so that
// a low one does not refuse headers.
const neverRefused = 64 << 10

func (in *Input) read(what string, size int64) ([]byte, error) {
	if size > neverRefused && size > int64(mem.Limit()) {
		return nil, errs.New(errs.TooLarge,
			"the %s takes %d bytes, past the limit of %d; see nd.SetMaxAlloc", what, size, mem.Limit())
	}
	var b []byte
	for n := int(size); len(b) < n; {
		have := len(b)
		grown := alignedBytes(in.nextSize(have, n))
		copy(grown, b)
		b = grown
		got, err := in.fill(b[have:])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, in.truncated(what, size, int64(have+got))
		} else if err != nil {
			return nil, err
		}
	}
	return b, nil
}

// nextSize returns how much to allocate toward n bytes when have have arrived. A
// stream of unknown size earns its memory, in steps that land exactly on n.
func (in *Input) nextSize(have, n int) int {
	const first, growth = 1 << 20, 8
	for in.left == Unknown && n > first && n/growth > have {
		n /= growth
	}
	return n
}

func alignedBytes(n int) []byte { return mem.Bytes(mem.Raw[uint64]((n + 7) / 8))[:n:n] }

func (in *Input) fill(b []byte) (int, error) {
	if in.stream != nil {
		return io.ReadFull(in.stream, b)
	}
	// Page faults and copying bound a cached file, and both spread over cores.
	const leastPart, mostParts = 1 << 20, 8
	parts := min(len(b)/leastPart, mostParts, runtime.GOMAXPROCS(0))
	if parts < 2 {
		return in.file.ReadAt(b, in.at)
	}
	counts, failures := make([]int, parts), make([]error, parts)
	size := (len(b) + parts - 1) / parts
	var group sync.WaitGroup
	for k := range parts {
		group.Go(func() {
			counts[k], failures[k] = in.file.ReadAt(b[k*size:min((k+1)*size, len(b))], in.at+int64(k*size))
		})
	}
	group.Wait()
	for k, err := range failures {
		if err != nil {
			return k*size + counts[k], err
		}
	}
	return len(b), nil
}
