package recipe

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A Reduction is a recipe, and the way in which its value is folded.
type Reduction struct {
	Recipe
	engine.Reducer
	// OfNothing is the result for no elements, unless they are refused.
	OfNothing      float64
	RefusesNothing bool
}

// A Fold sets up r to reduce x to results of type to.
type Fold func(r *Reduction, x Value, to dtype.DType)

// Reduce folds the axes in mask of the recipe's values, which have the shape of
// l, to dst of type t.
func (r *Reduction) Reduce(dst *engine.Operand, t dtype.DType, inputs []engine.Operand, l *strided.Layout, mask uint64) error {
	return r.ReduceProgram(dst, t, inputs, l, mask, r.Program())
}

// ReduceProgram is Reduce for the values of another program.
func (r *Reduction) ReduceProgram(dst *engine.Operand, t dtype.DType, inputs []engine.Operand, l *strided.Layout, mask uint64, p *engine.Program) error {
	if l.Size() > 0 {
		if fault := engine.Reduce(dst, inputs, l.Dims(), mask, p, &r.Reducer); fault != raw.NoFault {
			return fault.Err()
		}
		return nil
	}
	for axis, n := range l.Dims() {
		if n == 0 && mask>>axis&1 != 0 && r.RefusesNothing {
			return errs.New(errs.Empty, "axis %d of shape %s has no elements to choose from", axis, strided.Tuple(l.Dims()))
		}
	}
	r.fillWithNothing(dst, t)
	return nil
}

// fold makes the first pass, which writes a plane of type state, and returns what it reads.
func (r *Reduction) fold(across, down *loops.Op, x Value, plane int, state dtype.DType) Value {
	if across.For(x.Type) == nil {
		x = r.Widen(x)
	}
	r.Inputs[0], r.InputSize = x.Slot, x.Type.Size()
	r.Passes[0] = r.pass(across, down, x, plane, state)
	return x
}

func (r *Reduction) pass(across, down *loops.Op, x Value, plane int, state dtype.DType) engine.Pass {
	r.Sizes[plane] = state.Size()
	return engine.Pass{Across: across.For(x.Type), Down: down.For(x.Type), Plane: plane}
}

func (r *Reduction) then(kernel raw.Kernel) {
	for i := range r.Finish {
		if r.Finish[i] == nil {
			r.Finish[i] = kernel
			return
		}
	}
	panic("recipe: too many finishing steps")
}

// settle takes results from their working type, or from int64, to type t.
func (r *Reduction) settle(t dtype.DType) {
	if IsHalf(t) {
		r.then(loops.ToHalf(t))
	} else if isNarrow(t) {
		r.then(loops.Narrow.For(t))
	}
}

func isNarrow(t dtype.DType) bool { return (t.IsInteger() || t == dtype.TypeBool) && t.Size() < 8 }

// simple is a fold of one plane, whose states merge as its terms do.
func (r *Reduction) simple(across, down, merge *loops.Op, x Value, state dtype.DType) {
	r.fold(across, down, x, 0, state)
	r.Merge = merge.For(state)
}

// total adds, and returns the type of the state.
func (r *Reduction) total(x Value) dtype.DType {
	state := Working(x.Type)
	if isNarrow(state) {
		state = dtype.TypeInt64
	}
	r.simple(&loops.SumAcross, &loops.SumDown, &loops.Add, x, state)
	return state
}

// Sum is the fold of that name in package nd, as are those below.
func Sum(r *Reduction, x Value, to dtype.DType) {
	r.total(x)
	r.settle(to)
}

// totalAs adds x as the working type of to. Where converting the terms would
// change none of them, it converts only the total.
func (r *Reduction) totalAs(x Value, to dtype.DType) {
	if !holds(to, x.Type) {
		x = r.Cast(x, to)
	}
	if state := r.total(x); state == dtype.TypeInt64 && to.IsFloat() {
		r.then(loops.CastTo(Working(to)).For(state))
	}
}

// holds reports whether type to has every value of t, whose sums it can take over.
func holds(to, t dtype.DType) bool {
	switch {
	case IsHalf(t):
		return to == dtype.TypeFloat32
	case !isNarrow(t) || to.IsComplex():
		return false
	}
	return t == dtype.TypeBool || to.Size() > t.Size() && (to.IsFloat() || to.IsSigned() || !t.IsSigned())
}

