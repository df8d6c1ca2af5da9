package npy_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"io/fs"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/npy"
)

func archives(t testing.TB, arrays map[string]nd.AnyArray) [][]byte {
	var stored, compressed bytes.Buffer
	filetest.Check(t, npy.WriteArchive(&stored, arrays))
	filetest.Check(t, npy.WriteCompressedArchive(&compressed, arrays))
	return [][]byte{stored.Bytes(), compressed.Bytes()}
}

func readArchive(data []byte) (map[string]nd.AnyArray, error) {
	return npy.ReadArchive(bytes.NewReader(data), int64(len(data)))
}

func TestArchiveRoundTrip(t *testing.T) {
	want := samples()
	want["layer/é.npy"] = nd.Ones[float32](600, 700).T()
	for _, data := range archives(t, want) {
		got := nd.Must(npy.LoadArchive(filetest.Write(t, data)))
		if len(got) != len(want) {
			t.Errorf("%d arrays, want %d", len(got), len(want))
		}
		for name := range want {
			filetest.Same(t, name, got[name], want[name])
		}
	}
}

func TestLazyArchive(t *testing.T) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, contents := range map[string][]byte{
		"a.npy": encode(t, nd.Of(true)), "broken.npy": []byte("not an array"), "notes.txt": []byte("hi"), "folder/": nil,
	} {
		nd.Must(nd.Must(w.Create(name)).Write(contents))
	}
	filetest.Check(t, w.Close())
	archive := nd.Must(npy.NewArchive(bytes.NewReader(data.Bytes()), int64(data.Len())))
	if got := archive.Names(); !slices.Equal(got, []string{"a", "broken", "notes.txt"}) {
		t.Errorf("the names are %q", got)
	}
	filetest.Same(t, "a", nd.Must(npy.Member[bool](archive, "a")), nd.Of(true))
	filetest.Same(t, "notes", nd.Must(archive.Load("notes.txt")), nd.Of[uint8]('h', 'i'))
	for name, kind := range map[string]error{"a": nd.ErrDType, "notes.txt": nd.ErrDType, "broken": npy.ErrFormat, "b": fs.ErrNotExist} {
		_, err := npy.Member[int](archive, name)
		filetest.Refused(t, err, kind, `"`+name+`"`)
	}
	filetest.Check(t, archive.Close())
}

func TestDamageNeverGivesWrongValues(t *testing.T) {
	want := nd.Of[int16](1, 2, 3)
	for _, whole := range archives(t, map[string]nd.AnyArray{"a": want}) {
		for i := range whole {
			_, err := readArchive(whole[:i])
			filetest.Refused(t, err, npy.ErrFormat, "truncated")

			damaged := slices.Clone(whole)
			damaged[i] ^= 0x10
			arrays, err := readArchive(damaged)
			if err != nil && !isRefusal(err) {
				t.Errorf("byte %d: %q matches no sentinel", i, err)
			}
			for _, got := range arrays {
				filetest.Same(t, "damaged", got, want)
			}
		}
	}
}

func TestLyingMembersAreRefusedInLittleMemory(t *testing.T) {
	contents := fileOf("|u1", "(200000000,)", "123")
	var deflated bytes.Buffer
	deflater := nd.Must(flate.NewWriter(&deflated, flate.BestSpeed))
	nd.Must(deflater.Write(contents))
	filetest.Check(t, deflater.Close())
	for _, c := range []struct {
		method  uint16
		data    []byte
		claimed int
	}{{zip.Store, contents, len(contents)}, {zip.Store, contents, 3e8}, {zip.Deflate, deflated.Bytes(), deflated.Len()}} {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		header := &zip.FileHeader{Name: "a.npy", Method: c.method, CompressedSize64: uint64(c.claimed), UncompressedSize64: 3e8}
		nd.Must(nd.Must(w.CreateRaw(header)).Write(c.data))
		filetest.Check(t, w.Close())
		used := filetest.Allocated(func() {
			_, err := readArchive(data.Bytes())
			filetest.Refused(t, err, npy.ErrFormat, "bytes")
		})
		if used > 2<<20 {
			t.Errorf("method %d took %d bytes", c.method, used)
		}
	}
}

func TestNamesCannotLeaveTheArchive(t *testing.T) {
	for _, name := range []string{"../a", "/a", `..\a`, "a\x00b", "\xff"} {
		filetest.Refused(t, npy.WriteArchive(io.Discard, map[string]nd.AnyArray{name: nd.Of(1)}), fs.ErrInvalid, "name")
	}
}

func FuzzReadArchive(f *testing.F) {
	for _, data := range archives(f, map[string]nd.AnyArray{"a": nd.Of(1.5), "b": nd.Scalar("x")}) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const inflation = 1032 / 16 // deflate's limit, less what Frugal allows anyway
		var err error
		if filetest.Frugal(t, inflation*len(data), func() { _, err = readArchive(data) }); err != nil && !isRefusal(err) {
			t.Errorf("%q matches no sentinel", err)
		}
	})
}
