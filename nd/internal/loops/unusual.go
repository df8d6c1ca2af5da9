package loops

import "github.com/ndarray/ndarray/nd/internal/raw"

// guarded runs a vector kernel that stops at magnitudes of limit or more. Those
// go to the plain loop, but their neighbours do not, since a result must not
// depend on what is beside it.
func guarded[T float](b *raw.Block, vector, plain raw.Kernel, limit T) {
	run := func(kernel raw.Kernel, dst, src []T) (left int) {
		part := raw.Block{Rows: 1, Cols: len(src)}
		part.Aux[raw.Streamed] = b.Aux[raw.Streamed]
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
				if max(x, -x) >= limit {
					usual[i] = 0
				}
			}
			run(vector, usual[:n], usual[:n])
			for i, x := range src[:n] {
				if max(x, -x) >= limit {
					run(plain, dst[i:], src[i:i+1])
				} else {
					dst[i] = usual[i]
				}
			}
			dst, src = dst[n:], src[n:]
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
