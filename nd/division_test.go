package nd_test

import (
	"testing"

	"github.com/ndarray/ndarray/nd"
)

// A scalar divisor becomes a reciprocal, which could go wrong only next to its multiples.
func checkDivisionByScalars[T int8 | uint8 | int16 | uint16 | int32 | uint32](t *testing.T) {
	var divisors []T
	for n, last := T(1), T(0); n > last; n, last = n+1+n/100, n {
		divisors = append(divisors, n, -n)
	}
	for bit := T(1); bit != 0; bit <<= 1 {
		divisors = append(divisors, bit, ^bit)
	}
	for _, b := range divisors {
		var values []T
		for bit := T(1); bit != 0; bit <<= 1 {
			for _, multiple := range []T{bit / b * b, ^bit / b * b, (bit - 1) / b * b} {
				values = append(values, multiple-1, multiple, multiple+1)
			}
		}
		a := nd.Of(values...)
		quo, rem, floor, mod := nd.QuoScalar(a, b), nd.RemScalar(a, b), nd.FloorDivScalar(a, b), nd.ModScalar(a, b)
		for i, x := range values {
			want := [4]T{x / b, x % b, x / b, x % b}
			if x%b != 0 && x < 0 != (b < 0) {
				want[2], want[3] = want[2]-1, want[3]+b
			}
			if got := [4]T{quo.At(i), rem.At(i), floor.At(i), mod.At(i)}; got != want {
				t.Fatalf("Quo, Rem, FloorDiv and Mod of %d by %d are %d, want %d", x, b, got, want)
			}
		}
	}
	wantRefusal(t, nd.ErrDivideByZero, "nd.ModScalar", func() { nd.ModScalar(nd.Ones[T](1000), 0) })
}

func TestDivisionByScalars(t *testing.T) {
	t.Run("int8", checkDivisionByScalars[int8])
	t.Run("uint8", checkDivisionByScalars[uint8])
	t.Run("int16", checkDivisionByScalars[int16])
	t.Run("uint16", checkDivisionByScalars[uint16])
	t.Run("int32", checkDivisionByScalars[int32])
	t.Run("uint32", checkDivisionByScalars[uint32])
}
