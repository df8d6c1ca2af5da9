package recipe

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// Running writes the running sums, or products, of src along an axis. It
// converts from type t to type to, and carries the totals in 64 bits.
func Running(dst, src *engine.Operand, axis int, to, t dtype.DType, multiply bool) raw.Fault {
	wide := dtype.TypeFloat64
	if to.IsComplex() {
		wide = dtype.TypeComplex128
	} else if to.IsInteger() && !(multiply && isNarrow(to)) { // see Prod
		wide = dtype.TypeInt64
	}
	var r Recipe
	x := r.Input(t)
	if !holds(to, t) {
		x = r.Cast(x, to)
	}
	// The scan works in place, so even the right type is copied.
	x = r.Run(loops.CastTo(wide).For(x.Type), wide, x)
	at := r.length
	if isNarrow(to) {
		r.Run(loops.Narrow.For(to), to, r.Cast(x, dtype.TypeInt64))
	} else {
		r.Run(loops.CastTo(to).For(wide), to, x)
	}
	scanner := engine.Scanner{After: at, Across: loops.RunningSum(wide), Combine: loops.Add.For(wide)}
	if multiply {
		scanner.Across, scanner.Combine = loops.RunningProduct(wide), loops.Mul.For(wide)
	}
	p := r.finished()
	return engine.Scan(dst, src, axis, &p, scanner)
}
