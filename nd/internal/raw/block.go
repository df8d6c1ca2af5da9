package raw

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
	// clears it, or changes any other field.
	Fault Fault
}

// A Kernel is a loop over a block. It touches no memory outside the block's
// rows. An elementwise kernel's destination may be exactly one of its inputs.
type Kernel func(*Block)

// Run calls k, without making b escape to the heap.
func (k Kernel) Run(b *Block) { k(Borrow(b)) }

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
)
