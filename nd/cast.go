package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Cast returns a new array of the elements of a, converted to U.
//
// A float becomes an integer by truncating and saturating, and NaN gives 0.
// Integers wrap. Narrowing a float rounds once, to nearest even. Anything
// becomes a bool by != 0. It panics with [ErrDType] from complex to real.
func Cast[U, T dtype.Element](a Array[T]) (result Array[U]) {
	castTyped("nd.Cast", &result, fresh, &a)
	return
}

// CastInto writes [Cast] to dst.
func CastInto[U, T dtype.Element](dst Array[U], a Array[T]) {
	castTyped("nd.CastInto", &dst, given, &a)
}

func castTyped[U, T any](op string, dst *Array[U], where target, a *Array[T]) {
	if to, t := dtype.Of[U](), dtype.Of[T](); to == t || !applyShort(op, loops.CastTo(to), dst, where, a, a) {
		cast(op, dst, where, &a.layout, a.operand(), t)
	}
}

// Convert is [Cast] for an array whose type is known only at run time.
func Convert[U dtype.Element](a AnyArray) (result Array[U], err error) {
	const op = "nd.Convert"
	if a == nil {
		return result, errs.In(op, errs.New(errs.DType, "the array is nil"))
	}
	data, layout, t := a.erased()
	if err = Try(func() { cast(op, &result, fresh, &layout, engine.Bytes(data, &layout, t.Size()), t) }); err != nil {
		return Array[U]{}, err
	}
	return result, nil
}

func cast[U any](op string, dst *Array[U], where target, l *strided.Layout, src engine.Operand, t dtype.DType) {
	to := dtype.Of[U]()
	mustConvert(op, to, t)
	dst.receive(op, where, l.Dims())
	operands := [...]engine.Operand{dst.operand(), src}
	if to == t {
		engine.Copy(&operands[0], &operands[1])
		return
	}
	engine.Apply(loops.CastTo(to).For(t), 0, operands[:])
}

func mustConvert(op string, to, t dtype.DType) {
	if t == dtype.Other {
		fail(op, errs.DType, "cannot convert to %s from elements that are neither numbers nor bools", to)
	} else if t.IsComplex() && !to.IsComplex() && to != dtype.TypeBool {
		fail(op, errs.DType, "cannot convert %s to %s: choose Real, Imag or Magnitude", t, to)
	}
}
