package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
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
	ramp(&a, start, (start+step)-start) // NumPy's step: the first one, as rounded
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
	ramp(&a, start, step)
	return a
}

// Linspace returns n evenly spaced values from start to stop, both included. It
// panics with [ErrShape] if n is negative.
func Linspace[T dtype.Float](start, stop T, n int) (a Array[T]) {
	a.allocate("nd.Linspace", []int{n})
	first := toFloat64(start)
	ramp(&a, first, (toFloat64(stop)-first)/float64(n-1))
	if n > 1 {
		a.data[n-1] = stop
	}
	return a
}

// ramp sets the nth element of a to start + n*step, worked out in type W.
func ramp[T dtype.Real, W uint64 | float64](a *Array[T], start, step W) {
	if a.Size() == 0 {
		return
	}
	dst, cast := a.operand(), loops.CastTo(a.DType()).For(dtype.Of[W]())
	sweep := engine.NewSweep(&dst, nil, 16)
	sweep.Run(engine.VisitFunc(func(t *engine.Tile) {
		values := mem.FromBytes[W](t.Scratch)[:t.Len+3]
		// Counting in W saves converting, and four counts save waiting for each other.
		for rest, n := values, W(t.Position); len(rest) >= 4; rest, n = rest[4:], n+4 {
			//nolint:unconvert // the conversions keep the products from being fused, on the CPUs that would
			rest[0], rest[1], rest[2], rest[3] = start+W(n*step), start+W((n+1)*step), start+W((n+2)*step), start+W((n+3)*step)
		}
		if t.Position == 0 {
			values[0] = start // even if the step is not finite
		}
		cast.Over(1, t.Len, raw.Rows{First: t.Ptr[0]}, raw.Rows{First: raw.Start(values)})
	}), 0)
	sweep.Release()
}
