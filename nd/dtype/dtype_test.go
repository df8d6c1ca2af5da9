package dtype_test

import (
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd/dtype"
)

type celsius float64

func checkOf[T any](t *testing.T, name string) {
	t.Helper()
	d := dtype.Of[T]()
	size := int(reflect.TypeFor[T]().Size())
	if name == "other" {
		size = 0
	}
	got := fmt.Sprint(d, d.Size(), d.IsInteger(), d.IsSigned(), d.IsFloat(), d.IsComplex())
	want := name + " " + fmt.Sprint(size, strings.Contains(name, "int"), strings.HasPrefix(name, "int"),
		strings.Contains(name, "float"), strings.Contains(name, "complex"))
	if got != want {
		t.Errorf("%v: got %s, want %s", reflect.TypeFor[T](), got, want)
	}
}

func TestOf(t *testing.T) {
	checkOf[bool](t, "bool")
	checkOf[int8](t, "int8")
	checkOf[int16](t, "int16")
	checkOf[int32](t, "int32")
	checkOf[int64](t, "int64")
	checkOf[uint8](t, "uint8")
	checkOf[uint16](t, "uint16")
	checkOf[uint32](t, "uint32")
	checkOf[uint64](t, "uint64")
	checkOf[int](t, fmt.Sprint("int", bits.UintSize))
	checkOf[uint](t, fmt.Sprint("uint", bits.UintSize))
	checkOf[uintptr](t, fmt.Sprint("uint", bits.UintSize))
	checkOf[dtype.Float16](t, "float16")
	checkOf[dtype.BFloat16](t, "bfloat16")
	checkOf[float32](t, "float32")
	checkOf[celsius](t, "float64")
	checkOf[complex64](t, "complex64")
	checkOf[complex128](t, "complex128")
	checkOf[string](t, "other")
	checkOf[any](t, "other")
	checkOf[struct{ bits uint16 }](t, "other")
	if got := dtype.DType(200).String(); got != "other" {
		t.Errorf("an unknown DType is called %s", got)
	}
}

func checkFrom[T dtype.Number](t *testing.T, cases map[float64]T) {
	t.Helper()
	for v, want := range cases {
		if got := dtype.From[T](v); got != want {
			t.Errorf("From[%T](%v) = %v, want %v", want, v, got, want)
		}
	}
}

func TestFromTruncatesAndSaturates(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	checkFrom(t, map[float64]int8{-1.9: -1, 127.9: 127, 128: 127, -129: -128, nan: 0})
	checkFrom(t, map[float64]int16{300: 300, 1e9: math.MaxInt16, -inf: math.MinInt16})
	checkFrom(t, map[float64]int32{-7e4: -7e4, 1 << 31: math.MaxInt32, -inf: math.MinInt32, nan: 0})
	checkFrom(t, map[float64]int64{1<<63 - 1024: 1<<63 - 1024, 1 << 63: math.MaxInt64, -inf: math.MinInt64, nan: 0})
	checkFrom(t, map[float64]uint8{-1.5: 0, 254.9: 254, 256: 255})
	checkFrom(t, map[float64]uint16{-1.5: 0, 300: 300, inf: math.MaxUint16})
	checkFrom(t, map[float64]uint32{-1.5: 0, 1 << 31: 1 << 31, inf: math.MaxUint32})
	checkFrom(t, map[float64]uint64{-1.5: 0, 1 << 63: 1 << 63, 1 << 64: math.MaxUint64, nan: 0})
	checkFrom(t, map[float64]dtype.Float16{2049: dtype.F16FromBits(0x6800)})
	checkFrom(t, map[float64]dtype.BFloat16{1: dtype.BF16FromBits(0x3f80)})
	checkFrom(t, map[float64]float32{0.1: 0.1, 1e300: float32(inf)})
	checkFrom(t, map[float64]celsius{0.1: 0.1})
	checkFrom(t, map[float64]complex64{2: 2})
	checkFrom(t, map[float64]complex128{0.1: 0.1})
}

func ExampleOf() {
	fmt.Println(dtype.Of[float32](), dtype.Of[dtype.BFloat16](), dtype.Of[string]())
	// Output: float32 bfloat16 other
}

func ExampleFrom() {
	fmt.Println(dtype.From[dtype.Float16](0.1), dtype.From[uint8](300))
	// Output: 0.1 255
}

var sink dtype.DType

func benchmarkOf[T any](b *testing.B) {
	for range b.N {
		sink = dtype.Of[T]()
	}
}

func BenchmarkOf(b *testing.B) {
	b.Run("float32", benchmarkOf[float32])
	b.Run("bfloat16", benchmarkOf[dtype.BFloat16])
}
