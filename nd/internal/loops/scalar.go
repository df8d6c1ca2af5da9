package loops

import (
	"math"
	"math/bits"
	"math/cmplx"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// OneIf returns b as 1 or 0, without a branch.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// choose is a lowered formula's select.
func choose(condition bool, yes, no uint64) uint64 {
	if condition {
		return yes
	}
	return no
}

// wholePower multiplies by repeated squaring.
func wholePower[T number](base T, power uint64) T {
	if power <= 1 {
		return [...]T{1, base}[power]
	}
	half := wholePower(base*base, power/2)
	if power%2 == 1 {
		return base * half
	}
	return half
}

func sign[T ordered](a T) T {
	if a != a {
		return a
	}
	return T(OneIf(a > 0)) - T(OneIf(a < 0))
}

// direction is the sign of a complex number.
func direction(z complex128) complex128 {
	if z == 0 {
		return 0
	}
	size := cmplx.Abs(z)
	return complex(real(z)/size, imag(z)/size)
}

func nextAfter[T float](a, b T) T {
	switch {
	case a == b:
		return b
	case mem.SizeOf[T]() == 4:
		return T(math.Nextafter32(float32(a), float32(b)))
	}
	return T(math.Nextafter(float64(a), float64(b)))
}

func nextAfterHalf[T half](a, b T) T {
	x, y, bits := a.Float32(), b.Float32(), a.Bits()
	switch {
	case x != x:
		return a
	case y != y || x == y:
		return b
	case x == 0:
		bits = b.Bits()&0x8000 | 1
	case (x < y) == (x > 0):
		bits++
	default:
		bits--
	}
	return *raw.As[T](raw.To(&bits))
}

func floorDiv[T integer](a, b T) T { return a/b - T(OneIf(signsDiffer(a%b, b))) }

func mod[T integer](a, b T) T { return a%b + b*T(OneIf(signsDiffer(a%b, b))) }

func signsDiffer[T ordered](remainder, divisor T) bool {
	return remainder != 0 && (remainder < 0) != (divisor < 0)
}

// exactRemainder is math.Mod, which is slow, where a fused multiply-add cannot do.
func exactRemainder(a, b float64) float64 {
	q := math.Trunc(a / b)
	if r := math.FMA(-q, b, a); math.Abs(q) < 1<<52 && (r < 0) == (a < 0) && math.Abs(r) < math.Abs(b) {
		return r
	}
	return math.Mod(a, b)
}

func modFloat[T float](a, b T) T {
	r := T(exactRemainder(float64(a), float64(b)))
	if r == 0 {
		return T(math.Copysign(0, float64(b)))
	} else if signsDiffer(r, b) {
		return r + b
	}
	return r
}

// floorDivFloat agrees with modFloat, which the floor of a rounded a/b would not.
func floorDivFloat[T float](a, b T) T {
	if b == 0 {
		return a / b
	}
	r := T(exactRemainder(float64(a), float64(b)))
	q := (a-r)/b - T(OneIf(signsDiffer(r, b)))
	if q == 0 {
		return T(math.Copysign(0, float64(a/b)))
	}
	floor := T(math.Floor(float64(q)))
	return floor + T(OneIf(q-floor > 0.5))
}

func nanMax[T ordered](a, b T) T {
	if a > b || b != b {
		return a
	}
	return b
}

func nanMin[T ordered](a, b T) T {
	if a < b || b != b {
		return a
	}
	return b
}

func isFloat[T ordered]() bool { return T(1)/2 != 0 }

func isSigned[T ordered]() bool {
	var zero T
	return zero-1 < 0
}

func greatest[T ordered]() T {
	if isFloat[T]() {
		return T(math.Inf(1))
	}
	return T(uint64(math.MaxUint64) >> (64 - 8*mem.SizeOf[T]() + OneIf(isSigned[T]())))
}

func least[T ordered]() T {
	if isSigned[T]() {
		return -greatest[T]() - 1
	}
	return 0
}

// saturate converts alike on every CPU, which Go's own conversion does not.
func saturate[U integer](v float64) U {
	switch {
	case v != v:
		return 0
	case v <= float64(least[U]()):
		return least[U]()
	case v >= float64(greatest[U]()):
		return greatest[U]()
	}
	return U(v)
}

// roundToOdd converts an integer so that rounding the result to a half float is
// the same as rounding the integer: bits that float64 would drop stick to the last it keeps.
func roundToOdd[T integer](v T) float64 {
	const dropped = 1<<11 - 1
	if f := float64(v); math.Abs(f) < 1<<53 {
		return f
	}
	u := uint64(v)
	return float64(T((u | (u&dropped + dropped)) &^ dropped))
}

func toHalf[U half](v float64) (h U) {
	switch p := any(&h).(type) {
	case *dtype.Float16:
		*p = dtype.F16(v)
	case *dtype.BFloat16:
		*p = dtype.BF16(v)
	}
	return h
}

// toFloat avoids the conversion from 64-bit integers to float32 of 32-bit
// targets, which rounds some of them the wrong way.
func toFloat[U float, T ordered](v T) U {
	if bits.UintSize == 32 && !isFloat[T]() && mem.SizeOf[U]() == 4 && math.Abs(float64(v)) < 1<<53 {
		return U(float64(v))
	}
	return U(v)
}

func toComplex[U complexFloat, T ordered](v T) U {
	if mem.SizeOf[U]() == 8 {
		return U(complex(toFloat[float32](v), 0))
	}
	return U(complex(float64(v), 0))
}

func whereLoop[T any](block *raw.Block) {
	for r := range block.Rows {
		dst, yes, no := raw.Row[T](block, 0, r), raw.Row[T](block, 2, r), raw.Row[T](block, 3, r)
		for i, chosen := range raw.Row[bool](block, 1, r) {
			from := no
			if chosen {
				from = yes
			}
			dst[i] = from[i]
		}
	}
}
