package porting

const (
	lanes = 8   // elements in a vector register
	block = 256 // elements packed at a time; the scratch stays in the first-level cache
)

// vector stands for a register, and each loop over one for an instruction.
type vector = [lanes]float32

func addReLUDense(dst, x, y []float32) {
	k := 0
	for ; k+lanes <= len(dst); k += lanes {
		a, b := vector(x[k:]), vector(y[k:]) // two unaligned loads
		for lane := range a {
			a[lane] = addReLU(a[lane], b[lane])
		}
		copy(dst[k:], a[:]) // one store
	}
	for ; k < len(dst); k++ { // the tail; or one masked step
		dst[k] = addReLU(x[k], y[k])
	}
}

func sumDense(x []float32) float32 {
	var totals vector
	for ; len(x) >= lanes; x = x[lanes:] {
		for lane, v := range vector(x) {
			totals[lane] += v
		}
	}
	for lane, v := range x { // the tail: absent lanes add 0
		totals[lane] += v
	}
	for width := lanes / 2; width > 0; width /= 2 { // fold the register in halves
		for lane := range width {
			totals[lane] += totals[lane+width]
		}
	}
	return totals[0]
}

// pack returns n elements of a run as a dense slice: in place if it can, or else in scratch.
func (r run) pack(from, n int, scratch *[block]float32) []float32 {
	if r.stride == 1 {
		return r.data[r.start+from:][:n]
	}
	for k := range n {
		scratch[k] = *r.at(from + k)
	}
	return scratch[:n]
}

// unpack stores what was written to a slice that pack returned.
func (r run) unpack(from int, packed []float32) {
	for k := 0; r.stride != 1 && k < len(packed); k++ {
		*r.at(from + k) = packed[k]
	}
}

func addReLUVector(dst array, in ...array) {
	var scratch [3][block]float32
	for length, r := range runs(dst, in[0], in[1]) {
		for from := 0; from < length; from += block {
			n := min(block, length-from)
			out := r[0].pack(from, n, &scratch[0])
			addReLUDense(out, r[1].pack(from, n, &scratch[1]), r[2].pack(from, n, &scratch[2]))
			r[0].unpack(from, out)
		}
	}
}

func sumVector(dst, src array, axes []int) {
	zero(dst)
	var scratch [2][block]float32
	for length, r := range runs(spread(dst, src, axes), src) {
		for from := 0; from < length; from += block {
			x := r[1].pack(from, min(block, length-from), &scratch[1])
			if r[0].stride == 0 { // the run lies along a reduced axis
				*r[0].at(0) += sumDense(x)
				continue
			}
			totals := r[0].pack(from, len(x), &scratch[0])
			for k := range x { // an elementwise add
				totals[k] += x[k]
			}
			r[0].unpack(from, totals)
		}
	}
}
