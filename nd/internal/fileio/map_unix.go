//go:build unix

package fileio

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	protection = unix.PROT_READ | unix.PROT_WRITE
	private    = unix.MAP_PRIVATE | noReserve
)

func mapFile(f *os.File, size int) ([]byte, error) {
	start, err := unix.MmapPtr(int(f.Fd()), 0, nil, uintptr(size), protection, private)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	return unsafe.Slice((*byte)(start), size), nil
}

// detachFile lays anonymous pages over b in one step, so that no access can fault.
func detachFile(b []byte) error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&b[0]), uintptr(len(b)), protection, private|unix.MAP_ANON|unix.MAP_FIXED)
	return os.NewSyscallError("mmap", err)
}
