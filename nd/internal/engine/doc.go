// Package engine runs dense kernels over operands of any layout.
//
//	plan -> split over cores -> tile -> pack -> kernel
//
// The plan drops, flips, reorders and merges axes. The tiling cuts what is left
// into boxes that fit in cache. Inside a box, an operand that a kernel cannot
// read where it lies is packed into scratch by package move. [Map] then runs a
// program of elementwise kernels on the box, [Copy] runs none, and [Reduce]
// folds the program's values. Small calls skip all of it.
//
// The engine knows the sizes of elements and not their types, which must hold
// no pointers. Its callers have checked the shapes.
package engine
