// Package proptest finds bugs in strided array code, and shows the smallest
// input that has them. It serves any Go library: the checks take plain
// functions on [Strided], which is a slice, a shape, strides and an offset.
//
//	func TestCopy(t *testing.T) {
//		proptest.CheckCopy(t, func(dst, src proptest.Strided[float32]) {
//			mylib.Copy(wrap(dst), wrap(src))
//		})
//	}
//
// [CheckToSlice], [CheckIteration], [CheckZip], [CheckCopy], [CheckViews],
// [CheckElementwise], [CheckReduction] and [CheckMatMul] cover the usual shapes
// of function, and [Check] any operation of the reference, package naive. Each
// [Option] says something that the code does not support.
//
// Checks are seeded, so a run repeats. Set PROPTEST_SEED to a number or to
// "random" for other cases, and PROPTEST_SCALE=10 for ten times as many.
//
// For properties of your own there are rapid generators, from [Shapes] to
// [Arrays], and the go-cmp options [Exact] and [Equate]. For code in other
// languages there is the command ndcheck.
package proptest
