package mem

import (
	"errors"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
)

func TestHasPointers(t *testing.T) {
	type plain struct {
		_ [3]complex64
		_ [0]*int
	}
	type nested struct{ _ [2]struct{ _ string } }
	got := [...]bool{
		HasPointers[int](), HasPointers[dtype.Float16](), HasPointers[plain](), HasPointers[struct{}](),
		HasPointers[string](), HasPointers[nested](), HasPointers[any](), HasPointers[func()](),
	}
	if want := [...]bool{4: true, true, true, true}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRawIsAlignedAndOfTheRightLength(t *testing.T) {
	for n := 0; n < 2*hugeFrom/3; n += n/7 + 1 {
		s := Raw[[3]byte](n)
		if len(s) != n || cap(s) != n || 3*n >= rawFrom && Address(s)%CacheLine != 0 {
			t.Fatalf("Raw(%d) has length %d and capacity %d at %#x", n, len(s), cap(s), Address(s))
		}
	}
}

func TestBytesShareMemory(t *testing.T) {
	s := make([]uint32, 3)
	b := Bytes(s)
	FromBytes[uint32](b[4:11])[0] = 7
	if len(b) != 12 || s[1] != 7 {
		t.Errorf("%v has the bytes %v", s, b)
	}
}

func TestCheck(t *testing.T) {
	if err := Check(math.MaxInt/2, 16); !errors.Is(err, errs.TooLarge) {
		t.Errorf("an overflowing size gives %v", err)
	}
	defer SetLimit(SetLimit(80))
	if Check(10, 8) != nil || Check(math.MaxInt, 0) != nil || !errors.Is(Check(11, 8), errs.TooLarge) {
		t.Error("the limit is not 80 bytes")
	}
}

func TestTheDefaultLimitIsTheContainers(t *testing.T) {
	want := os.Getenv("NDARRAY_CONTAINER_LIMIT")
	if want == "" {
		t.Skip("NDARRAY_CONTAINER_LIMIT does not give the limit of a container; see .ci/limits")
	}
	if got := strconv.Itoa(Limit()); got != want {
		t.Errorf("the limit is %s, want %s", got, want)
	}
}
