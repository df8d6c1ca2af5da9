// Package view is the index arithmetic of n-dimensional arrays, without any data.
//
// A [Layout] maps an index to a position in flat storage:
//
//	position = offset + index[0]*strides[0] + index[1]*strides[1] + ...
//
// Slicing, permuting, flipping and broadcasting only change those numbers, so
// they take constant time and, up to rank 6, allocate nothing. The semantics are
// NumPy's, except that strides count elements rather than bytes.
//
// A rank is at most 64, and negative axes count from the end. Bad input gives an
// error that matches one of this package's sentinels with [errors.Is].
package view

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// The first four are the same values as in package nd.
var (
	// ErrShape means that a shape is invalid, or does not fit another.
	ErrShape = errs.Shape
	// ErrAxis means that an axis is out of range or repeated.
	ErrAxis = errs.Axis
	// ErrIndex means that an index is out of range, or a slice is malformed.
	ErrIndex = errs.Index
	// ErrTooLarge means that a size or a position overflows int.
	ErrTooLarge = errs.TooLarge
	// ErrNeedsCopy means that [Layout.Reshape] got a valid shape that no strides
	// can express. It also matches ErrShape.
	ErrNeedsCopy = strided.ErrNeedsCopy
)
