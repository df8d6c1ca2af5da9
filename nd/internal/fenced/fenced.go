// Package fenced gives tests memory between two pages that fault when touched.
package fenced

import "github.com/ndarray/ndarray/nd/internal/mem"

// A Region is such memory. Where the system has no such pages, it is ordinary.
type Region []byte

// Place returns a copy of values, which hold no pointers, at the very end or start of r.
func Place[T any](r Region, values []T, atEnd bool) []T {
	bytes := r[:len(mem.Bytes(values))]
	if atEnd {
		bytes = r[len(r)-len(bytes):]
	}
	copy(bytes, mem.Bytes(values))
	return mem.FromBytes[T](bytes)
}
