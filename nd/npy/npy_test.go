package npy_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/npy"
)

func file(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header+data...)
}

func fileOf(descr, shape, data string) []byte {
	return file("{'descr': '"+descr+"', 'fortran_order': False, 'shape': "+shape+"}", data)
}

func encode(t testing.TB, a nd.AnyArray) []byte {
	var b bytes.Buffer
	filetest.Check(t, npy.Write(&b, a))
	return b.Bytes()
}

// everyWay reads data by each route, and passes on what it gives.
func everyWay(t *testing.T, data []byte, check func(nd.AnyArray, error)) {
	path := filetest.Write(t, data)
	check(npy.LoadAny(path))
	check(npy.ReadAny(bytes.NewReader(data)))
	check(npy.ReadAny(iotest.DataErrReader(iotest.HalfReader(bytes.NewReader(data)))))
	if runtime.GOOS != "windows" { // where a mapped file could not be removed again
		a, closer, err := npy.MapAny(path)
		if check(a, err); err == nil {
			filetest.Check(t, closer.Close())
		}
	}
}

func TestRoundTrip(t *testing.T) {
	arrays := samples()
	arrays["large"] = nd.Arange[int32](0, 2_300_001, 1)
	arrays["transposed"] = nd.Arange(0.0, 24, 1).Reshape(2, 3, 4).T()
	arrays["broadcast"] = nd.Of[uint8](1, 2).BroadcastTo(3, 2)
	for name, want := range arrays {
		everyWay(t, encode(t, want), func(got nd.AnyArray, err error) {
			filetest.Check(t, err)
			filetest.Same(t, name, got, want)
		})
	}
}

func TestUnusualHeaders(t *testing.T) {
	for _, c := range []struct {
		data []byte
		want nd.AnyArray
	}{
		{fileOf("|u1", "(1L, 2L)", "\x01\x02"), nd.Of[uint8](1, 2).Unsqueeze(0)},
		{fileOf(">i2", "( 1 , )", "\x01\x02 and more"), nd.Of[int16](0x102)},
		{fileOf("<f", "()", "\x00\x00\x80\x3f"), nd.Scalar[float32](1)},
		{fileOf("|b1", "(3,)", "\x00\x01\xff"), nd.Of(false, true, true)},
		{fileOf("<U0", "(2,)", ""), nd.Zeros[string](2)},
		{fileOf(">U2", "()", "\x00\x00\x01\x00\x00\x00\x00\x00"), nd.Scalar("Ā")},
		{file(` {u"shape":(2,2),"fortran_order":True,"descr":u'int8'}`, "\x01\x02\x03\x04"), nd.Of[int8](1, 3, 2, 4).Reshape(2, 2)},
	} {
		everyWay(t, c.data, func(got nd.AnyArray, err error) {
			filetest.Check(t, err)
			filetest.Same(t, string(c.data), got, c.want)
		})
	}
}

var badFiles = []struct {
	data []byte
	kind error
	text string
}{
	{[]byte("a,b,c\n1,2,3\n"), npy.ErrFormat, "not a .npy file"},
	{[]byte("PK\x03\x04 and so on"), npy.ErrFormat, "LoadArchive"},
	{[]byte("\x80\x04\x95 and so on"), npy.ErrFormat, "pickle"},
	{[]byte("\x93NUMPY\x04\x00\x00\x00"), npy.ErrFormat, "version 4.0"},
	{[]byte("\x93NUMPY\x02\x00\xff\xff\xff\xff{"), npy.ErrFormat, "limit"},
	{file("{'descr': '<f4', 'shape': ()}", ""), npy.ErrFormat, "fortran_order"},
	{file("{'descr': '<f4' 'shape': ()}", ""), npy.ErrFormat, "comma"},
	{file("{'descr': __import__('os')}", ""), npy.ErrFormat, "a string"},
	{file("{'fortran_order': 1}", ""), npy.ErrFormat, "True or False"},
	{file("{'other': 1}", ""), npy.ErrFormat, "other"},
	{fileOf("<f4", "(-1,)", ""), npy.ErrFormat, "length"},
	{fileOf("<f4", "("+strings.Repeat("1,", 65)+")", "1234"), nd.ErrShape, "64"},
	{fileOf("<f4", "(99999999999999999999,)", ""), nd.ErrTooLarge, "overflows"},
	{fileOf("<f4", "(2000000000, 2000000000, 2000000000)", ""), nd.ErrTooLarge, "overflow"},
	{fileOf("<f8", "(2000000000, 2000000000)", ""), nd.ErrTooLarge, "overflow"},
	{fileOf("<f8", "(20000000,)", "12345678"), io.ErrUnexpectedEOF, "needs 160000000 bytes but only 8"},
	{fileOf("<U40000000", "(1,)", ""), npy.ErrFormat, "truncated"},
	{fileOf("|S0", "(100000000,)", ""), nd.ErrTooLarge, "width 0"},
	{fileOf("<U1", "(1,)", "\x00\xd8\x00\x00"), npy.ErrFormat, "0xd800"},
	{fileOf("|O", "(1,)", "\x80\x02"), nd.ErrDType, "pickle"},
	{fileOf("<f16", "(0,)", ""), nd.ErrDType, "long double"},
	{fileOf("", "(0,)", ""), nd.ErrDType, "not one that is supported"},
}

