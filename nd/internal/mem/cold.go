package mem

import "sync/atomic"

// SecondLevel is the bytes in a core's cache. Only larger new arrays are worth telling from old ones.
const SecondLevel = 1 << 20

// unwritten is the address of the latest large result of Raw, until it is claimed.
var unwritten atomic.Uintptr

// ClaimCold reports, once, that the array at an address is new, so that none of
// it is in cache. It is a hint: another goroutine's allocation may hide one.
func ClaimCold(address uintptr) bool { return unwritten.CompareAndSwap(address, 0) }
