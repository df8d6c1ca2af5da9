package algo

import (
	"fmt"
	"math"
	"math/big"

	"github.com/ndarray/ndarray/gen/plain"
	"github.com/ndarray/ndarray/gen/precise"
	"github.com/ndarray/ndarray/gen/vec"
)

func trigonometry() Family {
	periodics := []periodic{
		{"Sin", "the sine.", "cmplx.Sin(z)", true, sinOf, singleSin},
		{"Cos", "the cosine.", "cmplx.Cos(z)", false, cosOf, singleCos},
		{"Tan", "the tangent.", "complexTan(z)", true, tanOf, nil},
	}
	var rows []Elementwise
	var reduced []string
	for _, p := range periodics {
		rows, reduced = append(rows, p.row()), append(reduced, p.plainReduced())
	}
	f := elementwiseFamily("trigonometry", append(rows,
		mathRow("Asin", "the arcsine.", 24, unary(asin), "complexAsin(z)"),
		mathRow("Acos", "the arccosine.", 24, unary(acos), "complexAcos(z)"),
		mathRow("Atan", "the arctangent.", 28, unary(func(a Vec) Vec { return atan2(a, a.Const(1)) }), "complexAtan(z)"),
		mathRow("Atan2", "the angle of the point (b, a), from -π to π.", 32, binary(atan2), ""),
	))
	f.Loops = append(append(f.Loops, reduced...), quarterTurnsPerRadian())
	return f
}

// An angle is some quarter turns, counted in the low bits of a float, and a
// rest of at most an eighth of a turn, or a little over.
type angle struct {
	quarters Vec
	rest     pair
}

const widestRest = 0.81

// A periodic is a function of an angle.
type periodic struct {
	name, doc, complexGo string
	odd                  bool
	of                   func(angle) Vec
	single               func(x Vec) Vec // a shorter way that is accurate enough in float32, or nil
}

// reducible is how far three floats of π reach. Package loops reduces larger
// angles with integers.
func reducible(t vec.Type) float64 { return map[vec.Type]float64{vec.F32: 0x1p17, vec.F64: 0x1p40}[t] }

func (p periodic) row() Elementwise {
	e := mathRow(p.name, p.doc, 20, unary(func(x Vec) Vec {
		if x.Type == vec.F32 && p.single != nil {
			return p.single(x)
		}
		y := p.of(reduce(x.Abs()))
		if p.odd {
			return y.XorSign(x)
		}
		return y
	}), p.complexGo)
	e.Go[vec.Float] = fmt.Sprintf("T(ofAnyAngle(float64(a), %v, %s, %sReduced))", reducible(vec.F64), e.loweredName(), lowerFirst(p.name))
	e.Below = reducible
	return e
}

func (p periodic) plainReduced() string {
	return plain.Function(lowerFirst(p.name)+"Reduced", []string{"quarters", "high", "low"},
		func(x []Vec) Vec { return p.of(angle{x[0], pair{x[1], x[2]}}) })
}

// quarterTurnsPerRadian returns the source of a table of the bits of 2/π.
func quarterTurnsPerRadian() string {
	const words = 20
	fraction := precise.Of(2).Div(precise.LongPi).Ldexp(64 * (words - 1)).Trunc()
	source := "// twoOverPi is 2/π, in words from the units down.\nvar twoOverPi = [...]uint64{\n"
	for i := words - 1; i >= 0; i-- {
		word := new(big.Int).Rsh(fraction, uint(64*i))
		source += fmt.Sprintf("%#016x,\n", word.And(word, new(big.Int).SetUint64(math.MaxUint64)))
	}
	return source + "}\n"
}

// counter returns a float whose last place is 1, so that adding it rounds to a whole number.
func counter(like Vec) Vec { return like.Const(math.Ldexp(1.5, like.Type.Mantissa())) }

// inThree returns three floats that add up to c.
func inThree(like Vec, c Num) (parts [3]Vec) {
	for i := range parts {
		part := c.Round(precision(like.Type))
		parts[i], c = like.Const(part), c.Plus(-part)
	}
	return parts
}

var wideSinTail = oddTail(0.15, 1.6, precise.Sin)

// sinBeyond returns the sine of x less n half turns, which must leave a quarter
// turn at most. It is negated if the sign bit of flip is set.
func sinBeyond(x, n, flip Vec) Vec {
	for _, part := range inThree(x, precise.Pi) {
		x = n.MulSub(part, x)
	}
	x = x.Xor(flip) // early, which frees a register
	// Rounding the square would cost a third of a last place, where the sine is near 1.
	const slope = -0.13 // of the tail there, against the square
	square := x.Mul(x)
	y := x.MulAdd(square.MulAdd(wideSinTail(square), x.MulSub(x, square).Mul(x.Const(-slope))), x)
	// Where the sine rounds to 1, people notice if it is a last place short.
	peak := square.Sub(x.Const(math.Pi * math.Pi / 4)).Abs().Less(x.Const(math.Pi * 0x1p-12))
	return peak.Select(withSignOf(x, x.Const(1)), y)
}

