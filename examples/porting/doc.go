// Package porting takes two kernels from their definitions to vector loops, in
// code that uses nothing of ndarray's engine. docs/porting.md explains it.
package porting

import "github.com/ndarray/ndarray/proptest"

// array is a slice, a shape, strides in elements and an offset.
type array = proptest.Strided[float32]
