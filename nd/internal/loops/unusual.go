package loops

import (
	"math"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// atLeast returns the test for magnitudes of limit or more.
func atLeast[T float](limit T) func(T) bool {
	return func(x T) bool { return max(x, -x) >= limit }
}

// outside returns the test for a part that is neither 0 nor within a range of magnitudes.
func outside[T complexFloat](least, below float64) func(T) bool {
	return func(z T) bool {
		x, y := math.Abs(real(complex128(z))), math.Abs(imag(complex128(z)))
		return !(max(x, y) < below) || x != 0 && x < least || y != 0 && y < least
	}
}

// guarded runs a vector kernel that stops at unusual elements. Those go to the
// plain loop, but their neighbours do not, since a result must not depend on what
// is beside it.
func guarded[T inexact](b *raw.Block, vector, plain raw.Kernel, unusual func(T) bool) {
	run := func(kernel raw.Kernel, dst, src []T) (left int) {
		part := raw.Block{Rows: 1, Cols: len(src)}
		part.Aux[raw.Ahead], part.Aux[raw.Streamed] = b.Aux[raw.Ahead], b.Aux[raw.Streamed]
		part.Ptr[0], part.Ptr[1] = raw.Start(dst), raw.Start(src)
		kernel.Run(&part)
		return part.Aux[0]
	}
	for r := range b.Rows {
		dst, src := raw.Row[T](b, 0, r), raw.Row[T](b, 1, r)
		for len(src) > 0 {
			done := len(src) - run(vector, dst, src)
			if dst, src = dst[done:], src[done:]; len(src) == 0 {
				break
			}
			var usual [64]T
			n := copy(usual[:], src)
			for i, x := range src[:n] {
				if unusual(x) {
					usual[i] = 0
				}
			}
			run(vector, usual[:n], usual[:n])
			for i, x := range src[:n] {
				if unusual(x) {
					run(plain, dst[i:], src[i:i+1])
				} else {
					dst[i] = usual[i]
				}
			}
			dst, src = dst[n:], src[n:]
		}
	}
}

// ifFinite keeps the results of a vector fold, but for those that are infinite or NaN. Which
// parts of a complex product are then NaN depends on the order, so the plain loop decides.
func ifFinite[T complexFloat](b *raw.Block, vector, plain raw.Kernel, across bool) {
	vector(b)
	lane, count, between := *b, b.Cols, mem.SizeOf[T]()
	if across {
		lane.Rows, count, between = 1, b.Rows, b.Step[1]
	} else {
		lane.Cols = 1
	}
	results := raw.Slice[T](b.Ptr[0], count)
	for i, z := range results {
		if z*0 != 0 {
			lane.Ptr[0], lane.Ptr[1] = raw.To(&results[i]), b.Ptr[1].Add(i*between)
			plain.Run(&lane)
		}
	}
}

// finishing runs a vector kernel of two inputs of size bytes, and has the plain
// loop finish each row at which it stops.
func finishing(b *raw.Block, vector, plain raw.Kernel, size int) {
	for r := 0; r < b.Rows && b.Fault == raw.NoFault; r++ {
		row := raw.Block{Rows: 1, Cols: b.Cols}
		for k := range 3 {
			row.Ptr[k] = b.Ptr[k].Add(r * b.Step[k])
		}
		if vector.Run(&row); row.Fault == raw.NoFault {
			continue
		}
		for k := range 3 {
			row.Ptr[k] = row.Ptr[k].Add(size * (b.Cols - row.Aux[0]))
		}
		row.Cols, row.Fault = row.Aux[0], raw.NoFault
		plain.Run(&row)
		b.Fault = row.Fault
	}
}
