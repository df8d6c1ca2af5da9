package mem

import (
	"math/bits"
	"sync"
)

// A Loan is memory for the length of one call, so that the call allocates
// nothing in steady state. The collector takes back what stays unused.
type Loan struct{ bytes []byte }

var loans [bits.UintSize]sync.Pool // by the bit length of the size

// Borrow returns n elements of unspecified content, which hold no pointers.
func Borrow[T any](n int) ([]T, *Loan) {
	bytes := max(n*SizeOf[T](), rawFrom)
	l, _ := loans[bits.Len(uint(bytes))].Get().(*Loan)
	if l == nil || len(l.bytes) < bytes {
		l = &Loan{rawBytes(bytes)}
	}
	return FromBytes[T](l.bytes)[:n:n], l
}

// Return ends the loan.
func (l *Loan) Return() { loans[bits.Len(uint(len(l.bytes)))].Put(l) }
