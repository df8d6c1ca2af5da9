package algo

import (
	"math"
	"sync"

	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

// Where a register holds a table, the commonest functions look up a point near
// their argument, from which a much shorter polynomial reaches it.

// orTabled returns the formula that is tabled where it can be.
func orTabled(usual, tabled func(Vec) Vec) formula {
	return unary(func(x Vec) Vec {
		if x.CanLookUp() {
			return tabled(x)
		}
		return usual(x)
	})
}

// nearExpTail is expTail for half of a table's step, which is log 2 over the lanes.
var nearExpTail = polynomial(0.3, func(t vec.Type) precise.Curve {
	reach := 1.02 * math.Ln2 / 2 / float64(vec.TableBytes/t.Size)
	return precise.Curve{From: -reach, To: reach, At: func(r Num) (value, weight Num) {
		square, y := r.Mul(r), precise.Exp(r)
		return y.Plus(-1).Sub(r).Div(square), square.Div(y)
	}}
})

// tabledExp takes e^x as 2^n e^r, where n has a fraction that the table raises 2 to.
func tabledExp(x Vec) Vec {
	steps := float64(x.Lanes)
	x = x.Clamp(-expLimit(x), expLimit(x))
	stepCounter := x.Const(math.Ldexp(1.5, x.Type.Mantissa()) / steps)
	count := x.MulAdd(x.Const(math.Log2E), stepCounter)
	n := count.Sub(stepCounter)
	high, low := longConstant(x, precise.Ln2)
	r := n.MulSub(low, n.MulSub(high, x))
	exact := func(i int) Num { return precise.Exp(precise.Ln2.Times(float64(i) / steps)) }
	rounded := func(i int) float64 { return exact(i).Round(precision(x.Type)) }
	power, growth := count.LookUp(rounded), r.Mul(r).MulAdd(nearExpTail(r), r)
	if x.Type == vec.F32 {
		return growth.MulAdd(power, power).Scale(n)
	}
	// Without what the table's entry lacks, e itself would be a last place off.
	lacking := count.LookUp(func(i int) float64 { return exact(i).Plus(-rounded(i)).Float64() })
	return growth.MulAdd(power, lacking).Add(power).Scale(n)
}

// logInverses are near the reciprocals of 0.8, 0.9 and so on to 1.5. They have so few
// bits that a number near one of those, times its entry, less 1, is exact.
var logInverses = [...]float64{10. / 8, 9. / 8, 1, 29. / 32, 27. / 32, 25. / 32, 23. / 32, 22. / 32}

var nearLogTail = polynomial(0.3, over(-0.063, 0.069, logTailAt))

func tabledLog(x Vec) Vec {
	m, e := x.Frexp()
	tenths := m.MulAdd(m.Const(10), counter(m))
	inverse := func(i int) float64 { return logInverses[i%len(logInverses)] }
	r := m.MulAdd(tenths.LookUp(inverse), m.Const(-1))
	// The first part of each logarithm has no bits that would be lost beside any e log 2.
	logarithm := func(i int) Num { return precise.Log(precise.Of(inverse(i))).Times(-1) }
	first := func(i int) float64 {
		unit := byType(x, 0x1p-15, 0x1p-41)
		return math.Round(logarithm(i).Float64()/unit) * unit
	}
	high, low := perExponent(x, precise.Ln2)
	high = e.MulAdd(high, tenths.LookUp(first))
	low = e.MulAdd(low, tenths.LookUp(func(i int) float64 { return logarithm(i).Plus(-first(i)).Float64() }))
	return r.Mul(r).MulAdd(nearLogTail(r), low).Add(r).Add(high)
}

// A piece is a polynomial in the distance from an origin.
type piece struct {
	origin       float64
	coefficients [7]float64
}

// tanhPieces has, for float32, four to each octave of 1 + x: its top bits number them.
var tanhPieces = sync.OnceValue(func() (pieces [16]piece) {
	for nth := range pieces {
		edge := func(i int) float64 { return math.Ldexp(1+float64(i%4)/4, i/4) - 1 }
		pieces[(nth+4*vec.F32.Bias())%len(pieces)] = tanhPiece(edge(nth), edge(nth+1))
	}
	return pieces
})

func tanhPiece(from, to float64) (p piece) {
	single := precision(vec.F32)
	// Of the floats next to the middle, the origin is the one whose tanh rounds the least.
	for x, tries, least := float32(from+to)/2, 0, 1.0; from > 0 && tries < 64; x, tries = math.Nextafter32(x, 0), tries+1 {
		y := precise.Tanh(precise.Of(float64(x)))
		if lost := math.Abs(y.Plus(-y.Round(single)).Float64()); lost < least {
			p.origin, p.coefficients[0], least = float64(x), y.Round(single), lost
		}
	}
	slopes := precise.Curve{From: from - p.origin, To: to - p.origin, At: func(t Num) (value, weight Num) {
		y := precise.Tanh(t.Plus(p.origin))
		return y.Plus(-p.coefficients[0]).Div(t), t.Div(y)
	}}.Fit(single, math.Ldexp(0.5, -single))
	copy(p.coefficients[1:1+len(slopes)], slopes)
	return p
}

func tabledTanh(x Vec) Vec {
	if x.Type != vec.F32 {
		return tanh(x)
	}
	const settled = 9.1 // from here on it rounds to 1
	a, pieces := x.Const(settled).Min(x.Abs()), tanhPieces()
	nth := a.Add(a.Const(1)).As(vec.U32).Shr(x.Type.Mantissa() - 2).As(x.Type)
	t := a.Sub(nth.LookUp(func(i int) float64 { return pieces[i].origin }))
	return withSignOf(x, horner(t, len(piece{}.coefficients), func(k int) Vec {
		return nth.LookUp(func(i int) float64 { return pieces[i].coefficients[k] })
	}))
}
