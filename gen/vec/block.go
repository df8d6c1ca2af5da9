package vec

// Offsets of the fields of raw.Block, which the generated code asserts.
const (
	PtrOffset   = 0
	StepOffset  = 32
	ColsOffset  = 64
	RowsOffset  = 72
	AuxOffset   = 80
	FaultOffset = 112
)

// A Block is the kernel's argument, a *raw.Block.
type Block struct{ p Int }

// Block returns the kernel's argument.
func (b *Builder) Block() Block { return Block{b.scalar(Instr{Op: OpArgument})} }

// Ptr loads the first element's address of an operand.
func (k Block) Ptr(operand int) Int { return k.p.At(PtrOffset + 8*operand).Int() }

// Step loads the bytes between an operand's rows.
func (k Block) Step(operand int) Int { return k.p.At(StepOffset + 8*operand).Int() }

// Cols loads the elements in a row.
func (k Block) Cols() Int { return k.p.At(ColsOffset).Int() }

// Rows loads the number of rows.
func (k Block) Rows() Int { return k.p.At(RowsOffset).Int() }

// Aux returns the place of a further argument.
func (k Block) Aux(i int) Addr { return k.p.At(AuxOffset + 8*i) }

// Fault returns the place of the fault.
func (k Block) Fault() Addr { return k.p.At(FaultOffset) }

// EachRow runs body with a variable at the start of the row for each of the
// first n operands.
func (k Block) EachRow(n int, body func(at []Int)) {
	starts := make([]Int, n)
	for i := range starts {
		starts[i] = k.Ptr(i)
	}
	k.p.b.Repeat(k.Rows(), func() {
		at := make([]Int, n)
		for i, start := range starts {
			at[i] = start.Var()
			start.Inc(k.Step(i))
		}
		body(at)
	})
}
