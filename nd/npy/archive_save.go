package npy

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
)

// SaveArchive writes arrays to a .npz file, like NumPy's savez, and replaces it
// atomically as [Save] does. A name may hold slashes. One that could leave the
// folder in which the archive is unpacked fails with [fs.ErrInvalid].
func SaveArchive(path string, arrays map[string]nd.AnyArray) error {
	return fileio.In("npy.SaveArchive", path, fileio.Save(path, func(w io.Writer) error { return WriteArchive(w, arrays) }))
}

// SaveCompressedArchive is [SaveArchive] with deflate, like NumPy's savez_compressed.
func SaveCompressedArchive(path string, arrays map[string]nd.AnyArray) error {
	write := func(w io.Writer) error { return WriteCompressedArchive(w, arrays) }
	return fileio.In("npy.SaveCompressedArchive", path, fileio.Save(path, write))
}

// WriteArchive is [SaveArchive] to a stream.
func WriteArchive(w io.Writer, arrays map[string]nd.AnyArray) error {
	return errs.In("npy.WriteArchive", writeArchive(w, arrays, zip.Store))
}

// WriteCompressedArchive is [SaveCompressedArchive] to a stream.
func WriteCompressedArchive(w io.Writer, arrays map[string]nd.AnyArray) error {
	return errs.In("npy.WriteCompressedArchive", writeArchive(w, arrays, zip.Deflate))
}

func writeArchive(w io.Writer, arrays map[string]nd.AnyArray, method uint16) error {
	zipped := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		if err := writeMember(zipped, name, arrays[name], method); err != nil {
			return fmt.Errorf("member %q: %w", name, err)
		}
	}
	return zipped.Close()
}

func writeMember(zipped *zip.Writer, name string, a nd.AnyArray, method uint16) error {
	if !fs.ValidPath(name+suffix) || strings.ContainsAny(name, "\x00\\") {
		return errs.New(fs.ErrInvalid, "a name must be a relative path in UTF-8, without \"..\", a backslash or a NUL")
	}
	// Zip's earliest date, as NumPy writes, makes equal arrays give equal files.
	date := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	w, err := zipped.CreateHeader(&zip.FileHeader{Name: name + suffix, Method: method, Modified: date})
	if err != nil {
		return err
	}
	return errs.In("", Write(w, a))
}
