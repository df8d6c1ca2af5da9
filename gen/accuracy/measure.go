package main

import (
	"math"
	"math/rand/v2"

	"github.com/ndarray/ndarray/gen/precise"
)

// A worst is the largest error seen, and where.
type worst struct{ ulp, x, y float64 }

func (w *worst) note(other worst) {
	if other.ulp > w.ulp {
		*w = other
	}
}

// ulps measures got against high+low, in a float of that precision whose
// exponents end at limit. A wrong NaN, infinity or sign of zero is infinitely far.
func ulps(got, high, low float64, precision, limit int) float64 {
	beyond := math.Ldexp(1, limit-1) // half of where infinity stands
	switch {
	case math.IsNaN(got) && math.IsNaN(high), math.IsInf(got, 0) && high/2*math.Copysign(1, got) >= beyond:
		return 0
	case math.IsNaN(got) || math.IsNaN(high) || math.IsInf(high, 0) || math.Signbit(got) != math.Signbit(high):
		return math.Inf(1)
	}
	_, exponent := math.Frexp(high)
	if high == 0 || exponent < 3-limit {
		exponent = 3 - limit
	}
	if math.IsInf(got, 0) {
		return math.Ldexp(beyond-math.Abs(high)/2, precision-exponent+1)
	}
	return math.Abs(math.Ldexp(got-high-low, precision-exponent))
}

func (f function) measureSingle(x, y []float32) (w worst) {
	got := make([]float32, len(x))
	f.single(got, x, y)
	for i := range x {
		a, b := float64(x[i]), float64(y[i])
		// Most results are the nearest float32, and need no closer look.
		if want := f.ordinary(a, b); w.ulp < 0.5 || math.Float32bits(float32(want)) != math.Float32bits(got[i]) {
			w.note(worst{ulps(float64(got[i]), want, 0, 24, 128), a, b})
		}
	}
	return w
}

func (f function) measureDouble(x, y []float64) (w worst) {
	got := make([]float64, len(x))
	f.double(got, x, y)
	for i, a := range x {
		b := 1.0
		if f.binary {
			b = y[i]
		}
		high, low := f.ordinary(a, b), 0.0
		if a >= f.from && a <= f.to && a != 0 && b != 0 && b-b == 0 {
			exact := f.exact(precise.Of(a), precise.Of(b))
			if high = exact.Float64(); !math.IsInf(high, 0) {
				low = exact.Plus(-high).Float64()
			}
		}
		w.note(worst{ulps(got[i], high, low, 53, 1024), a, b})
	}
	return w
}

// special are the values at which IEEE 754 or some algorithm changes its rule.
var special = func() (values []float64) {
	for _, v := range []float64{
		0, 0.5, 0.625, 0.75, 1, 1.5, 2, 3, 10, math.Inf(1), math.NaN(), huge, tiny, 0x1p-1022, math.MaxFloat32, 0x1p-126, 0x1p-149,
		88.72283, 89.41, 103.97, 709.5, 709.782712893384, 710.4758, 745.13, 0x1p17, 0x1p40, 1e22,
		6381956970095103 * 0x1p797, // the float64 nearest to a multiple of π/2
	} {
		values = append(values, v, -v)
	}
	return values
}()

// draw returns arguments: any bits, modest sizes, the edges of the exponential's
// range, and the neighbours of special values and of multiples of π/2.
func (f function) draw(r *rand.Rand, single bool) (x, y float64) {
	one := func() float64 {
		near := 1 + math.Ldexp(r.NormFloat64(), -r.IntN(54))
		switch r.IntN(8) {
		case 0:
			if single {
				return float64(math.Float32frombits(r.Uint32()))
			}
			return math.Float64frombits(r.Uint64())
		case 1:
			return special[r.IntN(len(special))] * near
		case 2:
			return math.Round(math.Ldexp(r.Float64(), r.IntN(45))) * (math.Pi / 2)
		case 3:
			return (2*r.Float64() - 1) * 750
		}
		return math.Ldexp(2*r.Float64()-1, 3-r.IntN(5))
	}
	x, y = one(), one()
	if f.name == "Pow" && r.IntN(2) == 0 { // results anywhere in range
		if x = math.Abs(x); single {
			return x, (2*r.Float64() - 1) * 100 / math.Log(float64(float32(x)))
		}
		return x, (2*r.Float64() - 1) * 740 / math.Log(x)
	}
	return x, y
}

// sample measures both types at all pairs of special values, and at n drawn points.
func (f function) sample(seed uint64, n int) (single, double worst) {
	r := rand.New(rand.NewPCG(seed, 0))
	var x32, y32 []float32
	var x64, y64 []float64
	for i, x := range special {
		for _, y := range special {
			x32, y32 = append(x32, float32(x)), append(y32, float32(y))
			// Go's own Pow, which rules on negative bases, is good only where it is exact.
			if f.binary && (f.name != "Pow" || x >= 0 || i < 10 && math.Abs(y) <= 1 || x-x != 0 || y-y != 0) || y == 1 {
				x64, y64 = append(x64, x), append(y64, y)
			}
		}
	}
	const cheaper = 50 // a float32 point than a float64 one
	for i := range n * cheaper {
		x, y := f.draw(r, true)
		x32, y32 = append(x32, float32(x)), append(y32, float32(y))
		if x, y = f.draw(r, false); i < n && (f.name != "Pow" || x > 0) {
			x64, y64 = append(x64, x), append(y64, y)
		}
	}
	return f.measureSingle(x32, y32), f.measureDouble(x64, y64)
}

// everySingle measures the float32 values whose top bits are those of block.
func (f function) everySingle(block int) worst {
	x := make([]float32, 1<<blockBits)
	for i := range x {
		x[i] = math.Float32frombits(uint32(block<<blockBits | i))
	}
	return f.measureSingle(x, x)
}

const blockBits = 16
