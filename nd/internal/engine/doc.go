// Package engine runs dense kernels over operands of any layout.
//
//	plan -> split over cores -> tile -> pack -> kernel
//
// The plan drops, flips, reorders and merges axes. The tiling cuts what is left
// into boxes that fit in cache. Inside a box, an operand that a kernel cannot
// read where it lies is packed into scratch by package move. What happens to the
// box then depends on the entry point:
//
//   - [Map] runs a program of elementwise kernels, and [Kept] keeps its plan.
//   - [Apply] is Map for one kernel. Small and dense calls skip the plan.
//   - [Copy] runs none.
//   - [Reduce] folds the program's values, and [Scan] makes running totals of them.
//   - [Sweep] hands Go code the tiles in row-major order, and [EachLane] whole lanes.
//
// The engine knows the sizes of elements and not their types, which must hold
// no pointers. Its callers have checked the shapes.
package engine
