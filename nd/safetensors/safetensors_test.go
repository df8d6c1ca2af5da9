package safetensors_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"golang.org/x/sys/cpu"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/safetensors"
)

type tensors = map[string]nd.AnyArray

var metadata = map[string]string{"format": "np", "\"<é>\n": "}"}

func samples() tensors {
	all := filetest.Samples()
	delete(all, "complex128")
	all["scalar"], all["empty"] = nd.Scalar[int8](3), nd.Zeros[float64](2, 0)
	all["a \"view\"/é"] = nd.Arange[int16](0, 6, 1).Reshape(2, 3).T()
	return all
}

const samplesInPython = filetest.SamplesInPython + `
import ml_dtypes, safetensors, safetensors.numpy
samples = {name: sample(name) for name in
    'bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16 float32 float64 complex64'.split()}
samples.update({'scalar': np.array(3, 'i1'), 'empty': np.zeros((2, 0)), 'a "view"/é': np.arange(6, dtype='i2').reshape(2, 3).T.copy()})
metadata = {'format': 'np', '"<é>\n': '}'}
`

func file(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

func encode(t testing.TB, all tensors) []byte {
	var b bytes.Buffer
	filetest.Check(t, safetensors.Write(&b, all, metadata))
	return b.Bytes()
}

// everyWay reads data by each route, and passes on what it gives.
func everyWay(t *testing.T, data []byte, check func(tensors, map[string]string, error)) {
	path := filetest.Write(t, data)
	check(safetensors.Load(path))
	check(safetensors.Read(bytes.NewReader(data)))
	check(safetensors.Read(iotest.HalfReader(bytes.NewReader(data))))
	openers := []func(string) (*safetensors.File, error){safetensors.Open, safetensors.Map}
	if runtime.GOOS == "windows" { // where a mapped file could not be removed again
		openers = openers[:1]
	}
	for _, open := range openers {
		f, err := open(path)
		if err != nil {
			check(nil, nil, err)
			continue
		}
		all := tensors{}
		for _, name := range f.Names() {
			if a, failure := f.Load(name); failure != nil {
				err = failure
			} else {
				all[name] = a
			}
		}
		check(all, f.Metadata(), err)
		filetest.Check(t, f.Close())
	}
}

func wantTensors(t *testing.T, got, want tensors) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("%d tensors, want %d", len(got), len(want))
	}
	for name := range want {
		filetest.Same(t, name, got[name], want[name])
	}
}

func TestRoundTrip(t *testing.T) {
	everyWay(t, encode(t, samples()), func(got tensors, gotMetadata map[string]string, err error) {
		filetest.Check(t, err)
		if wantTensors(t, got, samples()); !maps.Equal(gotMetadata, metadata) {
			t.Errorf("the metadata is %q", gotMetadata)
		}
	})
}

func TestBothWaysAgainstPython(t *testing.T) {
	dir := t.TempDir()
	filetest.Check(t, safetensors.Save(filepath.Join(dir, "ours"), samples(), metadata))
	filetest.Python(t, dir, samplesInPython+`
with safetensors.safe_open('ours', 'np') as ours:
    assert ours.metadata() == metadata and set(ours.keys()) == set(samples)
    for name, want in samples.items():
        got = ours.get_tensor(name)
        assert (got.dtype, got.shape, got.tobytes()) == (want.dtype, want.shape, want.tobytes()), name
safetensors.numpy.save_file(samples, 'theirs', metadata)
`)
	got, gotMetadata, err := safetensors.Load(filepath.Join(dir, "theirs"))
	filetest.Check(t, err)
	if wantTensors(t, got, samples()); !maps.Equal(gotMetadata, metadata) {
		t.Errorf("the metadata is %q", gotMetadata)
	}
}

// awkward has a padded header, a type that we lack, and then unaligned data.
var awkward = file(`{"b":{"dtype":"F32","shape":[1],"data_offsets":[3,7]},"__metadata__":null,
	"a":{"dtype":"F8_E4M3","shape":[3],"data_offsets":[0,3]},"e":{"dtype":"I64","shape":[0],"data_offsets":[3,3]}}     `,
	"abc\x00\x00\x80\x3f")

func TestAnUnknownTypeBlocksNothing(t *testing.T) {
	everyWay(t, awkward, func(got tensors, _ map[string]string, err error) {
		filetest.Refused(t, err, nd.ErrDType, "F8_E4M3")
		wantTensors(t, got, tensors{"b": nd.Of[float32](1), "e": nd.Zeros[int64](0)})
	})
}

func TestFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file could not be removed again")
	}
	path := filetest.Write(t, encode(t, tensors{"a": nd.Of(true), "w": nd.Ones[float64](1 << 18)}))
	var f *safetensors.File
	used := filetest.Allocated(func() {
		f = nd.Must(safetensors.Map(path))
		if w := nd.Must(safetensors.Tensor[float64](f, "w")); !w.ReadOnly() || w.At(-1) != 1 {
			t.Errorf("got %v, read-only: %t", w, w.ReadOnly())
		}
	})
	if shape, elements, ok := f.Describe("w"); used > 1<<20 && !cpu.IsBigEndian || !ok || elements != dtype.TypeFloat64 || !slices.Equal(shape, []int{1 << 18}) {
		t.Errorf("%v of shape %v took %d bytes", elements, shape, used)
	}
	_, err := safetensors.Tensor[float32](f, "w")
	filetest.Refused(t, err, nd.ErrDType, "float64, not float32")
	_, err = f.Load("x")
	filetest.Refused(t, err, fs.ErrNotExist, `"x"`)
	filetest.Check(t, f.Close())
	_, err = f.Load("w")
	filetest.Refused(t, err, fs.ErrClosed, `"w"`)
}

