package nd_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest"
)

func checkMarshalling[T any](t *testing.T) {
	t.Helper()
	codecs := map[string]func(nd.Array[T], *nd.Array[T]) error{
		"json": func(a nd.Array[T], to *nd.Array[T]) error { return json.Unmarshal(nd.Must(json.Marshal(a)), to) },
		"gob": func(a nd.Array[T], to *nd.Array[T]) error {
			var wire bytes.Buffer
			return errors.Join(gob.NewEncoder(&wire).Encode(a), gob.NewDecoder(&wire).Decode(to))
		},
	}
	if dtype.Of[T]() == dtype.TypeBFloat16 {
		delete(codecs, "gob")
	}
	rapid.Check(t, func(t *rapid.T) {
		shape := proptest.Shapes(proptest.MaxSize(200)).Draw(t, "shape")
		buffer := proptest.Buffers[T](shape).Draw(t, "buffer")
		for name, send := range codecs {
			var got nd.Array[T]
			if err := send(buffer.Array(), &got); err != nil || !slices.Equal(got.Shape(), shape) || !got.IsContiguous() {
				t.Fatalf("%s gives %v and the error %v", name, got.Layout(), err)
			}
			if diff := cmp.Diff(buffer.ToSlice(), got.ToSlice(), proptest.Exact()); diff != "" && got.Size() > 0 {
				t.Fatalf("%s: %s", name, diff)
			}
		}
	})
}

func TestMarshallingKeepsEveryView(t *testing.T) {
	checkMarshalling[bool](t)
	checkMarshalling[uint8](t)
	checkMarshalling[int64](t)
	checkMarshalling[dtype.Float16](t)
	checkMarshalling[dtype.BFloat16](t)
	checkMarshalling[float32](t)
	checkMarshalling[float64](t)
	checkMarshalling[complex64](t)
	checkMarshalling[complex128](t)
	checkMarshalling[string](t)
}

func TestBadJSONLeavesTheArrayAlone(t *testing.T) {
	a := nd.Of(dtype.F16(1))
	for text, kind := range map[string]error{
		`{"shape":[2],"data":[1]}`:     nd.ErrShape,
		`{"shape":[-1],"data":[1]}`:    nd.ErrShape,
		`{"data":[1]}`:                 nd.ErrShape,
		`{"shape":[1],"data":["1"]}`:   nd.ErrDType,
		`{"shape":[1],"data":[null]}`:  nd.ErrDType,
		`{"shape":[1],"data":[70000]}`: nd.ErrDType,
		`null`:                         nil,

		`{"shape":[1000000000,1000000000],"data":[]}`: nd.ErrTooLarge,
	} {
		if err := json.Unmarshal([]byte(text), &a); !errors.Is(err, kind) {
			t.Errorf("%s gives the error %v, want %v", text, err, kind)
		}
	}
	wantArray(t, a, view.Shape{1}, dtype.F16(1))
}

func TestWriteRawStreamsLargeViewsThroughLittleMemory(t *testing.T) {
	a := nd.Map(counting(3, 700, 2000), func(v int) uint8 { return uint8(v % 251) })
	for _, v := range []nd.Array[uint8]{a.T(), a.Flip(1), a.Reshape(2, -1).Flip()} {
		got := bytes.NewBuffer(make([]byte, 0, v.Size()))
		if used := filetest.Allocated(func() { filetest.Check(t, v.WriteRaw(got)) }); used > uint64(v.Size()/2) {
			t.Errorf("%v took %d bytes", v.Layout(), used)
		}
		if !bytes.Equal(got.Bytes(), mem.Bytes(slices.Collect(v.Values()))) {
			t.Errorf("%v is written wrongly", v.Layout())
		}
	}
	filetest.Refused(t, nd.Scalar("x").WriteRaw(io.Discard), nd.ErrDType, "string")
}

func FuzzUnmarshalJSON(f *testing.F) {
	f.Add([]byte(`{"shape":[2,1],"data":[[1,"NaN"],[-0,1e3]]}`))
	f.Add([]byte(`{"shape":[],"data":[[1,2]]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		rereadJSON[complex64](t, text)
		rereadJSON[dtype.Float16](t, text)
		rereadJSON[uint8](t, text)
		rereadJSON[string](t, text)
	})
}

func rereadJSON[T any](t *testing.T, text []byte) {
	var (
		a, again nd.Array[T]
		err      error
	)
	if filetest.Frugal(t, len(text), func() { err = a.UnmarshalJSON(text) }); err == nil {
		filetest.Check(t, again.UnmarshalJSON(nd.Must(a.MarshalJSON())))
		filetest.Same(t, "again", again, a)
	}
}

func ExampleArray_MarshalJSON() {
	text, err := json.Marshal(nd.Of(0.5, math.NaN()).Unsqueeze(0))
	fmt.Println(string(text), err)
	// Output: {"shape":[1,2],"data":[0.5,"NaN"]} <nil>
}
