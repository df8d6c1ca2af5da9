package gen

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/proptest/naive"
)

var seeds = rapid.Uint64()

// Tensor draws a style and a seed, and makes the elements from those, so a
// large array costs rapid no more than a small one.
func (s *Source) Tensor(t naive.Type, shape []int, d naive.Domain) naive.Tensor {
	m := s.Maker(t, d)
	data := make([]naive.Value, naive.Size(shape))
	var next func() naive.Value
	switch s.Weighted(3, 2, 4, 3, 2, 1) {
	case 0:
		next = func() naive.Value { s.count++; return m.Nth(s.count) }
	case 1:
		next = m.Small
	case 2:
		next = m.Wide
	case 3:
		next = m.mixed(3, m.Edge, m.Wide)
	case 4: // a lone NaN, or the like, shows in one lane of a vector
		next = m.mixed(len(data)/2+1, m.Edge, m.Small)
	default: // long sums that fit a narrow type
		next = m.mixed(len(data)/16+1, m.Small, func() naive.Value { return m.Nth(0) })
	}
	for i := range data {
		data[i] = next()
	}
	if len(data) > 0 {
		s.domains[&data[0]] = d
	}
	return naive.Tensor{Type: t, Array: naive.Array[naive.Value]{Shape: append([]int{}, shape...), Data: data}}
}

// DomainOf returns the domain that a tensor was drawn from.
func (s *Source) DomainOf(a naive.Tensor) naive.Domain {
	if len(a.Data) == 0 {
		return naive.Domain{}
	}
	return s.domains[&a.Data[0]]
}

// Maker makes values of one type within a domain.
type Maker struct {
	Type     naive.Type
	Domain   naive.Domain
	specials []float64
	rand     *rand.Rand
}

// Maker draws the seed of a Maker.
func (s *Source) Maker(t naive.Type, d naive.Domain) *Maker {
	m := &Maker{Type: t, Domain: d, rand: rand.New(rand.NewPCG(seeds.Draw(s.t, "seed"), uint64(s.Int(0, 1<<12))))}
	if !d.Finite && s.Allows(NaN) {
		m.specials = append(m.specials, math.NaN(), math.NaN())
	}
	if !d.Finite && s.Allows(Inf) {
		m.specials = append(m.specials, math.Inf(1), math.Inf(-1))
	}
	return m
}

func (m *Maker) mixed(oneIn int, rare, common func() naive.Value) func() naive.Value {
	return func() naive.Value {
		if m.rand.IntN(oneIn) == 0 {
			return rare()
		}
		return common()
	}
}

// Nth returns n, or what stands for it in the type and the domain.
func (m *Maker) Nth(n int64) naive.Value {
	if m.Type == naive.Bool {
		n &= 1
	}
	if m.Type.Is(naive.Inexact) {
		n &= 1<<m.Type.Precision() - 1
	}
	return m.admit(naive.Value{Int: n, Re: float64(n), Im: float64(n % 3)})
}

// Small makes a value near 0.
func (m *Maker) Small() naive.Value {
	return m.from(func() float64 { return float64(m.rand.IntN(73)-36) / 4 }, func() int64 {
		if m.Type.Is(naive.Unsigned) {
			return m.rand.Int64N(10)
		}
		return m.rand.Int64N(19) - 9
	})
}

// Wide makes a value that uses all the bits of the type.
func (m *Maker) Wide() naive.Value {
	return m.from(func() float64 {
		if lo, hi := m.Domain.Lo, m.Domain.Hi; lo != hi && m.rand.IntN(2) == 0 {
			return lo + (hi-lo)*m.rand.Float64()
		}
		if m.rand.IntN(8) == 0 {
			reach := m.Type.MaxExponent()
			return math.Ldexp(m.rand.NormFloat64(), m.rand.IntN(2*reach+m.Type.Precision())-reach-m.Type.Precision())
		}
		return m.rand.NormFloat64() * float64(int(1)<<m.rand.IntN(12))
	}, func() int64 { return int64(m.rand.Uint64()) >> (m.rand.IntN(2) * m.rand.IntN(64)) })
}

