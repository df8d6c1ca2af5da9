// Package nd provides n-dimensional arrays with NumPy's semantics.
//
// An [Array] is a handle, like a slice: storage, and a [Layout] that places the
// elements in it. Views are methods. Operations are functions, so that the
// compiler can refuse an element type that makes no sense for them. Each
// operation whose result has a known shape has a twin, named with Into, that writes to
// an array of the caller's. New arrays are always row-major.
//
// Negative axes and indices count from the end. Operands broadcast: shapes are
// aligned at their last axes, where lengths must be equal or 1.
//
// # Operations
//
//   - Making: [Of], [FromSlice], [Zeros], [Full], [Arange], [Linspace], [Cast].
//   - Elementwise: [Add], [Less], [Exp], [BitwiseAnd], [Where] and their kin; [Map] for a Go function.
//   - Over axes: [Sum], [Mean], [Var], [Max], [ArgMax], [All], [CumSum], [Softmax]; [Reduce] for a Go function.
//   - Indexing: [Take], [Put], [Gather], [Scatter], [ScatterAdd], [Mask], [Nonzero].
//   - Joining: [Concat], [Stack], [Split], [Tile], [Repeat], [Roll], [Pad].
//   - Order: [Sort], [ArgSort], [TopK], [SearchSorted], [Unique], [Quantile], [Histogram].
//   - Products: [MatMul], [VecDot], [Outer], [TensorDot], [Einsum].
//
// In a name, Scalar takes a single value, As chooses the result's type, Nan skips
// NaN, and Sample divides by one less than the count. The packages below this
// one have formulas in one pass (fuse), random numbers and files.
//
// # Aliasing
//
// Assigning an Array, or taking a view of it, shares its storage. So do [Of],
// [FromSlice], [FromLayout], [Array.Data] and [Array.Parts]. [Array.Clone] and
// [Array.ToSlice] never do.
//
// A view in which two indices may name one element, such as a broadcast or
// overlapping windows, is read-only, and so is every view of it.
// [Array.Reshape] returns a view where the strides allow and otherwise a
// read-only copy, so a write through it never vanishes.
//
// A destination must have exactly the result's shape. It may overlap an input:
// the result is then as if the input had been copied first. An elementwise
// operation in place, where the two are the same view, copies nothing.
//
// Concurrent reads are safe, and so are writes to disjoint views.
//
// # Errors
//
// Functions that take outside data return an error. Operations on arrays panic,
// as a slice index does, on the calling goroutine, with an error that [Try]
// returns. Both kinds match a sentinel such as [ErrShape] with [errors.Is].
// Shape and axis errors come before any write; those that depend on the data may
// leave a destination partly written.
package nd
