package raw

import "github.com/ndarray/ndarray/nd/internal/errs"

// MaxOperands is the most operands of one kernel, its destination included.
const MaxOperands = 4

// A Block is the work of one kernel call: Rows rows of Cols adjacent elements
// in each operand. Both counts are at least 1. Assembly cannot be preempted, so
// callers keep a block to some tens of microseconds.
type Block struct {
	Ptr  [MaxOperands]Pointer // the first element of each operand; the destination is first
	Step [MaxOperands]int     // bytes from one row to the next; may be zero or negative
	Cols int
	Rows int
	Aux  [4]int // further arguments, for the kernels that say so

	// Fault is set by a kernel that meets a value it must refuse. No kernel
	// clears it. Only then may it change Aux too.
	Fault Fault
}

// Ahead is the Aux that has a kernel prefetch its inputs that many bytes on; 0 fetches
// nothing new. Copies of single elements use that place otherwise.
const Ahead = 2

// Lead is the bytes by which prefetching should run ahead of reading, to hide memory's delay.
const Lead = 4 << 10

// Streamed is the Aux that, if 1, lets an elementwise kernel write around the
// cache those rows that start on a cache line.
const Streamed = 3

// NetworkBytes is the most that a sorting network takes, and the scratch that it needs.
const NetworkBytes = 1 << 10

// A Kernel is a loop over a block. It touches no memory outside the block's
// rows. An elementwise kernel's destination may be exactly one of its inputs.
type Kernel func(*Block)

// Run calls k, without making b escape to the heap.
func (k Kernel) Run(b *Block) { k(Borrow(b)) }

// Over runs an elementwise kernel of one input on rows of any length, a bounded block at a time.
func (k Kernel) Over(rows, cols int, dst, src Rows) {
	const most = 16 << 10
	b := Block{Rows: rows, Step: [MaxOperands]int{dst.Step, src.Step}}
	for from := 0; from < cols; from += most {
		b.Ptr[0], b.Ptr[1], b.Cols = dst.First.Add(from*dst.Size), src.First.Add(from*src.Size), min(most, cols-from)
		k.Run(&b)
	}
}

// Rows is where rows of adjacent elements of Size bytes lie, Step bytes apart.
type Rows struct {
	First      Pointer
	Step, Size int
}

// At returns the start of a row.
func (r Rows) At(row int) Pointer { return r.First.Add(row * r.Step) }

// Row returns one row of an operand.
func Row[T any](b *Block, operand, row int) []T {
	return Slice[T](b.Ptr[operand].Add(row*b.Step[operand]), b.Cols)
}

// A Fault is a kernel's reason to refuse its input.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	DivideByZero
	NegativePower
	Overflow
	Unusual // input that the vector code leaves to plain Go; never seen outside package loops
)

// Err returns the error that users see for f.
func (f Fault) Err() error {
	switch f {
	case DivideByZero:
		return errs.New(errs.DivideByZero, "integer division by zero")
	case NegativePower:
		return errs.New(errs.DType, "an integer has no negative powers: Cast to a float first")
	}
	return errs.New(errs.Overflow, "a result does not fit its integer type: choose a wider one with the As form, such as SumAs[int64] or CumProdAs[float64]")
}

// Counts tells a kernel that joins or finishes the states of a reduction how
// many elements each covers, in both float types so that it need not convert.
type Counts struct {
	F64 [2]float64
	F32 [2]float32
}

// Set stores the two counts.
func (c *Counts) Set(first, second int) {
	*c = Counts{[2]float64{float64(first), float64(second)}, [2]float32{float32(first), float32(second)}}
}
