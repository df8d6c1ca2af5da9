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

// RunningRows is how many rows these kernels take in turn, so that no step waits for the one before.
const RunningRows = 4

func runningSum[T number](b *raw.Block)     { running[T](b, false) }
func runningProduct[T number](b *raw.Block) { running[T](b, true) }

func running[T number](b *raw.Block, multiply bool) {
	r := 0
	for ; r+RunningRows <= b.Rows; r += RunningRows {
		t0, row0 := resume[T](b, r)
		t1, row1 := resume[T](b, r+1)
		t2, row2 := resume[T](b, r+2)
		t3, row3 := resume[T](b, r+3)
		row1, row2, row3 = row1[:len(row0)], row2[:len(row0)], row3[:len(row0)]
		if multiply { // apart, or the compiler would spill the totals
			for i := range row0 {
				t0, t1, t2, t3 = t0*row0[i], t1*row1[i], t2*row2[i], t3*row3[i]
				row0[i], row1[i], row2[i], row3[i] = t0, t1, t2, t3
			}
			continue
		}
		for i := range row0 {
			t0, t1, t2, t3 = t0+row0[i], t1+row1[i], t2+row2[i], t3+row3[i]
			row0[i], row1[i], row2[i], row3[i] = t0, t1, t2, t3
		}
	}
	for ; r < b.Rows; r++ {
		total, rest := resume[T](b, r)
		for i, v := range rest {
			if multiply {
				total *= v
			} else {
				total += v
			}
			rest[i] = total
		}
	}
}