// SumAs converts first.
func SumAs(r *Reduction, x Value, to dtype.DType) {
	r.totalAs(x, to)
	r.settle(to)
}

func (r *Reduction) average(to dtype.DType) {
	r.then(loops.FinishMean.For(Working(to)))
	r.OfNothing = math.NaN()
}

// Mean divides the sum.
func Mean(r *Reduction, x Value, to dtype.DType) {
	r.total(x)
	r.average(to)
	r.settle(to)
}

// MeanAs converts first.
func MeanAs(r *Reduction, x Value, to dtype.DType) {
	r.totalAs(x, to)
	r.average(to)
	r.settle(to)
}

// Prod multiplies narrow integers as float64, where an overflow shows. A zero
// after an overflow gives NaN, which converts to the 0 that is due.
func Prod(r *Reduction, x Value, to dtype.DType) {
	state := Working(x.Type)
	if isNarrow(state) {
		state = dtype.TypeFloat64
		r.then(loops.CastToInt64.For(state))
	}
	r.simple(&loops.ProdAcross, &loops.ProdDown, &loops.Mul, x, state)
	r.settle(to)
	r.OfNothing, r.InOrder = 1, !x.Type.IsInteger()
}

// ProdAs converts first.
func ProdAs(r *Reduction, x Value, to dtype.DType) { Prod(r, r.Cast(x, to), to) }

func (r *Reduction) extreme(across, down, merge *loops.Op, x Value, to dtype.DType) {
	r.simple(across, down, merge, x, Working(x.Type))
	if r.RefusesNothing = true; IsHalf(to) {
		r.settle(to)
	}
}

// Max propagates NaN.
func Max(r *Reduction, x Value, to dtype.DType) {
	r.extreme(&loops.MaxAcross, &loops.MaxDown, &loops.Maximum, x, to)
}

// Min propagates NaN.
func Min(r *Reduction, x Value, to dtype.DType) {
	r.extreme(&loops.MinAcross, &loops.MinDown, &loops.Minimum, x, to)
}

// NanMax skips NaN.
func NanMax(r *Reduction, x Value, to dtype.DType) {
	r.extreme(&loops.NanMaxAcross, &loops.NanMaxDown, &loops.NanMaximum, x, to)
}

// NanMin skips NaN.
func NanMin(r *Reduction, x Value, to dtype.DType) {
	r.extreme(&loops.NanMinAcross, &loops.NanMinDown, &loops.NanMinimum, x, to)
}

// NanSum skips NaN.
func NanSum(r *Reduction, x Value, to dtype.DType) {
	r.simple(&loops.NanSumAcross, &loops.NanSumDown, &loops.Add, x, Working(x.Type))
	r.settle(to)
}

// NanMean keeps a sum and a count.
func NanMean(r *Reduction, x Value, to dtype.DType) {
	x = r.fold(&loops.NanSumAcross, &loops.NanSumDown, x, 0, Working(x.Type))
	r.Passes[1] = r.pass(&loops.NanCountAcross, &loops.NanCountDown, x, 1, dtype.TypeInt64)
	r.Merge, r.OfNothing = loops.MergeNanMean.For(x.Type), math.NaN()
	r.then(loops.FinishNanMean.For(x.Type))
	r.settle(to)
}

func (r *Reduction) truth(x Value) Value {
	if x.Type != dtype.TypeBool {
		return r.Run(loops.CastToBool.For(x.Type), dtype.TypeBool, x)
	}
	return x
}

// All is the least truth.
func All(r *Reduction, x Value, _ dtype.DType) {
	r.simple(&loops.MinAcross, &loops.MinDown, &loops.Minimum, Value{r.truth(x).Slot, dtype.TypeUint8}, dtype.TypeUint8)
	r.OfNothing = 1
}

// Any is the greatest truth.
func Any(r *Reduction, x Value, _ dtype.DType) {
	r.simple(&loops.MaxAcross, &loops.MaxDown, &loops.Maximum, Value{r.truth(x).Slot, dtype.TypeUint8}, dtype.TypeUint8)
}

// CountNonzero is the sum of the truths.
func CountNonzero(r *Reduction, x Value, to dtype.DType) { Sum(r, r.truth(x), to) }

