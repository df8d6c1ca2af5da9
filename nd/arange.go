package nd

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/recipe"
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

// ramp sets the nth element of a to start + n*step, worked out in type W. It
// sees a as rows, so that n is the sum of two small arrays that broadcast.
func ramp[T dtype.Real, W uint64 | float64](a *Array[T], start, step W) {
	const width = 256
	counting := func(n int, from, by W) Array[W] {
		values := make([]W, n)
		for i := range values {
			values[i], from = from, from+by
		}
		return Of(values...)
	}
	for done := 0; done < a.Size(); {
		cols := min(a.Size()-done, width)
		rows := (a.Size() - done) / cols
		dst, across, down := a.narrow(0, done, rows*cols).Reshape(rows, cols), counting(cols, 0, 1), counting(rows, W(done), width).Unsqueeze(1)
		var (
			r         recipe.Recipe
			constants [2]engine.Constant
		)
		w := dtype.Of[W]()
		col, row, first, gap := r.Input(w), r.Input(w), r.Input(w), r.Input(w)
		r.Cast(r.Apply(&loops.Add, first, r.Apply(&loops.Mul, r.Apply(&loops.Add, row, col), gap)), a.DType())
		r.Map(dst.operand(), across.operand(), down.operand(), engine.Hold(&constants[0], start), engine.Hold(&constants[1], step))
		done += rows * cols
	}
	if a.Size() > 0 {
		a.data[0] = castOne[T](loops.CastTo(a.DType()), start) // even if the step is not finite
	}
}
