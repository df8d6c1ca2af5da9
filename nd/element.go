package nd

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// castOne converts one element, of any type that the table takes, named ones included.
func castOne[U, T any](table *loops.Op, v T) (result U) {
	table.For(dtype.Of[T]()).Over(1, 1, raw.Rows{First: raw.To(raw.Borrow(&result))}, raw.Rows{First: raw.To(raw.Borrow(&v))})
	return result
}

func toFloat64[T any](v T) float64 { return castOne[float64](&loops.CastToFloat64, v) }

// toUint64 extends the sign of an integer.
func toUint64[T any](v T) uint64 { return castOne[uint64](&loops.CastToUint64, v) }

func toComplex128[T any](v T) complex128 { return castOne[complex128](&loops.CastToComplex128, v) }