// locate finds a tile's extreme, and then looks for it while the tile is in cache.
func (r *Reduction) locate(across, down, merge *loops.Op, x Value, to dtype.DType) {
	x = r.fold(across, down, r.Widen(x), 1, Working(x.Type))
	r.Passes[1] = r.pass(&loops.LocateAcross, &loops.LocateDown, x, 0, dtype.TypeInt64)
	r.Merge, r.Ordered, r.RefusesNothing = merge.For(x.Type), true, true
	r.settle(to)
}

// ArgMax gives the first of equals.
func ArgMax(r *Reduction, x Value, to dtype.DType) {
	r.locate(&loops.MaxAcross, &loops.MaxDown, &loops.MergeArgMax, x, to)
}

// ArgMin gives the first of equals.
func ArgMin(r *Reduction, x Value, to dtype.DType) {
	r.locate(&loops.MinAcross, &loops.MinDown, &loops.MergeArgMin, x, to)
}

func (r *Reduction) variance(x Value, correction int, root bool, to dtype.DType) {
	x = r.fold(&loops.MomentsAcross, &loops.MomentsDown, r.Widen(x), 0, Working(x.Type))
	r.Sizes[1], r.Sizes[2] = r.Sizes[0], r.Sizes[0]
	r.Merge, r.Correction = loops.MergeMoments.For(x.Type), correction
	if r.average(to); root {
		r.then(loops.Sqrt.For(x.Type))
	}
	r.settle(to)
}

// Var divides by the count.
func Var(r *Reduction, x Value, to dtype.DType) { r.variance(x, 0, false, to) }

// Std is the root of Var.
func Std(r *Reduction, x Value, to dtype.DType) { r.variance(x, 0, true, to) }

// SampleVar divides by one less.
func SampleVar(r *Reduction, x Value, to dtype.DType) { r.variance(x, 1, false, to) }

// SampleStd is the root of SampleVar.
func SampleStd(r *Reduction, x Value, to dtype.DType) { r.variance(x, 1, true, to) }

// Dot adds the products of x, conjugated, and y. Integers wrap.
func Dot(r *Reduction, x, y Value, to dtype.DType) {
	if x.Type.IsComplex() {
		x = r.Apply(&loops.Conj, x)
	}
	SumOfProducts(r, x, y, to)
}

// SumOfProducts is Dot without conjugating.
func SumOfProducts(r *Reduction, x, y Value, to dtype.DType) {
	if x.Type.IsComplex() {
		r.total(r.Apply(&loops.Mul, x, y))
		return
	}
	r.products(r.Widen(x), r.Widen(y))
	if IsHalf(to) {
		r.settle(to)
	}
}

func (r *Reduction) products(x, y Value) {
	r.simple(&loops.DotAcross, &loops.DotDown, &loops.Add, x, x.Type)
	r.Inputs[1] = y.Slot
}

// Norm sets up the vector norm of an order that needs no power, and reports whether it is one.
func Norm(r *Reduction, x Value, order float64) bool {
	to := x.Type
	switch order {
	case 0:
		SumAs(r, r.truth(x), to)
	case 1:
		Sum(r, r.Apply(&loops.Abs, r.Widen(x)), to)
	case 2:
		x = r.Widen(x)
		r.products(x, x)
		r.then(loops.Sqrt.For(x.Type))
		r.settle(to)
	case math.Inf(1):
		Max(r, r.Apply(&loops.Abs, r.Widen(x)), to)
		r.RefusesNothing = false
	case math.Inf(-1):
		Min(r, r.Apply(&loops.Abs, r.Widen(x)), to)
	default:
		return false
	}
	return true
}

// fillWithNothing sets dst, of type t, to the result for no elements.
func (r *Reduction) fillWithNothing(dst *engine.Operand, t dtype.DType) {
	var constant engine.Constant
	value, from := engine.Hold(&constant, r.OfNothing), dtype.TypeFloat64
	if t.IsComplex() && math.IsNaN(r.OfNothing) {
		value, from = engine.Hold(&constant, complex(r.OfNothing, r.OfNothing)), dtype.TypeComplex128
	}
	engine.Apply(loops.CastTo(t).For(from), 0, []engine.Operand{*dst, value})
}
