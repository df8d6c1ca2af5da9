package fileio

import (
	"io"
	"math"
	"sync"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// Map returns the input of the file at path, mapped into memory.
//
// Users may keep slices of a mapping for ever, and write to them. So it is
// private and writable, and is never unmapped: the closer only detaches the file
// from the addresses, where the system allows that.
func Map(path string) (*Input, io.Closer, error) {
	f, size, err := OpenRegular(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	switch {
	case size == 0:
		return nil, nil, Malformed("the file is empty")
	case size > math.MaxInt:
		return nil, nil, errs.New(errs.TooLarge, "%d bytes do not fit in the address space", size)
	}
	b, err := mapFile(f, int(size))
	if err != nil {
		return nil, nil, err
	}
	return &Input{mapped: b, left: size}, closer(sync.OnceValue(func() error { return detachFile(b) })), nil
}

type closer func() error

func (c closer) Close() error { return c() }
