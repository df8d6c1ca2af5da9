package indexing

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Compresses reports whether Compress serves pointer-free elements of that size.
func Compresses(size int) bool { return loops.Compress(size) != nil }

// Compress writes the elements of src that mask chooses, in row-major order, to
// the memory that allocate returns for their count. The two have one shape,
// which is not empty. Without src, it writes their positions as ints.
func Compress(mask, src *engine.Operand, size int, allocate func(count int) []byte) error {
	inputs, kernel := append(make([]engine.Operand, 0, 2), *mask), raw.Kernel(loops.Positions)
	if src != nil {
		inputs, kernel = append(inputs, *src), loops.Compress(size)
	}
	sweep := engine.NewSweep(nil, inputs, size)
	defer sweep.Release()
	if err := mem.Check(sweep.Tiles(), 8); err != nil {
		return errs.New(errs.TooLarge, "counting a mask of shape %s: %v", strided.Tuple(mask.Layout().Dims()), err)
	}
	starts := make([]int64, sweep.Tiles()+1)
	sweep.Run(engine.VisitFunc(func(t *engine.Tile) {
		b := raw.Block{Rows: 1, Cols: t.Len}
		b.Ptr[0], b.Ptr[1] = raw.To(&starts[t.Nth+1]), t.Ptr[1]
		loops.SumAcross.For(dtype.TypeBool).Run(&b)
	}), 1)
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	dst := allocate(int(starts[len(starts)-1]))
	sweep.Run(engine.VisitFunc(func(t *engine.Tile) {
		b := raw.Block{Rows: 1, Cols: t.Len}
		b.Ptr, b.Aux[1] = [...]raw.Pointer{raw.Start(t.Scratch), t.Ptr[2], t.Ptr[1], loops.PartitionTable(size)}, t.Position
		kernel.Run(&b)
		copy(dst[int(starts[t.Nth])*size:int(starts[t.Nth+1])*size], t.Scratch)
	}), len(inputs))
	return nil
}
