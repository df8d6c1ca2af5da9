//go:build !unix && !windows

package fileio

import "os"

// mapFile reads the file, since this system cannot map one.
func mapFile(f *os.File, size int) ([]byte, error) { return FromFile(f).Take("file", int64(size)) }

func detachFile([]byte) error { return nil }
