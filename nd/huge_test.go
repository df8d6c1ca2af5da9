package nd_test

import (
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
)

func TestMoreThan2To31Elements(t *testing.T) {
	if os.Getenv("NDARRAY_HUGE") == "" || bits.UintSize < 64 {
		t.Skip("set NDARRAY_HUGE=1 to use 5 GB of memory and 2 GB of disk")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	last := min(1<<31+5, math.MaxInt-9)
	a := nd.Ones[uint8](last + 1)
	a.Set(9, last)
	wantElements(t, nd.SumAs[int](a), last+9)
	wantElements(t, nd.ArgMax(a, 0), last)
	wantElements(t, nd.Take(a, nd.Of(last, last-1), 0), 9, 1)
	a = a.Flip().Clone()
	wantElements(t, a.View(":2"), 9, 1)
	path := filepath.Join(t.TempDir(), "huge.npy")
	if err := npy.Save(path, a.Flip()); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	a = nd.Must(npy.Load[uint8](path))
	nd.AddInto(a, a, a)
	wantElements(t, a.View("-2:"), 2, 18)
	wantElements(t, nd.Nonzero(nd.GreaterScalar(a, 2))[0], last)
}
