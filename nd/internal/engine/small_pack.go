package engine

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/move"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// smallPack is the most bytes of an operand that is packed whole.
const smallPack = 48 << 10

// A packer is scratch for each operand of a call, and the mover that last served it.
type packer [raw.MaxOperands]struct {
	mover   move.Mover
	scratch []byte
}

var packers mem.Pool[packer]

// applyPacked runs the kernel on one row, to which it packs the operands whole,
// and reports whether they were small enough.
func applyPacked(kernel raw.Kernel, b *raw.Block, cost int, operands []Operand) bool {
	dst := &operands[0]
	n, dense := dst.layout.Size(), dst.layout
	for k := range operands {
		o := &operands[k]
		if cost += o.size; n*o.size > smallPack || n*cost > smallCost || k > 0 && Overlap(dst, o) == Tangled {
			return false
		}
	}
	if !dense.IsContiguous() {
		dense = new(strided.Layout)
		dense.SetDense(dst.layout.Dims())
	}
	p := packers.Get()
	for k := range operands {
		o := &operands[k]
		if b.Ptr[k] = o.First(); o.layout.Size() == n && o.layout.IsContiguous() {
			continue
		}
		p[k].scratch = mem.Reserve(p[k].scratch, n*o.size)
		if b.Ptr[k] = raw.Start(p[k].scratch); o.isConstant() { // a mover would put its address in the heap
			copyBlock(o.size, 1, n, b.Ptr[k], 0, o.size, o.First(), 0, 0)
		} else if k > 0 {
			copyWith(&p[k].mover, b.Ptr[k], dense, o)
		}
	}
	b.Rows, b.Cols = 1, n
	if kernel.Run(b); dense != dst.layout && b.Fault == raw.NoFault {
		results := Bytes(p[0].scratch, dense, dst.size)
		copyWith(&p[0].mover, dst.First(), dst.layout, &results)
	}
	packers.Put(p)
	return true
}