func tensor(name, shape, offsets string) string {
	return fmt.Sprintf(`%q:{"dtype":"U16","shape":[%s],"data_offsets":[%s]}`, name, shape, offsets)
}

var badFiles = map[string][]byte{
	"not a safetensors file": []byte("a,b,c\n1,2,3\n"),
	"header needs 90000000":  append(binary.LittleEndian.AppendUint64(nil, 9e7), '{'),
	"as a JSON object":       file(`[]`, ""),
	"UTF-8":                  file("{"+tensor("a", "0", "0,0")+",\"__metadata__\":{\"\xff\":\"\"}}", ""),
	"__metadata__":           file(`{"__metadata__":{"a":1}}`, ""),
	"duplicate":              file("{"+tensor("a", "1,1", "0,2")+","+tensor("a", "1", "0,2")+"}", "12"),
	"needs a dtype":          file(`{"a":null}`, ""),
	"in order":               file("{"+tensor("a", "1", "2,0")+"}", "12"),
	"negative":               file("{"+tensor("a", "-1", "0,2")+"}", "12"),
	"do not hold":            file("{"+tensor("a", "2", "0,2")+"}", "12"),
	"starts at byte 2":       file("{"+tensor("a", "1", "2,4")+"}", "1234"),
	"starts at byte 0":       file("{"+tensor("a", "1", "0,2")+","+tensor("b", "1", "0,2")+"}", "12"),
	"data needs 200000000":   file("{"+tensor("a", "100000000", "0,200000000")+"}", "12"),
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	for text, data := range badFiles {
		used := filetest.Allocated(func() {
			everyWay(t, data, func(_ tensors, _ map[string]string, err error) {
				filetest.Refused(t, err, safetensors.ErrFormat, text)
			})
		})
		if used > 2<<20 {
			t.Errorf("%s: took %d bytes", text, used)
		}
	}
	_, _, err := safetensors.Load(filetest.Write(t, file("{}", "extra")))
	filetest.Refused(t, err, safetensors.ErrFormat, "has 5")
}

func TestEveryTruncationIsReported(t *testing.T) {
	for n := 1; n < len(awkward); n++ {
		everyWay(t, awkward[:n], func(_ tensors, _ map[string]string, err error) {
			filetest.Refused(t, err, io.ErrUnexpectedEOF, "truncated")
		})
	}
}

func TestWhatCannotBeSavedWritesNothing(t *testing.T) {
	var out bytes.Buffer
	one := nd.Of(1)
	filetest.Refused(t, safetensors.Write(&out, tensors{"a": one, "z": nd.Of(1i)}, nil), nd.ErrDType, "complex128")
	filetest.Refused(t, safetensors.Write(&out, tensors{"a": nd.Scalar("x")}, nil), nd.ErrDType, "string")
	filetest.Refused(t, safetensors.Write(&out, tensors{"a": nil}, nil), nd.ErrDType, "nil")
	filetest.Refused(t, safetensors.Write(&out, tensors{"__metadata__": one}, nil), fs.ErrInvalid, "name")
	filetest.Refused(t, safetensors.Write(&out, nil, map[string]string{"a": "\xff"}), fs.ErrInvalid, "UTF-8")
	if math.MaxInt == math.MaxInt64 {
		filetest.Refused(t, safetensors.Write(&out, tensors{"a": one.BroadcastTo(math.MaxInt)}, nil), nd.ErrTooLarge, "overflow")
	}
	if out.Len() != 0 {
		t.Errorf("%d bytes were written", out.Len())
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encode(f, samples()))
	f.Add(awkward)
	for _, data := range badFiles {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var (
			got map[string]nd.AnyArray
			err error
		)
		filetest.Frugal(t, len(data), func() { got, _, err = safetensors.Read(bytes.NewReader(data)) })
		if err != nil && !errors.Is(err, safetensors.ErrFormat) && !errors.Is(err, nd.ErrDType) {
			t.Fatalf("%q matches no sentinel", err)
		}
		again, _, err := safetensors.Read(bytes.NewReader(encode(t, got)))
		filetest.Check(t, err)
		wantTensors(t, again, got)
	})
}

func Example() {
	var file bytes.Buffer
	weights := map[string]nd.AnyArray{"bias": nd.Of(dtype.BF16(0.5), dtype.BF16(-2))}
	if err := safetensors.Write(&file, weights, map[string]string{"epoch": "3"}); err != nil {
		log.Panic(err)
	}
	fmt.Println(safetensors.Read(&file))
	// Output: map[bias:[ 0.5 -2. ]] map[epoch:3] <nil>
}