func TestBadFilesAreRefusedInLittleMemory(t *testing.T) {
	for _, c := range badFiles {
		used := filetest.Allocated(func() {
			everyWay(t, c.data, func(_ nd.AnyArray, err error) { filetest.Refused(t, err, c.kind, c.text) })
		})
		if used > 2<<20 {
			t.Errorf("%q took %d bytes", c.data, used)
		}
	}
}

func TestEveryTruncationIsReported(t *testing.T) {
	whole := encode(t, nd.Of(1.0, 2))
	for n := 1; n < len(whole); n++ {
		everyWay(t, whole[:n], func(_ nd.AnyArray, err error) { filetest.Refused(t, err, io.ErrUnexpectedEOF, "truncated") })
	}
	_, err := npy.LoadAny(filetest.Write(t, nil))
	filetest.Refused(t, err, npy.ErrFormat, "truncated")
}

func TestArraysFollowEachOtherInAStream(t *testing.T) {
	first, second := nd.Of[int8](1, 2, 3), nd.Of[int8](4)
	data := append(encode(t, first), encode(t, second)...)
	f := nd.Must(os.Open(filetest.Write(t, data)))
	defer f.Close()
	for _, r := range []io.Reader{f, bytes.NewBuffer(data), iotest.OneByteReader(bytes.NewReader(data))} {
		filetest.Same(t, "first", nd.Must(npy.Read[int8](r)), first)
		filetest.Same(t, "second", nd.Must(npy.Read[int8](r)), second)
		if _, err := npy.Read[int8](r); err != io.EOF { //nolint:errorlint // it must be the very value
			t.Errorf("%T ends with %v", r, err)
		}
	}
}

func TestTypes(t *testing.T) {
	type label string
	type celsius float32
	path := filepath.Join(t.TempDir(), "a.npy")
	_, err := npy.Load[int](path)
	filetest.Refused(t, err, fs.ErrNotExist, "a.npy")

	filetest.Check(t, npy.Save(path, nd.Scalar(label("cat"))))
	if got := nd.Must(npy.Load[label](path)).Item(); got != "cat" {
		t.Errorf("got %q", got)
	}
	_, err = npy.Load[uint8](path)
	filetest.Refused(t, err, nd.ErrDType, "string, not uint8")

	filetest.Check(t, npy.Save(path, nd.Scalar(celsius(2))))
	filetest.Refused(t, npy.Save(path, nd.Of(dtype.BF16(1))), nd.ErrDType, "Cast[float32]")
	filetest.Refused(t, npy.Save(path, nd.Zeros[struct{}](1)), nd.ErrDType, "struct {}")
	filetest.Refused(t, npy.Save(path, nd.Scalar("a\x00")), nd.ErrDType, "NUL")
	filetest.Refused(t, npy.Save(path, nil), nd.ErrDType, "nil")
	filetest.Same(t, "after failed saves", nd.Must(npy.Load[celsius](path)), nd.Scalar[float32](2))
	_, err = npy.Load[float64](path)
	filetest.Refused(t, err, nd.ErrDType, "float32, not float64")
}

func TestLoadingObeysSetMaxAlloc(t *testing.T) {
	small, large := filetest.Write(t, encode(t, nd.Zeros[int8](10))), filetest.Write(t, encode(t, nd.Zeros[int8](11)))
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(10))
	nd.Must(npy.LoadAny(small))
	_, err := npy.LoadAny(large)
	filetest.Refused(t, err, nd.ErrTooLarge, "SetMaxAlloc")
}

func FuzzRead(f *testing.F) {
	for _, a := range samples() {
		f.Add(encode(f, a))
	}
	for _, c := range badFiles {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var (
			a   nd.AnyArray
			err error
		)
		if filetest.Frugal(t, len(data), func() { a, err = npy.ReadAny(bytes.NewReader(data)) }); err == nil {
			filetest.Same(t, "again", nd.Must(npy.ReadAny(bytes.NewReader(encode(t, a)))), a)
		} else if !isRefusal(err) && len(data) > 0 {
			t.Errorf("%q matches no sentinel", err)
		}
	})
}

func isRefusal(err error) bool {
	return errors.Is(err, npy.ErrFormat) || errors.Is(err, nd.ErrDType) || errors.Is(err, nd.ErrShape) || errors.Is(err, nd.ErrTooLarge)
}
