package mem

import "sync/atomic"

// ColdFrom is the bytes from which a new array is worth telling from an old one.
const ColdFrom = 64 << 10

// unwritten is the address of the latest such result of Raw, until it is claimed.
var unwritten atomic.Uintptr

// ClaimCold reports, once, that the array at an address is new, so that none of
// it is in cache. It is a hint: another goroutine's allocation may hide one.
func ClaimCold(address uintptr) bool { return unwritten.CompareAndSwap(address, 0) }
