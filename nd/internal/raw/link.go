package raw

// A Link is one instruction of a chain: a kernel that takes a few vectors at a
// time through several operations, in an accumulator of registers.
type Link struct {
	Code  int
	First Pointer // the operand's first element
	Step  int     // bytes from one of its rows to the next
	// Mask is -1 for an operand that has a place for each column, and 0 for one
	// that has a single element, or ChainBytes that serve all columns in turn.
	Mask int
	// Ahead, unless 0, is how far on to prefetch. The CPU follows strides by
	// instruction, and here each instruction reads many operands.
	Ahead int
}

// The codes. That of an operation is its loops.Op.Link, a multiple of 4, with the flags added.
const (
	LinkLoad  = 0
	LinkStore = 2
	LinkEnd   = 3

	LinkSplat   = 1 // flags a load or an operation: the operand is one element
	LinkSwapped = 2 // flags an operation: the operand is its first argument
)

// Repeatable is the Aux that is 1 if a chain writes nothing that it reads. It may
// then end each row with a pass that overlaps the one before.
const Repeatable = 0

// ChainBytes is the most that an accumulator holds.
const ChainBytes = 1024
