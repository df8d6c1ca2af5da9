package naive

import (
	"math"
	"math/cmplx"
	"slices"
)

func init() {
	sums, products := reduction("sum", Number, same, sum), reduction("prod", Number, same, product).drawingFactors()
	means := reduction("mean", Inexact, same, mean).Within(1, 2)
	means.Args = func(s Source, t, to Type) Call { // libraries divide a complex infinity differently
		c := Reducing(s, t, to)
		for i, v := range c.Inputs[0].Data {
			if !v.isFinite() && (t.Is(Complex) || to.Is(Complex)) {
				c.Inputs[0].Data[i] = Value{}
			}
		}
		return c
	}
	define(
		sums, sums.as(), products, products.as(), means, means.as(),
		reduction("nansum", Floating, same, skippingNaN(sum)),
		reduction("nanmean", Floating, same, skippingNaN(mean)).Within(1, 0),
		extreme("max", Real, greatest), extreme("min", Real, least),
		extreme("nanmax", Floating, unlessAllNaN(greatest)), extreme("nanmin", Floating, unlessAllNaN(least)),
		position("argmax", greatest), position("argmin", least),
		moments("var", 0, identity[float64]), moments("std", 0, math.Sqrt),
		moments("sample_var", 1, identity[float64]), moments("sample_std", 1, math.Sqrt),
		counting("all", Bool, func(count, n int) Value { return Truth(count == n) }),
		counting("any", Bool, func(count, _ int) Value { return Truth(count > 0) }),
		counting("count_nonzero", Int64, func(count, _ int) Value { return Value{Int: int64(count)} }),
		reduction("logsumexp", Floating, same, logSumExp).drawing(exponents).Within(16, 0).cancelling(),
		Op{Name: "softmax", Takes: Floating, ULP: 64, Args: Reducing, Eval: softmax}.drawing(exponents),
		// vector_norm(a) has the order Ints[0], where ±9 stand for the infinities.
		Op{Name: "vector_norm", Takes: Floating, ULP: 16, AnyZero: true, Eval: vectorNorm, Args: func(s Source, t, to Type) Call {
			c := Reducing(limited{s, Any, exponents}, t, to)
			c.Ints = []int{[]int{2, 1, 0, 3, -1, 9, -9}[s.Int(0, 6)]}
			return c
		}},
		Op{Name: "vecdot", Takes: Number, AnyZero: true, Args: vectors, Eval: vecDot},
	)
}

var exponents = Domain{Lo: -8, Hi: 8, Whole: true}

// drawingFactors draws values whose products are exact in any order.
func (op Op) drawingFactors() Op {
	op = op.drawing(Domain{Lo: -2, Hi: 2, Whole: true, Finite: true, NonZero: true})
	args := op.Args
	op.Args = func(s Source, t, to Type) Call {
		c := args(s, t, to)
		const fewEnough = 12
		for i, v := range c.Inputs[0].Data {
			switch { // in a complex product, the others only turn it
			case i >= fewEnough && t.Is(Complex):
				c.Inputs[0].Data[i] = []Value{{Re: 1}, {Im: 1}, {Re: -1}, {Im: -1}}[int(v.Re+2*v.Im+8)%4]
			case i >= fewEnough && to.Is(Complex):
				c.Inputs[0].Data[i] = sign.apply(t, v)
			}
		}
		return c
	}
	return op
}

// sum wraps in 64-bit integer types, and refuses to in narrower ones.
func sum(t Type, lane []Value) Value {
	var total Value
	for _, v := range lane {
		total = plus.apply(t, total, v)
	}
	return mustFit(t, total)
}

func mustFit(t Type, v Value) Value {
	if t.Is(Integer) && t.Fit(v) != v {
		panic(ErrOverflow)
	}
	return v
}

// product follows the rule of sum.
func product(t Type, lane []Value) Value {
	total := Cast(Value{Int: 1}, Int64, t)
	if t.Is(Integer) && slices.Contains(lane, Value{}) {
		return Value{}
	}
	for _, v := range lane {
		if total = times.apply(t, total, v); t.Is(Integer) && t.Bytes() < 8 && max(total.Int, -total.Int) >= 1<<32 {
			panic(ErrOverflow)
		}
	}
	return mustFit(t, total)
}

func mean(t Type, lane []Value) Value {
	total, n := sum(t, lane), float64(len(lane))
	if t.Is(Complex) {
		return Value{Re: total.Re / n, Im: total.Im / n}
	}
	return Value{Re: total.Re / n}
}

type laneFunc = func(t Type, lane []Value) Value

func skippingNaN(f laneFunc) laneFunc {
	return func(t Type, lane []Value) Value { return f(t, slices.DeleteFunc(slices.Clone(lane), Value.IsNaN)) }
}

func unlessAllNaN(f laneFunc) laneFunc {
	return func(t Type, lane []Value) Value {
		if slices.ContainsFunc(lane, func(v Value) bool { return !v.IsNaN() }) {
			return skippingNaN(f)(t, lane)
		}
		return lane[0]
	}
}

