package naive

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

func init() {
	define(
		alongAxis("sort", Real, same, identity[int], sorted).ordering().anyZero(),
		alongAxis("argsort", Real, always(Int64), identity[int], func(t Type, lane []Value) []Value { return ranks(lane, t.compare) }).ordering(),
		// top_k gives the positions of the Ints[0] greatest, or of all if there are fewer.
		Op{Name: "top_k", Takes: Real, Args: withInts(AlongAxis, func(s Source, _ []int) []int { return []int{s.Length(300)} }), Eval: func(c Call) Tensor {
			a := c.Inputs[0]
			k := min(c.Ints[0], a.Shape[Axis(c.Axes[0], len(a.Shape))])
			return Tensor{Int64, MapLanes(a.Array, c.Axes[0], k, func(lane []Value) []Value {
				return ranks(lane, func(x, y Value) int { return a.Type.compare(y, x) })
			})}
		}}.ordering(),
		// quantile takes Ints[0] eighths.
		Op{Name: "quantile", Takes: Floating, AnyZero: true, Args: withInts(Reducing, func(s Source, _ []int) []int { return draws(s, 1, 0, 8) }), Eval: func(c Call) Tensor {
			t := c.Inputs[0].Type
			return Tensor{t, Reduce(c.Inputs[0].Array, c.Axes, func(lane []Value) Value { return t.Fit(quantile(t, lane, float64(c.Ints[0])/8)) })}
		}}.drawing(Domain{Lo: -200, Hi: 200, Whole: true}),
		reduction("median", Floating, same, func(t Type, lane []Value) Value { return quantile(t, lane, 0.5) }).
			drawing(Domain{Lo: -200, Hi: 200, Whole: true}),
		// searchsorted sorts the elements of its first input. Its side is Text.
		Op{Name: "searchsorted", Takes: Real, Args: searching, Eval: func(c Call) Tensor {
			t, entries := c.Inputs[0].Type, sorted(c.Inputs[0].Type, c.Inputs[0].Data)
			return Map(Int64, c.Inputs[1:], func(x []Value) Value {
				return Value{Int: int64(sort.Search(len(entries), func(i int) bool {
					order := t.compare(entries[i], x[0])
					return order > 0 || order == 0 && c.Text == "left"
				}))}
			})
		}}.ordering(),
		Op{Name: "isin", Takes: Any, Args: searching, Eval: func(c Call) Tensor {
			set := map[Value]bool{}
			for _, v := range c.Inputs[1].Data {
				set[v] = true
			}
			return Map(Bool, c.Inputs[:1], func(x []Value) Value { return Truth(set[x[0]]) })
		}}.ordering(),
		overUnique("unique_values", func(a Tensor, values []Value, _ []int) Tensor { return vector(a.Type, values) }),
		overUnique("unique_inverse", func(a Tensor, _ []Value, inverse []int) Tensor {
			return Tensor{Int64, Array[Value]{a.Shape, integers(inverse)}}
		}),
		overUnique("unique_counts", func(_ Tensor, values []Value, inverse []int) Tensor { return tally(inverse, len(values)) }),
		overUnique("unique_indices", func(_ Tensor, values []Value, inverse []int) Tensor {
			first := make([]int, len(values))
			for i, nth := range slices.Backward(inverse) {
				first[nth] = i
			}
			return vector(Int64, integers(first))
		}),
		// The least length of bincount is Ints[0].
		Op{Name: "bincount", Takes: Integer, Args: withInts(Broadcasting(1), func(s Source, _ []int) []int { return draws(s, 1, 0, 9) }), Eval: func(c Call) Tensor {
			bins, length := positions(c.Inputs[0], 1<<20).Data, c.Ints[0]
			for i, bin := range bins {
				if length = max(length, bin+1); c.Inputs[0].Data[i].Int < 0 {
					panic(ErrIndex)
				}
			}
			return tally(bins, length)
		}}.drawing(Domain{Hi: 100}),
		// The edges of histogram are Ints, sorted, in halves.
		Op{Name: "histogram", Takes: Real, Args: withInts(Broadcasting(1), func(s Source, _ []int) []int { return draws(s, s.Int(2, 9), -20, 20) }), Eval: histogram}.
			drawing(Domain{Lo: -12, Hi: 12, Whole: true}),
	)
}

