package nd_test

import (
	"slices"
	"strconv"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest"
)

// Element types beyond the predeclared ones: named, of odd sizes, and with pointers.
type (
	propCelsius float32
	propPixel   [3]uint8
	propPoint   struct{ X, Y, Z float64 }
	propRecord  struct {
		Name string
		Next *int
	}
	propWord struct{ P *int }
)

func allProperties() []property {
	return slices.Concat(
		logicalRows[bool](), elementProperties[bool](),
		integerProperties[int8](), integerProperties[int16](), integerProperties[int32](), integerProperties[int64](),
		integerProperties[uint8](), integerProperties[uint16](), integerProperties[uint32](), integerProperties[uint64](),
		integerProperties[int](),
		floatProperties[dtype.Float16](), floatProperties[dtype.BFloat16](), floatProperties[float32](), floatProperties[float64](),
		floatProperties[propCelsius](),
		complexProperties[complex64, float32](), complexProperties[complex128, float64](),
		anyProperties[string](),
		anyProperties[propPixel](proptest.Elements(func(id int) propPixel { return propPixel{uint8(id), uint8(id >> 8), uint8(id * 7)} })),
		anyProperties[propPoint](proptest.Elements(func(id int) propPoint { return propPoint{float64(id), -float64(id), 1 / float64(id)} })),
		anyProperties[propRecord](proptest.Elements(func(id int) propRecord { return propRecord{strconv.Itoa(id), &id} })),
		anyProperties[propWord](proptest.Elements(func(id int) propWord { return propWord{&id} })),
	)
}

// Each function below lists the families of rows that need its constraint, and
// then those of the next wider one.

func integerProperties[T dtype.Integer]() []property {
	return slices.Concat(integerRows[T](), binCountRows[T](), callbackRows[T](), realProperties[T]())
}

func floatProperties[T dtype.Float]() []property {
	return slices.Concat(floatRows[T](), statisticRows[T](), quantileRows[T](), inexactRows[T](), meanRows[T](), realProperties[T]())
}

func complexProperties[T dtype.Complex, Part dtype.Float]() []property {
	return slices.Concat(complexRows[T, Part](), inexactRows[T](), meanRows[T](), numberProperties[T]())
}

func realProperties[T dtype.Real]() []property {
	return slices.Concat(orderedRows[T](), extremeRows[T](), sortRows[T](), numberProperties[T]())
}

func numberProperties[T dtype.Number]() []property {
	return slices.Concat(arithmeticRows[T](), sumRows[T](), productRows[T](), elementProperties[T]())
}

func elementProperties[T dtype.Element]() []property {
	return slices.Concat(equalityRows[T](), castRows[T](), countingRows[T](), nonzeroRows[T](), setRows[T](), anyProperties[T]())
}

func anyProperties[T any](options ...proptest.Option) []property {
	rows := slices.Concat(
		walkRows[T](),
		copyRows[T](),
		whereRows[T](),
		indexRows[T](),
		joinRows[T](),
	)
	for i := range rows {
		rows[i] = rows[i].with(options...)
	}
	return rows
}
