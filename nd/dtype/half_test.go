package dtype_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/ndarray/ndarray/nd/dtype"
)

// half describes a 16-bit format by its definition, and by our conversions.
type half struct {
	name         string
	fractionBits int
	from64       func(float64) uint16
	from32       func(float32) uint16
	value        func(uint16) float64
	text         func(uint16) string
}

var halves = []half{
	{
		"float16", 10,
		func(v float64) uint16 { return dtype.F16(v).Bits() },
		func(v float32) uint16 { return dtype.F16From32(v).Bits() },
		func(b uint16) float64 { return dtype.F16FromBits(b).Float64() },
		func(b uint16) string { return dtype.F16FromBits(b).String() },
	},
	{
		"bfloat16", 7,
		func(v float64) uint16 { return dtype.BF16(v).Bits() },
		func(v float32) uint16 { return dtype.BF16From32(v).Bits() },
		func(b uint16) float64 { return dtype.BF16FromBits(b).Float64() },
		func(b uint16) string { return dtype.BF16FromBits(b).String() },
	},
}

const signBit = 0x8000

func (h half) infinity() uint16 { return 0x7fff >> h.fractionBits << h.fractionBits }

// defined returns the value of a positive pattern by IEEE 754's formula, in
// which infinity stands for the power of two after the largest number.
func (h half) defined(bits uint16) float64 {
	bias := 1<<(14-h.fractionBits) - 1
	exponent, fraction := int(bits>>h.fractionBits), int(bits)%(1<<h.fractionBits)
	if exponent > 0 {
		fraction += 1 << h.fractionBits
	}
	return math.Ldexp(float64(fraction), max(exponent, 1)-bias-h.fractionBits)
}

func TestEveryHalfWidensExactlyAndRoundsOnce(t *testing.T) {
	for _, h := range halves {
		for bits := range h.infinity() {
			v := h.defined(bits)
			if h.value(bits) != v || h.value(bits|signBit) != -v {
				t.Fatalf("%s %#x widens to %v, want %v", h.name, bits, h.value(bits), v)
			}
			tie := (v + h.defined(bits+1)) / 2
			for _, c := range []struct {
				v64  float64
				v32  float32
				want uint16
			}{
				{v, float32(v), bits},
				{math.Nextafter(tie, 0), math.Nextafter32(float32(tie), 0), bits},
				{tie, float32(tie), bits + bits&1},
				{math.Nextafter(tie, math.MaxFloat64), math.Nextafter32(float32(tie), math.MaxFloat32), bits + 1},
			} {
				got := [...]uint16{h.from64(c.v64), h.from64(-c.v64) ^ signBit, h.from32(c.v32), h.from32(-c.v32) ^ signBit}
				if got != [...]uint16{c.want, c.want, c.want, c.want} {
					t.Fatalf("%s of ±%v and ±%v is %#x, want %#x", h.name, c.v64, c.v32, got, c.want)
				}
			}
		}
	}
}

func TestHalfSpecialValues(t *testing.T) {
	for _, h := range halves {
		for v, want := range map[float64]uint16{1e300: h.infinity(), math.Inf(-1): h.infinity() | signBit, -5e-324: signBit} {
			if got := h.from64(v); got != want {
				t.Errorf("%s of %v is %#x, want %#x", h.name, v, got, want)
			}
		}
		for _, nan := range []uint32{0x7f800001, 0x7fffffff, 0xffc00000} {
			v := math.Float32frombits(nan)
			if !math.IsNaN(h.value(h.from32(v))) || !math.IsNaN(h.value(h.from64(float64(v)))) {
				t.Errorf("%s of the NaN %#x is a number", h.name, nan)
			}
		}
	}
}

func TestHalfStringsReadBack(t *testing.T) {
	for _, h := range halves {
		for bits := range h.infinity() + 1 {
			if v, err := strconv.ParseFloat(h.text(bits), 64); err != nil || h.from64(v) != bits {
				t.Fatalf("%s %#x prints as %s", h.name, bits, h.text(bits))
			}
		}
	}
	for v, want := range map[float64]string{0.1: "0.1", 2049: "2048", 65504: "65500", math.NaN(): "NaN", 0x1p-24: "6e-08"} {
		if got := dtype.F16(v).String(); got != want {
			t.Errorf("F16(%v) prints as %s, want %s", v, got, want)
		}
	}
}
