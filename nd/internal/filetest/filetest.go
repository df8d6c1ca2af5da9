// Package filetest holds what the tests of the file formats share.
package filetest

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

// Python runs script in dir, with numpy imported as np, and returns its output.
// It skips the test unless NDARRAY_PYTHON names an interpreter.
func Python(t testing.TB, dir, script string) string {
	t.Helper()
	python := os.Getenv("NDARRAY_PYTHON")
	if python == "" {
		t.Skip("NDARRAY_PYTHON is not set to a Python that has numpy, ml_dtypes and safetensors")
	}
	var stderr bytes.Buffer
	cmd := exec.Command(python, "-X", "utf8", "-")
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader("import numpy as np\n"+script), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("python: %v\n%s", err, &stderr)
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}

// Write returns the path of a new file that holds data.
func Write(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	Check(t, os.WriteFile(path, data, 0o600))
	return path
}

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Refused fails the test unless err is of the given kind and mentions text.
func Refused(t testing.TB, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %q, want %q mentioning %q", err, kind, text)
	}
}

// Allocated returns the bytes that f allocates.
func Allocated(f func()) uint64 {
	// Under this limit the library takes no headroom, which would count.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(500 << 20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Frugal fails the test if parse allocates far more than an input of that many bytes calls for.
func Frugal(t testing.TB, input int, parse func()) {
	t.Helper()
	const fixed, perByte = 2 << 20, 64
	if got := Allocated(parse); got > fixed+perByte*uint64(input) {
		t.Fatalf("%d bytes of input took %d of memory", input, got)
	}
}

// Same fails the test unless the arrays have one shape, type and bits.
func Same(t testing.TB, name string, got, want nd.AnyArray) {
	t.Helper()
	if got == nil || got.DType() != want.DType() || !slices.Equal(got.Shape(), want.Shape()) ||
		!slices.Equal(contents(got), contents(want)) {
		t.Errorf("%s: got\n%+v\nwant\n%+v", name, got, want)
	}
}

func contents(a nd.AnyArray) []string {
	if text, ok := a.(nd.Array[string]); ok {
		return text.ToSlice()
	}
	var raw strings.Builder
	if err := a.WriteRaw(&raw); err != nil {
		panic(err)
	}
	return []string{raw.String()}
}

// SamplesInPython defines sample(name), which is NumPy's form of [Samples].
const SamplesInPython = `
def sample(name):
    a = np.arange(24).reshape(2, 3, 4) * 5
    if name == 'bool':
        return a % 3 == 0
    if name.startswith('complex'):
        return (a + 1j * (1 - a)).astype(name)
    return a.astype(name)
`

// Samples returns an array of shape (2, 3, 4) for every DType, by its name.
func Samples() map[string]nd.AnyArray {
	a := nd.Arange(0.0, 120, 5).Reshape(2, 3, 4)
	samples := map[string]nd.AnyArray{}
	for _, sample := range []nd.AnyArray{
		nd.Map(a, func(v float64) bool { return int(v)%3 == 0 }),
		nd.Map(a, dtype.From[int8]), nd.Map(a, dtype.From[int16]), nd.Map(a, dtype.From[int32]), nd.Map(a, dtype.From[int64]),
		nd.Map(a, dtype.From[uint8]), nd.Map(a, dtype.From[uint16]), nd.Map(a, dtype.From[uint32]), nd.Map(a, dtype.From[uint64]),
		nd.Map(a, dtype.F16), nd.Map(a, dtype.BF16), nd.Map(a, dtype.From[float32]), a,
		nd.Map(a, func(v float64) complex64 { return complex64(complex(v, 1-v)) }),
		nd.Map(a, func(v float64) complex128 { return complex(v, 1-v) }),
	} {
		samples[sample.DType().String()] = sample
	}
	return samples
}
