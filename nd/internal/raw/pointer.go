// Package raw is the calling convention of the kernels, and the unsafe code
// that it needs.
//
// Two invariants make it sound. A Pointer always points into a live allocation,
// never past its end, so callers step only to elements that exist. And memory
// that holds pointers is written only as its own type, so the collector misses no write.
package raw

import "unsafe"

// A Pointer is the address of an element.
type Pointer struct{ p unsafe.Pointer }

// To returns the address of v.
func To[T any](v *T) Pointer { return Pointer{unsafe.Pointer(v)} }

// Start returns the address of the first element of s.
func Start[T any](s []T) Pointer { return Pointer{unsafe.Pointer(unsafe.SliceData(s))} }

// Add returns the address that many bytes on, which may be negative.
func (p Pointer) Add(bytes int) Pointer { return Pointer{unsafe.Add(p.p, bytes)} }

// Address returns p as a number, for tests of alignment and overlap.
func (p Pointer) Address() uintptr { return uintptr(p.p) }

// As returns p as a pointer to T.
func As[T any](p Pointer) *T { return (*T)(p.p) }

// Slice returns the n elements that start at p.
func Slice[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(p.p), n) }

// Borrow returns v, hidden from escape analysis. The result must stay on this
// goroutine's stack, and be dropped before v goes out of scope.
func Borrow[T any](v *T) *T { return (*T)(hide(unsafe.Pointer(v))) }

// hide holds the address as a mere number, which a moving stack would leave
// stale. So it must make no call, not even the race detector's; and inlined, that
// number could stand for the result in the caller too.
//
//go:noinline
//go:norace
//go:nocheckptr
func hide(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
