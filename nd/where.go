package nd

import (
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

// Where returns the elements of a where cond is true, and those of b elsewhere.
func Where[T any](cond Array[bool], a, b Array[T]) (result Array[T]) {
	choose("nd.Where", &result, fresh, &cond, &a, &b)
	return
}

// WhereInto writes [Where] to dst.
func WhereInto[T any](dst Array[T], cond Array[bool], a, b Array[T]) {
	choose("nd.WhereInto", &dst, given, &cond, &a, &b)
}

func choose[T any](op string, dst *Array[T], where target, cond *Array[bool], a, b *Array[T]) {
	dst.receiveBroadcast(op, where, &cond.layout, &a.layout, &b.layout)
	if kernel := loops.Where(mem.SizeOf[T]()); kernel != nil && !mem.HasPointers[T]() {
		engine.Apply(kernel, 0, []engine.Operand{dst.operand(), cond.operand(), a.operand(), b.operand()})
		return
	}
	Map3Into(*dst, *cond, *a, *b, func(chosen bool, yes, no T) T {
		if chosen {
			return yes
		}
		return no
	})
}
