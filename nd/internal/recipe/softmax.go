package recipe

import (
	"math"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A PerLane is a temporary array with one value for each lane of a reduction.
type PerLane struct {
	data                 []byte
	size                 int
	whole, dropped, kept strided.Layout
	mask                 uint64
}

// Borrow makes room for the lanes along the axes in mask of l's shape.
func (p *PerLane) Borrow(l *strided.Layout, mask uint64, t dtype.DType) (loan *mem.Loan) {
	l.Drop(&p.kept, mask)
	p.dropped.SetDense(p.kept.Dims())
	p.dropped.Restore(&p.kept, mask)
	p.whole, p.mask, p.size = *l, mask, t.Size()
	p.data, loan = mem.Borrow[byte](p.dropped.Size() * p.size)
	return loan
}

// Reduce sets the values to those of r on inputs.
func (p *PerLane) Reduce(r *Reduction, inputs ...engine.Operand) {
	dst := p.Dropped()
	engine.Reduce(&dst, inputs, p.whole.Dims(), p.mask, r.Program(), &r.Reducer)
}

func (p *PerLane) fold(fold Fold, src engine.Operand, t dtype.DType) {
	var r Reduction
	fold(raw.Borrow(&r), r.Input(t), Working(t))
	p.Reduce(&r, src)
}

// Dropped returns the values without the reduced axes.
func (p *PerLane) Dropped() engine.Operand { return engine.Bytes(p.data, &p.dropped, p.size) }

// Kept returns the values with those axes at length 1, so that they broadcast.
func (p *PerLane) Kept() engine.Operand { return engine.Bytes(p.data, &p.kept, p.size) }

// shiftedExp adds the exponential of x less peak.
func (r *Recipe) shiftedExp(x, peak Value) Value {
	return r.Apply(&loops.Exp, r.Apply(&loops.Sub, r.Widen(x), peak))
}

func (p *PerLane) sumOfExp(src engine.Operand, t dtype.DType, peaks *PerLane) {
	var r Reduction
	Sum(&r, r.shiftedExp(r.Input(t), r.Input(Working(t))), Working(t))
	p.Reduce(&r, src, peaks.Kept())
}

// LogSumExp reduces src, which has the shape of l and some elements.
func LogSumExp(dst, src engine.Operand, l *strided.Layout, mask uint64, t dtype.DType) {
	var peaks, sums PerLane
	working := Working(t)
	defer peaks.Borrow(l, mask, working).Return()
	defer sums.Borrow(l, mask, working).Return()
	peaks.fold(Max, src, t)
	// An infinite peak less itself would be NaN.
	var bounds [2]engine.Constant
	largest := math.MaxFloat64
	if working == dtype.TypeFloat32 {
		largest = math.MaxFloat32
	}
	engine.Apply(loops.Clip.For(working), 0, []engine.Operand{
		peaks.Dropped(), peaks.Dropped(), Float(&bounds[0], working, -largest), Float(&bounds[1], working, largest),
	})
	sums.sumOfExp(src, t, &peaks)
	var r Recipe
	sum, peak := r.Input(working), r.Input(working)
	r.Round(r.Apply(&loops.Add, r.Apply(&loops.Log, sum), peak), t)
	r.Map(dst, sums.Dropped(), peaks.Dropped())
}

// Softmax takes the arguments of LogSumExp, but dst has the shape of src.
func Softmax(dst, src engine.Operand, l *strided.Layout, mask uint64, t dtype.DType) {
	if softmaxOfRows(&dst, &src, l, mask, t) {
		return
	}
	var peaks, sums PerLane
	working := Working(t)
	defer peaks.Borrow(l, mask, working).Return()
	defer sums.Borrow(l, mask, working).Return()
	peaks.fold(Max, src, t)
	var r Recipe
	x, peak := r.Input(t), r.Input(working)
	if IsHalf(t) { // dst cannot keep the exponentials, so they are computed twice
		sums.sumOfExp(src, t, &peaks)
		sum := r.Input(working)
		r.Round(r.Apply(&loops.Div, r.shiftedExp(x, peak), sum), t)
		r.Map(dst, src, peaks.Kept(), sums.Kept())
		return
	}
	r.shiftedExp(x, peak)
	r.Map(dst, src, peaks.Kept())
	sums.fold(Sum, dst, t)
	engine.Apply(loops.Reciprocal.For(t), loops.Reciprocal.Cost(t), []engine.Operand{sums.Dropped(), sums.Dropped()})
	engine.Apply(loops.Mul.For(t), 0, []engine.Operand{dst, dst, sums.Kept()})
}
