package npy

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/loaded"
	codec "github.com/ndarray/ndarray/nd/internal/npy"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

const suffix = ".npy"

// An Archive is an open .npz file whose members are read on demand. It is safe
// for concurrent use.
type Archive struct {
	path    string
	members map[string]*zip.File
	file    *os.File // nil if the reader is the caller's
}

// LoadArchive returns every array in a .npz file, by its name without ".npy". If
// some have unsupported types it returns the others, together with an
// [nd.ErrDType] that names them.
func LoadArchive(path string) (map[string]nd.AnyArray, error) {
	archive, err := openArchive(path)
	if err != nil {
		return nil, fileio.In("npy.LoadArchive", path, err)
	}
	defer archive.Close()
	return archive.loadAll("npy.LoadArchive")
}

// ReadArchive is [LoadArchive] for the size bytes of r.
func ReadArchive(r io.ReaderAt, size int64) (map[string]nd.AnyArray, error) {
	archive, err := newArchive(r, size)
	if err != nil {
		return nil, fileio.In("npy.ReadArchive", "", err)
	}
	return archive.loadAll("npy.ReadArchive")
}

// OpenArchive opens a .npz file and reads only its list of members.
func OpenArchive(path string) (*Archive, error) {
	archive, err := openArchive(path)
	return archive, fileio.In("npy.OpenArchive", path, err)
}

// NewArchive is [OpenArchive] for the size bytes of r.
func NewArchive(r io.ReaderAt, size int64) (*Archive, error) {
	archive, err := newArchive(r, size)
	return archive, fileio.In("npy.NewArchive", "", err)
}

func openArchive(path string) (*Archive, error) {
	f, size, err := fileio.OpenRegular(path)
	if err != nil {
		return nil, err
	}
	archive, err := newArchive(f, size)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	archive.path, archive.file = path, f
	return archive, nil
}

func newArchive(r io.ReaderAt, size int64) (*Archive, error) {
	zipped, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are only ever keys here
		return nil, zipError("not a .npz archive, or a truncated one", err)
	}
	archive, left := &Archive{members: map[string]*zip.File{}}, uint64(size)
	for _, member := range zipped.File {
		// This also stops members from sharing their bytes, as those of a zip bomb do.
		if member.CompressedSize64 > left {
			return nil, fileio.Malformed("the members claim more bytes than the archive's %d", size)
		}
		left -= member.CompressedSize64
		if !strings.HasSuffix(member.Name, "/") {
			archive.members[strings.TrimSuffix(member.Name, suffix)] = member
		}
	}
	return archive, nil
}

// zipError blames the archive for err, unless the system failed to read it.
func zipError(problem string, err error) error {
	if _, failed := errors.AsType[*fs.PathError](err); failed || err == nil || errors.Is(err, ErrFormat) {
		return err
	}
	return fmt.Errorf("%w: %s: %w", ErrFormat, problem, err)
}

// Names returns the names of the members, sorted and without ".npy".
func (z *Archive) Names() []string { return slices.Sorted(maps.Keys(z.members)) }

// Load reads one member. As in NumPy, one that is not a .npy file gives its
// bytes, as uint8. It fails with [fs.ErrNotExist] if there is no such member.
func (z *Archive) Load(name string) (nd.AnyArray, error) {
	a, err := loaded.Any(z.read(name, nil))
	return a, fileio.In("npy.Archive.Load", z.path, err)
}

// Member is [Archive.Load] for a known type. It fails with [nd.ErrDType] if the
// member holds another.
func Member[T dtype.Element | ~string](z *Archive, name string) (nd.Array[T], error) {
	a, err := loaded.As[T](z.read(name, fileio.CheckType[T]))
	return a, fileio.In("npy.Member", z.path, err)
}

// Close closes the file that [OpenArchive] opened. Arrays already loaded stay valid.
func (z *Archive) Close() error {
	if z.file == nil {
		return nil
	}
	return z.file.Close()
}

func (z *Archive) loadAll(op string) (map[string]nd.AnyArray, error) {
	total := 0.0
	for _, member := range z.members {
		total += float64(member.UncompressedSize64)
	}
	if err := loaded.CheckTotal(total); err != nil {
		return nil, fileio.In(op, z.path, err)
	}
	arrays, err := loaded.All(z.Names(), func(name string) (nd.AnyArray, error) { return loaded.Any(z.read(name, nil)) })
	return arrays, fileio.In(op, z.path, err)
}

func (z *Archive) read(name string, accept func(dtype.DType) error) (*fileio.Elements, error) {
	member, ok := z.members[name]
	if !ok {
		return nil, fmt.Errorf("member %q: %w", name, fs.ErrNotExist)
	}
	e, err := readMember(member, accept)
	if err != nil {
		return nil, fmt.Errorf("member %q: %w", name, err)
	}
	return e, nil
}

func readMember(member *zip.File, accept func(dtype.DType) error) (e *fileio.Elements, err error) {
	contents, err := member.Open()
	if err != nil {
		return nil, zipError("cannot open it", err)
	}
	defer contents.Close()
	r := bufio.NewReader(memberReader{contents})
	in := fileio.FromStream(r, fileio.Unknown) // how far it inflates is only a claim
	if member.Method == zip.Store {
		in = fileio.FromStream(r, int64(member.CompressedSize64))
	}
	if magic, _ := r.Peek(len(codec.Magic)); string(magic) == codec.Magic || strings.HasSuffix(member.Name, suffix) {
		e, err = codec.Read(in, accept)
	} else {
		e, err = readBytes(in, member.UncompressedSize64, accept)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, r) // the checksum is verified at the end
	}
	return e, err
}

func readBytes(in *fileio.Input, n uint64, accept func(dtype.DType) error) (*fileio.Elements, error) {
	if accept != nil {
		if err := accept(dtype.TypeUint8); err != nil {
			return nil, err
		}
	}
	var l strided.Layout
	l.SetDense([]int{int(min(n, math.MaxInt))})
	return in.TakeNumbers(dtype.TypeUint8, &l, false)
}

// A memberReader marks the errors of a damaged member as ErrFormat.
type memberReader struct{ io.Reader }

func (m memberReader) Read(b []byte) (int, error) {
	n, err := m.Reader.Read(b)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, zipError("damaged", err)
}
