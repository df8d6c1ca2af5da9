// Package others points the harness at two libraries that know nothing of it:
// gonum's matrices and gorgonia's tensors. It is all tests, and a module of its
// own so that users of ndarray never download either.
package others
