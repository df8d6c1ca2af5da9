//go:build unix

package fenced

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ndarray/ndarray/nd/internal/strided"
)

// New returns a region of at least that many bytes, which lasts as long as the test.
func New(t testing.TB, bytes int) Region {
	page := os.Getpagesize()
	bytes = strided.RoundUp(bytes, page)
	all, err := unix.Mmap(-1, 0, bytes+2*page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		err = errors.Join(unix.Mprotect(all[:page], unix.PROT_NONE), unix.Mprotect(all[page+bytes:], unix.PROT_NONE))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(all) })
	return all[page:][:bytes]
}
