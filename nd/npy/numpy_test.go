package npy_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/npy"
)

// samples adds text to the samples of the types that the format names.
func samples() map[string]nd.AnyArray {
	all := filetest.Samples()
	delete(all, "bfloat16")
	all["text"] = nd.Must(nd.FromSlice([]string{"", "a\x00b", "Āé😀", "cat", "x", "y"}, 2, 3))
	all["bytes"] = nd.Must(nd.FromSlice([]string{"\xff\xfe", "abc"}, 2))
	all["scalar"] = nd.Scalar(2.5)
	all["empty"] = nd.Zeros[int32](3, 0, 2)
	return all
}

const samplesInPython = filetest.SamplesInPython + `
samples = {name: sample(name) for name in
    'bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64 complex128'.split()}
samples.update(text=np.array([['', 'a\0b', 'Āé😀'], ['cat', 'x', 'y']]), bytes=np.array([b'\xff\xfe', b'abc']),
    scalar=np.array(2.5), empty=np.zeros((3, 0, 2), 'i4'))
`

func TestLoadsWhatNumPyWrites(t *testing.T) {
	dir := t.TempDir()
	filetest.Python(t, dir, samplesInPython+`
for name, a in samples.items():
    for version in 1, 2, 3:
        for ending, endian in ('little', '<'), ('big', '>'):
            for order in 'CF':
                with open(f'{name}-{version}{ending}{order}.npy', 'wb') as f:
                    np.lib.format.write_array(f, a.astype(a.dtype.newbyteorder(endian), order=order), (version, 0))
np.savez('stored.npz', **samples)
np.savez_compressed('compressed.npz', **samples)
`)
	for name, want := range samples() {
		paths := nd.Must(filepath.Glob(filepath.Join(dir, name+"-*.npy")))
		if len(paths) != 12 {
			t.Fatalf("%s has %d files", name, len(paths))
		}
		for _, path := range paths {
			got := nd.Must(npy.LoadAny(path))
			filetest.Same(t, path, got, want)
			if !got.Layout().IsContiguous() {
				t.Errorf("%s is not row-major", path)
			}
		}
	}
	for _, file := range []string{"stored.npz", "compressed.npz"} {
		got := nd.Must(npy.LoadArchive(filepath.Join(dir, file)))
		for name, want := range samples() {
			filetest.Same(t, file+" "+name, got[name], want)
		}
	}
}

func TestWritesTheBytesThatNumPyDoes(t *testing.T) {
	dir, arrays := t.TempDir(), samples()
	a, _ := arrays["float32"].(nd.Array[float32])
	text, _ := arrays["text"].(nd.Array[string])
	maps.Copy(arrays, map[string]nd.AnyArray{
		"transposed": a.T(), "stepped": a.View("::-1, 1, ::2"), "broadcast": a.View("0, 0").BroadcastTo(3, 4), "textT": text.T(),
	})
	for name, a := range arrays {
		filetest.Check(t, npy.Save(filepath.Join(dir, name+".npy"), a))
	}
	filetest.Check(t, npy.SaveArchive(filepath.Join(dir, "stored.npz"), arrays))
	filetest.Check(t, npy.SaveCompressedArchive(filepath.Join(dir, "compressed.npz"), arrays))
	filetest.Python(t, dir, samplesInPython+`
import io
a = samples['float32']
samples.update(transposed=a.T, stepped=a[::-1, 1, ::2], broadcast=np.broadcast_to(a[0, 0], (3, 4)), textT=samples['text'].T)
for name, want in samples.items():
    theirs = io.BytesIO()
    np.save(theirs, want)
    assert open(name + '.npy', 'rb').read() == theirs.getvalue(), name
    for archive in 'stored.npz', 'compressed.npz':
        np.testing.assert_array_equal(np.load(archive)[name], want, name, strict=True)
`)
}

func TestUnsupportedTypesAreRefusedByNameAndBlockNothing(t *testing.T) {
	dir := t.TempDir()
	filetest.Python(t, dir, `
import ml_dtypes
np.savez('mixed.npz', good=np.arange(3, dtype='i8'), pickle=np.array([{}, 1]), structured=np.zeros(2, [('é😀', 'f4'), ('b', 'O')]),
    datetime64=np.zeros(2, 'M8[s]'), timedelta64=np.zeros(2, 'm8[s]'), bfloat16=np.zeros(2, ml_dtypes.bfloat16))
`)
	path := filepath.Join(dir, "mixed.npz")
	archive := nd.Must(npy.OpenArchive(path))
	defer archive.Close()
	arrays, errAll := npy.LoadArchive(path)
	for _, name := range []string{"pickle", "structured", "datetime64", "timedelta64", "bfloat16"} {
		_, err := archive.Load(name)
		filetest.Refused(t, errAll, nd.ErrDType, `"`+name+`"`)
		if filetest.Refused(t, err, nd.ErrDType, name); strings.Count(err.Error(), name) < 2 {
			t.Errorf("%q names the member but not its type", err)
		}
	}
	filetest.Same(t, "lazy", nd.Must(npy.Member[int64](archive, "good")), nd.Of[int64](0, 1, 2))
	filetest.Same(t, "eager", arrays["good"], nd.Of[int64](0, 1, 2))
}

// TestPublicFiles loads the test files of two other libraries, and has NumPy
// compare what we saved of each with what it loads itself.
func TestPublicFiles(t *testing.T) {
	paths := nd.Must(filepath.Glob(nd.Must(filepath.Abs("../../../shared/data/npy-public/*/*.np[yz]"))))
	if len(paths) == 0 {
		t.Skip("the folder shared/data/npy-public is not beside the checkout")
	}
	dir := t.TempDir()
	var list bytes.Buffer
	for _, path := range paths {
		if strings.Contains(filepath.Base(path), "ragged") {
			_, err := npy.LoadAny(path)
			filetest.Refused(t, err, nd.ErrDType, "pickle")
			continue
		}
		var arrays map[string]nd.AnyArray
		if strings.HasSuffix(path, ".npz") {
			arrays = nd.Must(npy.LoadArchive(path))
		} else {
			arrays = map[string]nd.AnyArray{"": nd.Must(npy.LoadAny(path))}
		}
		filetest.Check(t, npy.SaveArchive(filepath.Join(dir, filepath.Base(path)+".npz"), arrays))
		list.WriteString(path + "\n")
	}
	filetest.Check(t, os.WriteFile(filepath.Join(dir, "list"), list.Bytes(), 0o600))
	filetest.Python(t, dir, `
import os
for path in open('list').read().splitlines():
    theirs, ours = np.load(path), np.load(os.path.basename(path) + '.npz')
    theirs = dict(theirs) if path.endswith('.npz') else {'': theirs}
    assert set(theirs) == set(ours), path
    for name, want in theirs.items():
        got = ours[name]
        assert got.shape == want.shape and got.dtype.kind == want.dtype.kind, path
        assert got.dtype.kind == 'U' or got.itemsize == want.itemsize, path
        np.testing.assert_array_equal(got, want, path)
`)
}