func folding(b binary) laneFunc {
	return func(t Type, lane []Value) Value {
		best := lane[0]
		for _, v := range lane {
			best = b.apply(t, best, v)
		}
		return best
	}
}

var greatest, least = folding(greater), folding(lesser)

func extreme(name string, takes Kind, f laneFunc) Op {
	return reduction(name, takes, same, f).On(Any, Domain{}).refusingEmpty()
}

// position gives the first index along one axis at which f's result stands.
func position(name string, f laneFunc) Op {
	op := reduction(name, Real, always(Int64), func(t Type, lane []Value) Value {
		best := f(t, lane)
		return Value{Int: int64(slices.IndexFunc(lane, func(v Value) bool { return v == best || v.IsNaN() }))}
	})
	eval := op.Eval
	op.Args, op.Eval = AlongAxis, func(c Call) Tensor {
		require(len(c.Axes) == 1, "%s takes one axis", name)
		return eval(c)
	}
	return op.On(Any, Domain{}).refusingEmpty()
}

func moments(name string, correction int, finish func(float64) float64) Op {
	return reduction(name, Floating, same, func(t Type, lane []Value) Value {
		centre, squares := mean(t, lane).Re, 0.0
		for _, v := range lane { // whole numbers, whose sums are exact
			squares += square(v.Re - math.Round(centre))
		}
		squares -= float64(len(lane)) * square(centre-math.Round(centre))
		return Value{Re: finish(squares / float64(max(len(lane)-correction, 0)))}
	}).drawing(Domain{Lo: 90, Hi: 120, Whole: true}).Within(256, 0)
}

func counting(name string, result Type, f func(count, n int) Value) Op {
	return reduction(name, Any, always(result), func(_ Type, lane []Value) Value {
		return f(len(slices.DeleteFunc(slices.Clone(lane), func(v Value) bool { return v == Value{} })), len(lane))
	}).mostlyOn(Any, Domain{Hi: 1, Whole: true})
}

// floatSum keeps what each addition loses, since the terms are not exact.
func floatSum(lane []Value, term func(x float64) float64) float64 {
	total, lost := 0.0, 0.0
	for _, v := range lane {
		x := term(v.Re)
		next := total + x
		if !math.IsInf(next, 0) {
			lost += max(total, x) - next + min(total, x)
		}
		total = next
	}
	return total + lost
}

func logSumExp(_ Type, lane []Value) Value { return Value{Re: math.Log(floatSum(lane, math.Exp))} }

func softmax(c Call) Tensor {
	a := c.Inputs[0]
	totals := Reduce(a.Array, c.Axes, func(lane []Value) Value {
		if total := floatSum(lane, math.Exp); !math.IsInf(total, 0) {
			return Value{Re: total}
		}
		return Value{Re: math.NaN()}
	})
	kept := slices.Clone(a.Shape)
	for axis, listed := range axisSet(c.Axes, len(kept)) {
		if listed || len(c.Axes) == 0 {
			kept[axis] = 1
		}
	}
	return Map(a.Type, []Tensor{a, {Float64, totals.Reshape(kept...)}}, func(x []Value) Value { return Value{Re: math.Exp(x[0].Re) / x[1].Re} })
}

func vectorNorm(c Call) Tensor {
	order := float64(c.Ints[0])
	op := reduction("", Floating, same, func(t Type, lane []Value) Value {
		magnitudes := make([]Value, len(lane))
		for i, v := range lane {
			magnitudes[i].Re = math.Abs(v.Re)
		}
		switch order {
		case 9:
			return greatest(t, append(magnitudes, Value{}))
		case -9:
			return least(t, magnitudes)
		case 0:
			return Value{Re: floatSum(lane, func(x float64) float64 { return float64(Truth(x != 0).Int) })}
		}
		return Value{Re: math.Pow(floatSum(magnitudes, func(x float64) float64 { return math.Pow(x, order) }), 1/order)}
	})
	if order == -9 {
		op = op.refusingEmpty()
	}
	return op.Eval(c)
}

func vectors(s Source, t, _ Type) Call {
	shape := s.Shape(1)
	last := len(shape) - 1
	c := Call{Axes: []int{-1}}
	for _, batch := range s.Narrow(shape[:last], 2) {
		c.Inputs = append(c.Inputs, s.Tensor(t, append(slices.Clip(batch), shape[last]), Domain{Lo: -9, Hi: 9, Whole: true, Finite: t.Is(Complex)}))
	}
	return c
}

func vecDot(c Call) Tensor {
	t, inputs := c.Inputs[0].Type, Broadcast(c.Inputs)
	terms := Build(inputs[0].Shape, func(index []int) Value {
		a := inputs[0].At(index...)
		if t.Is(Complex) {
			a = fromComplex(cmplx.Conj(a.Complex()))
		}
		return times.apply(t, a, inputs[1].At(index...))
	})
	return Tensor{t, Reduce(terms, c.Axes, func(lane []Value) (total Value) {
		for _, v := range lane {
			total = plus.apply(t, total, v)
		}
		return t.Fit(total)
	})}
}
