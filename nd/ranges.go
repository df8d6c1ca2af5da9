package nd

import (
	"math"
	"reflect"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

const opArange = "nd.Arange"

// Arange returns start, start+step and so on, up to but not including stop. For
// floats, rounding decides whether a value next to stop is included, so prefer
// [Linspace]. It panics with [ErrDivideByZero] if step is 0, and with [ErrShape]
// if an argument is NaN.
func Arange[T dtype.Real](start, stop, step T) Array[T] {
	if toFloat64(step) == 0 {
		fail(opArange, errs.DivideByZero, "the step from %v to %v is 0", start, stop)
	}
	if dtype.Of[T]().IsFloat() {
		return arangeFloats[T](toFloat64(start), toFloat64(stop), toFloat64(step))
	}
	return arangeIntegers[T](toUint64(start), toUint64(stop), toUint64(step))
}

func arangeFloats[T dtype.Real](start, stop, step float64) (a Array[T]) {
	steps := (stop - start) / step
	if mem.SizeOf[T]() < 8 && steps < 1<<24 {
		steps = float64(float32(steps)) // the further digits are the arguments' rounding errors
	}
	if steps == 0 && stop != start && (stop > start) == (step > 0) {
		steps = 1 // the quotient underflowed
	}
	switch {
	case math.IsNaN(steps):
		fail(opArange, errs.Shape, "cannot count the steps of %v from %v to %v", step, start, stop)
	case steps >= math.MaxInt:
		fail(opArange, errs.TooLarge, "the number of steps of %v from %v to %v overflows int", step, start, stop)
	}
	a.allocate(opArange, []int{int(math.Ceil(max(steps, 0)))})
	floatRamp(a.data, start, (start+step)-start) // NumPy's step: the first one, as rounded
	return a
}

// arangeIntegers takes its arguments in two's complement.
func arangeIntegers[T dtype.Real](start, stop, step uint64) (a Array[T]) {
	low, high, stride := start, stop, step
	if dtype.Of[T]().IsSigned() {
		low, high = low+1<<63, high+1<<63 // now they compare as unsigned
		if int64(step) < 0 {
			low, high, stride = high, low, -step
		}
	}
	var n uint64
	if low < high {
		n = (high-low-1)/stride + 1
	}
	if n > math.MaxInt {
		fail(opArange, errs.TooLarge, "the length %d overflows int", n)
	}
	a.allocate(opArange, []int{int(n)})
	switch bytes := mem.Bytes(a.data); mem.SizeOf[T]() {
	case 1:
		integerRamp[uint8](bytes, start, step)
	case 2:
		integerRamp[uint16](bytes, start, step)
	case 4:
		integerRamp[uint32](bytes, start, step)
	default:
		integerRamp[uint64](bytes, start, step)
	}
	return a
}

// Linspace returns n evenly spaced values from start to stop, both included. It
// panics with [ErrShape] if n is negative.
func Linspace[T dtype.Float](start, stop T, n int) (a Array[T]) {
	a.allocate("nd.Linspace", []int{n})
	first := toFloat64(start)
	floatRamp(a.data, first, (toFloat64(stop)-first)/float64(n-1))
	if n > 1 {
		a.data[n-1] = stop
	}
	return a
}

func integerRamp[U dtype.Integer](bytes []byte, start, step uint64) {
	values := mem.FromBytes[U](bytes)
	for i := range values {
		values[i] = U(start)
		start += step
	}
}

func floatRamp[T dtype.Real](values []T, start, step float64) {
	// The conversion keeps the product from being fused, on the CPUs that would.
	at := func(i int) float64 { return start + float64(float64(i)*step) }
	switch dtype.Of[T]() {
	case dtype.TypeFloat32:
		floats := mem.FromBytes[float32](mem.Bytes(values))
		for i := range floats {
			floats[i] = float32(at(i))
		}
	case dtype.TypeFloat64:
		floats := mem.FromBytes[float64](mem.Bytes(values))
		for i := range floats {
			floats[i] = at(i)
		}
	default:
		for i := range values {
			values[i] = dtype.From[T](at(i))
		}
	}
	if len(values) > 0 {
		values[0] = dtype.From[T](start) // even if the step is not finite
	}
}

// toFloat64 converts a real number of any type, named ones included.
func toFloat64(v any) float64 {
	switch half := v.(type) {
	case dtype.Float16:
		return half.Float64()
	case dtype.BFloat16:
		return half.Float64()
	}
	switch value := reflect.ValueOf(v); {
	case value.CanInt():
		return float64(value.Int())
	case value.CanUint():
		return float64(value.Uint())
	default:
		return value.Float()
	}
}

// toUint64 widens an integer of any type, extending its sign.
func toUint64(v any) uint64 {
	value := reflect.ValueOf(v)
	if value.CanInt() {
		return uint64(value.Int())
	}
	return value.Uint()
}
