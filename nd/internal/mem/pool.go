package mem

import (
	"math/bits"
	"sync"

	"github.com/ndarray/ndarray/nd/internal/strided"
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

// Return ends the loan, unless it is nil.
func (l *Loan) Return() {
	if l != nil {
		loans[bits.Len(uint(len(l.bytes)))].Put(l)
	}
}

// A Pool keeps values of one type between calls. The zero Pool is ready for use.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a value that was put, or a new one.
func (p *Pool[T]) Get() *T {
	if v, ok := p.pool.Get().(*T); ok {
		return v
	}
	return new(T)
}

// Put gives v back.
func (p *Pool[T]) Put(v *T) { p.pool.Put(v) }

// Resize returns s with length n, keeping what its memory holds.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return grow(s, n)
	}
	return s[:n]
}

// grow takes whole pairs of cache lines, since a neighbour that another core writes would slow both.
func grow[T any](s []T, n int) []T {
	const pair = 2 * CacheLine
	whole := pair >> bits.TrailingZeros(uint(SizeOf[T]()|pair)) // the fewest elements that fill some
	grown := make([]T, n, strided.RoundUp(max(n, 2*cap(s)), whole))
	copy(grown, s[:cap(s)])
	return grown
}

// Reserve returns scratch of at least n bytes that starts on a cache line: b if that will do.
func Reserve(b []byte, n int) []byte {
	if n <= len(b) {
		return b
	}
	return rawBytes(max(n, 4<<10))
}
