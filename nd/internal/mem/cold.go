package mem

import "sync/atomic"

// coldFrom is the least bytes of a new array that are worth telling from an old one.
const coldFrom = 1 << 20

// unwritten is the address of the latest large result of Raw, until it is claimed.
var unwritten atomic.Uintptr

// ClaimCold reports, once, that the array at an address is new, so that none of
// it is in cache. It is a hint: another goroutine's allocation may hide one.
func ClaimCold(address uintptr) bool { return unwritten.CompareAndSwap(address, 0) }