// ordering draws from the whole type, or from a few values so that there are ties.
func (op Op) ordering() Op {
	return op.On(Real, Domain{}).sometimes(op.drawing(Domain{Lo: -3, Hi: 3, Whole: true}))
}

func (op Op) sometimes(other Op) Op {
	args := op.Args
	op.Args = func(s Source, t, to Type) Call {
		if s.Int(0, 2) == 2 {
			return other.Args(s, t, to)
		}
		return args(s, t, to)
	}
	return op
}

// compare puts NaN last.
func (t Type) compare(a, b Value) int {
	if a.IsNaN() || b.IsNaN() {
		return int(Truth(a.IsNaN()).Int - Truth(b.IsNaN()).Int)
	}
	return cmp.Or(int(Truth(t.Less(b, a)).Int-Truth(t.Less(a, b)).Int), cmp.Compare(a.Im, b.Im))
}

func sorted(t Type, lane []Value) []Value { return slices.SortedFunc(slices.Values(lane), t.compare) }

func ranks(lane []Value, compare func(a, b Value) int) []Value {
	order := numbered([]int{len(lane)}).Data
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(compare(lane[i], lane[j]), i-j) })
	return integers(order)
}

func integers(ints []int) (values []Value) {
	for _, i := range ints {
		values = append(values, Value{Int: int64(i)})
	}
	return values
}

func vector(t Type, values []Value) Tensor {
	return Tensor{t, Array[Value]{[]int{len(values)}, values}}
}

func quantile(t Type, lane []Value, q float64) Value {
	if len(lane) == 0 || slices.ContainsFunc(lane, Value.IsNaN) {
		return Value{Re: math.NaN()}
	}
	lane = sorted(t, lane)
	whole, weight := math.Modf(q * float64(len(lane)-1))
	if weight == 0 {
		return lane[int(whole)]
	}
	return Value{Re: lane[int(whole)].Re*(1-weight) + lane[int(whole)+1].Re*weight}
}

func searching(s Source, t, _ Type) Call {
	return Call{[]Tensor{s.Tensor(t, s.Shape(0), Domain{}), s.Tensor(t, s.Shape(0), Domain{})}, Params{Text: []string{"left", "right"}[s.Int(0, 1)]}}
}

// overUnique defines an operation on the distinct values, and where among them each element is.
func overUnique(name string, f func(a Tensor, values []Value, inverse []int) Tensor) Op {
	return Op{Name: name, Takes: Any, AnyZero: true, Args: Broadcasting(1), Eval: func(c Call) Tensor {
		a := c.Inputs[0]
		values := slices.CompactFunc(sorted(a.Type, a.Data), func(x, y Value) bool { return a.Type.compare(x, y) == 0 })
		inverse := make([]int, len(a.Data))
		for i, v := range a.Data {
			inverse[i], _ = slices.BinarySearchFunc(values, v, a.Type.compare)
		}
		return f(a, values, inverse)
	}}.ordering().On(Complex, Domain{Lo: -2, Hi: 2, Whole: true, Finite: true}) // which complex NaN stands for all is open
}

func tally(bins []int, length int) Tensor {
	counts := make([]int, length)
	for _, bin := range bins {
		counts[bin]++
	}
	return vector(Int64, integers(counts))
}

func histogram(c Call) Tensor {
	edges, bins := slices.Sorted(slices.Values(c.Ints)), []int(nil)
	for _, v := range c.Inputs[0].Cast(Float64).Data {
		for bin, upper := range edges[1:] {
			if x := 2 * v.Re; float64(edges[bin]) <= x && (x < float64(upper) || x == float64(upper) && bin == len(edges)-2) {
				bins = append(bins, bin)
			}
		}
	}
	return tally(bins, len(edges)-1)
}
