package fileio

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapFile(f *os.File, size int) ([]byte, error) {
	mapping, err := windows.CreateFileMapping(windows.Handle(f.Fd()), nil, windows.PAGE_WRITECOPY, 0, 0, nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateFileMapping", err)
	}
	defer windows.CloseHandle(mapping) //nolint:errcheck // the view holds its own reference
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_COPY, 0, 0, uintptr(size))
	if err != nil {
		return nil, os.NewSyscallError("MapViewOfFile", err)
	}
	// The address is outside Go's heap, so it stays valid as an integer.
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

// detachFile does nothing: Windows cannot replace a view without a moment in
// which reading it faults.
func detachFile([]byte) error { return nil }
