package nd_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/iter"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/view"
)

// Any of these would run for minutes, or exhaust memory, if it were refused late.
func TestOversizedResultsAreRefusedBeforeTheWork(t *testing.T) {
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(1 << 20))
	const long = math.MaxInt >> 12
	one, text := nd.Scalar[float32](1), nd.Zeros[string](1000)
	text.Set(strings.Repeat("x", 20_000), 0)
	for name, call := range map[string]func(){
		"Einsum":        func() { nd.Einsum("ij,k->ik", one.BroadcastTo(2000, long), one.BroadcastTo(2000)) },
		"RepeatEach":    func() { nd.RepeatEach(one.BroadcastTo(long), nd.Scalar(1).BroadcastTo(long), 0) },
		"Sample":        func() { random.Sample(random.New(1), one.BroadcastTo(long), 100_000) },
		"MarshalBinary": func() { nd.Must(text.MarshalBinary()) },
		"MarshalJSON":   func() { nd.Must(nd.Zeros[struct{}](long << 8).MarshalJSON()) },
	} {
		t.Run(name, func(t *testing.T) {
			filetest.Frugal(t, 0, func() { filetest.Refused(t, nd.Try(call), nd.ErrTooLarge, name) })
		})
	}
}

func TestResultsThatFitAreNotRefused(t *testing.T) {
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(1 << 20))
	if got := nd.RepeatEach(nd.Zeros[float32](2, 0), nd.Of(1<<30, 1), 0); got.Dim(0) != 1<<30+1 {
		t.Errorf("the shape is %v", got.Shape())
	}
	want := slices.Concat(slices.Repeat([]uint8{1}, 150_000), slices.Repeat([]uint8{3}, 50_000))
	if !slices.Equal(nd.RepeatEach(nd.Of[uint8](1, 2, 3), nd.Of(150_000, 0, 50_000), 0).ToSlice(), want) {
		t.Error("RepeatEach is wrong past one batch")
	}
	if parts := nd.Must(iter.New(nd.Must(view.RowMajor(math.MaxInt)))).Split(math.MaxInt); len(parts) < 2 {
		t.Errorf("there are %d parts", len(parts))
	}
}

func TestJSONWithTooManyElementsTakesNoMemoryForThem(t *testing.T) {
	var a nd.Array[[512]float64]
	text := []byte(`{"shape":[1],"data":[[]` + strings.Repeat(",[]", 20_000) + "]}")
	filetest.Frugal(t, len(text), func() { filetest.Refused(t, a.UnmarshalJSON(text), nd.ErrShape, "20001") })
}

type overstated struct{ nd.Array[uint8] }

func (overstated) Layout() nd.Layout { return nd.Must(view.RowMajor(8)) }

func TestConvertTrustsOnlyTheArrayItself(t *testing.T) {
	if got := nd.Must(nd.Convert[int](overstated{nd.Of[uint8](1, 2)})).ToSlice(); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestEinsumMakesNoLargeIntermediates(t *testing.T) {
	a, b, v, cube := nd.Ones[float64](599, 601), nd.Ones[float64](601, 600), nd.Ones[float64](600), nd.Ones[float64](9, 600, 70)
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(1 << 20))
	for want, result := range map[float64]nd.Array[float64]{
		601 * 600:             nd.Einsum("ij,jk,k->i", a, b, v),
		601 * 600 * 601 * 599: nd.Einsum("hi,ij,jk,k,h", a, b, b.T(), b.View(":, 0"), a.View(":, 0")).Unsqueeze(0),
		600:                   nd.Einsum("bij,i->bj", cube, v),
	} {
		if !nd.All(nd.EqualScalar(result, want)).Item() {
			t.Errorf("got %v, want all %v", result, want)
		}
	}
}

func TestTheCopyForAnOverlappingProductKeepsToTheLimit(t *testing.T) {
	a := nd.Zeros[float64](100, 100)
	defer nd.SetMaxAlloc(nd.SetMaxAlloc(1000))
	if err := nd.Try(func() { nd.MatMulInto(a, a, a) }); !errors.Is(err, nd.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}
