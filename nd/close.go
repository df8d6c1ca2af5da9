package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

// IsClose returns, for each element, whether |a - b| <= atol + rtol*|b|. An
// infinity is close only to itself, and NaN to nothing. NumPy's default
// tolerances are 1e-5 and 1e-8.
func IsClose[T dtype.Inexact](a, b Array[T], rtol, atol float64) (result Array[bool]) {
	isClose("nd.IsClose", &result, fresh, &a, &b, rtol, atol)
	return
}

// IsCloseInto writes [IsClose] to dst.
func IsCloseInto[T dtype.Inexact](dst Array[bool], a, b Array[T], rtol, atol float64) {
	isClose("nd.IsCloseInto", &dst, given, &a, &b, rtol, atol)
}

// AllClose reports whether [IsClose] holds for every element.
func AllClose[T dtype.Inexact](a, b Array[T], rtol, atol float64) bool {
	var each Array[bool]
	isClose("nd.AllClose", &each, fresh, &a, &b, rtol, atol)
	return All(each).Item()
}

func isClose[T any](op string, dst *Array[bool], where target, a, b *Array[T], rtol, atol float64) {
	dst.receiveBroadcast(op, where, &a.layout, &b.layout)
	var constants [2]engine.Constant
	t := a.DType()
	if t.IsComplex() {
		kernel := loops.CloseComplex[complex128]
		if t == dtype.TypeComplex64 {
			kernel = loops.CloseComplex[complex64]
		}
		engine.Apply(kernel, 64, []engine.Operand{dst.operand(), a.operand(), b.operand(), engine.Hold(&constants[0], complex(rtol, atol))})
		return
	}
	var r recipe.Recipe
	working := recipe.Working(t)
	x, y, relative, absolute := r.Input(t), r.Input(t), r.Input(working), r.Input(working)
	x, y = r.Widen(x), r.Widen(y)
	r.Apply(&loops.Near, x, y, r.Apply(&loops.Add, absolute, r.Apply(&loops.Mul, relative, r.Apply(&loops.Abs, y))))
	r.Map(dst.operand(), a.operand(), b.operand(), recipe.Float(&constants[0], working, rtol), recipe.Float(&constants[1], working, atol))
}