// edgeBits are the places where some type ends, or runs out of precision.
var edgeBits = []int{0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64}

// Edge makes a value at or next to the limit of some type, a rounding tie, a
// signed zero, a NaN or an infinity.
func (m *Maker) Edge() naive.Value {
	bit := func() int { return edgeBits[m.rand.IntN(len(edgeBits))] }
	sign := func() int64 { return 1 - 2*m.rand.Int64N(2) }
	return m.from(func() float64 {
		if len(m.specials) > 0 && m.rand.IntN(2) == 0 {
			return m.specials[m.rand.IntN(len(m.specials))]
		}
		power := math.Ldexp(1, bit())
		return float64(sign()) * []float64{
			0, 0, power, power - 1, power - 0.5, power + 1, power - m.Type.ULP(power/2), 1.5, 2.5,
			1 + 1/power + float64(sign())*0x1p-40, // rounds wrongly if rounded twice
			m.Type.ULP(0), math.Ldexp(1, 2-m.Type.MaxExponent()), m.greatest(),
		}[m.rand.IntN(13)]
	}, func() int64 {
		if top := bit(); m.rand.IntN(4) == 0 { // rounds wrongly if rounded twice
			return 1<<top>>1 + 1<<top>>1>>bit() + sign()
		}
		return sign()<<bit() + m.rand.Int64N(3) - 1
	})
}

func (m *Maker) greatest() float64 {
	return math.Ldexp(1-math.Ldexp(1, -m.Type.Precision()), m.Type.MaxExponent())
}

func (m *Maker) from(float func() float64, integer func() int64) naive.Value {
	var v naive.Value
	switch {
	case m.Type == naive.Bool:
		v.Int = m.rand.Int64N(2)
	case m.Type.Is(naive.Integer):
		v.Int = integer()
	case m.Type.Is(naive.Floating):
		v.Re = float()
	default:
		v.Re, v.Im = float(), float()
	}
	return m.admit(v)
}

// admit moves v into the type and the domain.
func (m *Maker) admit(v naive.Value) naive.Value {
	t, d := m.Type, m.Domain
	if t.Is(naive.Inexact) {
		if v = (naive.Value{Re: m.admitFloat(v.Re), Im: v.Im}); t.Is(naive.Complex) {
			v.Im = m.admitFloat(v.Im)
		} else {
			v.Im = 0
		}
	} else if v = t.Fit(v); d.Lo != 0 || d.Hi != 0 {
		lo := naive.Cast(naive.Value{Re: math.Ceil(d.Lo)}, naive.Float64, t)
		hi := naive.Cast(naive.Value{Re: math.Floor(d.Hi)}, naive.Float64, t)
		if t != naive.Bool && (t.Less(v, lo) || t.Less(hi, v)) {
			v.Int = lo.Int + int64(uint64(v.Int)%uint64(hi.Int-lo.Int+1))
		}
	}
	if d.NonZero && v == (naive.Value{}) {
		return naive.Cast(naive.Truth(true), naive.Bool, t)
	}
	return v
}

func (m *Maker) admitFloat(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) && len(m.specials) > 0 && math.IsInf(m.specials[len(m.specials)-1], 0) {
		return x
	}
	if d := m.Domain; (d.Lo != 0 || d.Hi != 0) && (x < d.Lo || x > d.Hi) {
		if math.Abs(x) > 0x1p60 { // math.Mod takes time in proportion to the exponent
			x = d.Hi - d.Lo
		}
		x = d.Lo + math.Mod(math.Abs(x), math.Nextafter(d.Hi-d.Lo, math.Inf(1)))
	}
	if m.Domain.Whole {
		x = math.Round(x)
	}
	if x = m.Type.Part().Fit(naive.Value{Re: x}).Re; math.IsInf(x, 0) {
		return math.Copysign(m.greatest(), x)
	}
	return x
}
