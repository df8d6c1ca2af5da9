package loops

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// RunningSum returns the kernel that replaces each row by its running sums, for
// int64, float64 or complex128. Ptr[1], unless nil, holds what each starts from.
func RunningSum(t dtype.DType) raw.Kernel {
	return [keys]raw.Kernel{dtype.TypeInt64: runningSum[int64], dtype.TypeFloat64: runningSum[float64], dtype.TypeComplex128: runningSum[complex128]}[t]
}

// RunningProduct is RunningSum for products.
func RunningProduct(t dtype.DType) raw.Kernel {
	return [keys]raw.Kernel{dtype.TypeInt64: runningProduct[int64], dtype.TypeFloat64: runningProduct[float64], dtype.TypeComplex128: runningProduct[complex128]}[t]
}

// resume returns a row's total so far, and the elements that have yet to join it.
func resume[T number](b *raw.Block, r int) (total T, rest []T) {
	row := raw.Row[T](b, 0, r)
	if b.Ptr[1] == (raw.Pointer{}) {
		return row[0], row[1:]
	}
	return raw.Slice[T](b.Ptr[1], b.Rows)[r], row
}

func runningSum[T number](b *raw.Block) {
	for r := range b.Rows {
		total, rest := resume[T](b, r)
		for i, v := range rest {
			total += v
			rest[i] = total
		}
	}
}

func runningProduct[T number](b *raw.Block) {
	for r := range b.Rows {
		total, rest := resume[T](b, r)
		for i, v := range rest {
			total *= v
			rest[i] = total
		}
	}
}
