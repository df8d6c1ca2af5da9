package loops

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// A Product is the micro-kernels of matrix products for one element type.
//
// Each multiplies a few rows of a at Ptr[1] by Cols columns of b at Ptr[2], over
// a depth of Aux[3]. It writes to c at Ptr[0], or adds to it if Ptr[3] is set.
// Step[0] to Step[2] are between the rows of each, and Step[3] between the
// columns of a. It does so Rows times, moving each on by its Aux.
type Product struct {
	Rows, Cols int // of the largest block
	Lanes      int
	Overreads  bool       // b must have whole vectors
	Add        raw.Kernel // elementwise, for sums over parts of the depth
	kernels    [productRows][productVectors]raw.Kernel

	// Inner has, or else is all nil, kernels for 1 to 4 columns of b, which are dense
	// along the depth, as the rows of a are. Rows counts those, and Cols is the depth.
	// Step[2] and Step[3] are between the columns of b and c. They add if Aux[0] is set.
	Inner [productVectors]raw.Kernel
}

// InnerRows is a multiple of the rows that an inner kernel takes at once.
const InnerRows = 4

const productRows, productVectors = 6, 4

// Kernel returns the one for a block of that size.
func (p *Product) Kernel(rows, cols int) raw.Kernel { return p.kernels[rows-1][(cols-1)/p.Lanes] }

// NewProduct returns the kernels for float32, float64, int32 or int64.
func NewProduct(t dtype.DType) *Product {
	n, plain := 0, productLoop[float32]
	switch t {
	case dtype.TypeFloat64:
		n, plain = 1, productLoop[float64]
	case dtype.TypeInt32:
		n, plain = 2, productLoop[int32]
	case dtype.TypeInt64:
		n, plain = 3, productLoop[int64]
	}
	p := &Product{Lanes: VectorBytes() / t.Size(), Overreads: VectorBytes() == LaneBytes}
	for rows, table := range [...]*Op{&product1, &product2, &product3, &product4, &product5, &product6} {
		for v := range productVectors {
			if p.kernels[rows][v] = table.at(n*productVectors + v); rows == 0 && p.kernels[0][v] != nil {
				p.Cols += p.Lanes
			}
		}
		if p.Cols > 0 && p.Kernel(rows+1, p.Cols) != nil {
			p.Rows++
		}
	}
	if p.Cols == 0 {
		*p = Product{Rows: productRows, Cols: 32, Lanes: 32}
		for rows := range p.kernels {
			p.kernels[rows][0] = func(b *raw.Block) { plain(b, rows+1) }
		}
	}
	for cols := range p.Inner {
		p.Inner[cols] = innerProduct.at(n*productVectors + cols)
	}
	p.Add = Add.For(t)
	return p
}

func productLoop[T ordered](b *raw.Block, rows int) {
	size := mem.SizeOf[T]()
	for n := range b.Rows {
		for r := range rows {
			c, aRow, bFirst := raw.Slice[T](b.Ptr[0].Add(n*b.Aux[0]+r*b.Step[0]), b.Cols), b.Ptr[1].Add(n*b.Aux[1]+r*b.Step[1]), b.Ptr[2].Add(n*b.Aux[2])
			if b.Ptr[3] == (raw.Pointer{}) {
				clear(c)
			}
			col := 0
			for ; col+4 <= len(c); col += 4 {
				var s0, s1, s2, s3 T
				for k := range b.Aux[3] {
					x, y := *raw.As[T](aRow.Add(k * b.Step[3])), raw.As[[4]T](bFirst.Add(k*b.Step[2]+col*size))
					s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				}
				c[col], c[col+1], c[col+2], c[col+3] = c[col]+s0, c[col+1]+s1, c[col+2]+s2, c[col+3]+s3
			}
			for ; col < len(c); col++ {
				var sum T
				for k := range b.Aux[3] {
					sum += *raw.As[T](aRow.Add(k * b.Step[3])) * *raw.As[T](bFirst.Add(k*b.Step[2] + col*size))
				}
				c[col] += sum
			}
		}
	}
}

// TimesI is the elementwise kernel that turns complex numbers by a right angle.
func TimesI[T complexFloat](b *raw.Block) {
	for r := range b.Rows {
		dst := raw.Row[T](b, 0, r)
		for i, z := range raw.Row[T](b, 1, r) {
			dst[i] = T(complex(-imag(complex128(z)), real(complex128(z))))
		}
	}
}
