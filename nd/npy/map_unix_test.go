//go:build unix

package npy_test

import (
	"math/bits"
	"os"
	"runtime"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/npy"
)

func TestMapsAHugeFileWithoutMemory(t *testing.T) {
	if bits.UintSize < 64 {
		t.Skip("the file does not fit in a 32-bit address space")
	}
	header := fileOf("|u1", "(100000, 100000)", "")
	path := filetest.Write(t, header)
	f := nd.Must(os.OpenFile(path, os.O_WRONLY, 0))
	nd.Must(f.WriteAt([]byte{7}, int64(len(header))+1e10-1)) // the rest is a hole
	filetest.Check(t, f.Close())
	used := filetest.Allocated(func() {
		a, file, err := npy.Map[uint8](path)
		filetest.Check(t, err)
		defer file.Close()
		if a.At(-1, -1) != 7 || a.At(50000, 0) != 0 || !a.ReadOnly() {
			t.Errorf("got %v, read-only: %t", a, a.ReadOnly())
		}
	})
	if used > 1<<20 {
		t.Errorf("it took %d bytes", used)
	}
}

func TestSlicesOfAMappingNeverFault(t *testing.T) {
	want := nd.Ones[uint8](1 << 16)
	path := filetest.Write(t, encode(t, want))
	a, file, err := npy.Map[uint8](path)
	filetest.Check(t, err)
	data, _ := a.Data()
	data[0] = 9
	filetest.Same(t, "the file after a write to its mapping", nd.Must(npy.LoadAny(path)), want)

	filetest.Check(t, npy.Save(path, a.View("1:3")))
	filetest.Same(t, "the mapping after a save over its file", a.View("1:"), want.View("1:"))

	filetest.Check(t, file.Close())
	filetest.Check(t, file.Close())
	runtime.GC()
	if data[len(data)-1]++; data[len(data)-1] != 1 {
		t.Error("the file is still mapped")
	}
}