func singleSin(x Vec) Vec {
	a := x.Abs()
	count := a.MulAdd(a.Const(1/math.Pi), counter(a))
	return sinBeyond(a, count.Sub(counter(a)), angle{quarters: count}.bit(0).XorSign(x))
}

func singleCos(x Vec) Vec {
	a := x.Abs()
	count := a.MulAdd(a.Const(1/math.Pi), a.Const(0.5)).Add(counter(a))
	return sinBeyond(a, count.Sub(counter(a)).Sub(a.Const(0.5)), angle{quarters: count}.bit(0))
}

func reduce(x Vec) angle {
	quarters := x.MulAdd(x.Const(2/math.Pi), counter(x))
	minusN, quarter := counter(x).Sub(quarters), inThree(x, halfPi)
	second := minusN.Mul(quarter[1])
	rest := exactSum(minusN.MulAdd(quarter[0], x), second)
	rest.low = rest.low.Sub(minusN.MulSub(quarter[2], minusN.MulSub(quarter[1], second)))
	return angle{quarters, rest}
}

var (
	sinTail = oddTail(0.2, widestRest, precise.Sin)
	// cosTail is the P for which cos r is 1 + r²P(r²).
	cosTail = polynomial(0.2, over(0, widestRest*widestRest, func(square Num) (value, weight Num) {
		y := precise.Cos(square.Sqrt())
		return y.Plus(-1).Div(square), square.Div(y)
	}))
)

// sinCos returns the sine and cosine of the rest.
func (a angle) sinCos() (sin, cos pair) {
	r, low := a.rest.high, a.rest.low
	square := r.Mul(r)
	return pair{r, r.Mul(square).MulAdd(sinTail(square), low)}, pair{r.Const(1), r.MulSub(low, square.Mul(cosTail(square)))}
}

// bit returns one bit of the count of quarters, moved to the sign.
func (a angle) bit(n int) Vec {
	t := a.quarters.Type
	return a.quarters.As(t.Uint()).Shl(t.Bits() - 1 - n).As(t)
}

func sinOf(a angle) Vec {
	sin, cos := a.sinCos()
	return a.bit(0).IsNegative().Select(cos.sum(), sin.sum()).XorSign(a.bit(1))
}

func cosOf(a angle) Vec {
	a.quarters = a.quarters.Add(a.quarters.Const(1))
	return sinOf(a)
}

func tanOf(a angle) Vec {
	sin, cos := a.sinCos()
	sin, cos = exactSum(sin.high, sin.low), exactSum(cos.high, cos.low)
	turned := a.bit(0).IsNegative()
	pick := func(yes, no pair) pair { return pair{turned.Select(yes.high, no.high), turned.Select(yes.low, no.low)} }
	return pick(cos, sin).over(pick(sin, cos)).sum().Xor(a.bit(0))
}

var asinTail = oddTail(0.2, 0.5, precise.Asin)

// smallAsin returns asin |x| if that is small, and otherwise half of acos |x|.
func smallAsin(x Vec) (y Vec, small Mask) {
	a, half := x.Abs(), x.Const(0.5)
	small = a.Less(half)
	square := small.Select(a.Mul(a), a.MulSub(half, half))
	s := small.Select(a, square.Sqrt())
	return s.MulAdd(square.Mul(asinTail(square)), s), small
}

// subtractFrom returns c - y, with the part of c that no float holds.
func subtractFrom(c Num, y Vec) Vec {
	high, low := longConstant(y, c)
	return high.Sub(y.Sub(low))
}

var halfPi = precise.Pi.Times(0.5)

func asin(x Vec) Vec {
	y, small := smallAsin(x)
	return withSignOf(x, small.Select(y, subtractFrom(halfPi, y.Add(y))))
}

func acos(x Vec) Vec {
	y, small := smallAsin(x)
	twice := y.Add(y)
	return small.Select(subtractFrom(halfPi, withSignOf(x, y)), x.IsNegative().Select(subtractFrom(precise.Pi, twice), twice))
}

var atanTail = oddTail(0.4, 1, precise.Atan)

func atan2(y, x Vec) Vec {
	a, b := y.Abs(), x.Abs()
	steep := a.Greater(b)
	ratio := steep.Select(b, a).Div(steep.Select(a, b))
	// Two zeros or two infinities have no ratio.
	result := odd(a.Equal(b).Select(a.NonZero().Ones(a.Type), ratio), atanTail)
	result = steep.Select(subtractFrom(halfPi, result), result)
	return withSignOf(y, x.IsNegative().Select(subtractFrom(precise.Pi, result), result))
}
