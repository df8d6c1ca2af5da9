package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/recipe"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Real returns the real parts of a, as type U.
func Real[U dtype.Float, T dtype.Complex](a Array[T]) (result Array[U]) {
	onePart("nd.Real", &result, fresh, &a, 0)
	return
}

// RealInto writes [Real] to dst.
func RealInto[U dtype.Float, T dtype.Complex](dst Array[U], a Array[T]) {
	onePart("nd.RealInto", &dst, given, &a, 0)
}

// Imag returns the imaginary parts of a, as type U.
func Imag[U dtype.Float, T dtype.Complex](a Array[T]) (result Array[U]) {
	onePart("nd.Imag", &result, fresh, &a, 1)
	return
}

// ImagInto writes [Imag] to dst.
func ImagInto[U dtype.Float, T dtype.Complex](dst Array[U], a Array[T]) {
	onePart("nd.ImagInto", &dst, given, &a, 1)
}

// Magnitude returns the absolute values of a, as type U.
func Magnitude[U dtype.Float, T dtype.Complex](a Array[T]) (result Array[U]) {
	bothParts("nd.Magnitude", &loops.Hypot, &result, fresh, &a)
	return
}

// MagnitudeInto writes [Magnitude] to dst.
func MagnitudeInto[U dtype.Float, T dtype.Complex](dst Array[U], a Array[T]) {
	bothParts("nd.MagnitudeInto", &loops.Hypot, &dst, given, &a)
}

// Angle returns the phases of a, from -π to π, as type U.
func Angle[U dtype.Float, T dtype.Complex](a Array[T]) (result Array[U]) {
	bothParts("nd.Angle", &loops.Atan2, &result, fresh, &a)
	return
}

// AngleInto writes [Angle] to dst.
func AngleInto[U dtype.Float, T dtype.Complex](dst Array[U], a Array[T]) {
	bothParts("nd.AngleInto", &loops.Atan2, &dst, given, &a)
}

// Complex returns the numbers with those real and imaginary parts.
func Complex[U dtype.Complex, T dtype.Float](re, im Array[T]) (result Array[U]) {
	joinParts("nd.Complex", &result, fresh, &re, &im)
	return
}

// ComplexInto writes [Complex] to dst.
func ComplexInto[U dtype.Complex, T dtype.Float](dst Array[U], re, im Array[T]) {
	joinParts("nd.ComplexInto", &dst, given, &re, &im)
}

// part returns the real (0) or imaginary (1) parts of a as floats that l lays out.
func part[T any](a *Array[T], which int, l *strided.Layout) (engine.Operand, dtype.DType) {
	a.layout.ComplexPart(l, which)
	t := partType(a.DType())
	return engine.Bytes(mem.Bytes(a.data), l, t.Size()), t
}

func partType(t dtype.DType) dtype.DType {
	if t == dtype.TypeComplex64 {
		return dtype.TypeFloat32
	}
	return dtype.TypeFloat64
}

func onePart[U, T any](op string, dst *Array[U], where target, a *Array[T], which int) {
	var l strided.Layout
	src, t := part(a, which, &l)
	cast(op, dst, where, &l, src, t)
}

// bothParts runs an operation on the imaginary and real parts.
func bothParts[U, T any](op string, table *loops.Op, dst *Array[U], where target, a *Array[T]) {
	dst.receive(op, where, a.layout.Dims())
	var layouts [2]strided.Layout
	re, t := part(a, 0, &layouts[0])
	im, _ := part(a, 1, &layouts[1])
	var r recipe.Recipe
	y, x, working := r.Input(t), r.Input(t), max(t, dst.DType())
	r.Cast(r.Apply(table, r.Cast(y, working), r.Cast(x, working)), dst.DType())
	r.Map(dst.operand(), im, re)
}

func joinParts[U, T any](op string, dst *Array[U], where target, re, im *Array[T]) {
	dst.receiveBroadcast(op, where, &re.layout, &im.layout)
	t := partType(dst.DType())
	if t == re.DType() {
		elementwise[U, T](op, &loops.JoinParts, dst.operand(), re.operand(), im.operand())
		return
	}
	var r recipe.Recipe
	x, y := r.Input(re.DType()), r.Input(im.DType())
	r.Run(loops.JoinParts.For(t), dst.DType(), r.Cast(x, t), r.Cast(y, t))
	r.Map(dst.operand(), re.operand(), im.operand())
}
