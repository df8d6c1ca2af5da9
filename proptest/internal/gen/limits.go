// Package gen draws shapes, views, values and memory layouts, leaning to where
// bugs live. Every choice goes through rapid.
package gen

import (
	"fmt"
	"slices"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Feature is something about a case that an implementation may not support.
// Its text is its name in the driver protocol.
type Feature string

// The features. Package proptest documents each.
const (
	NegativeStrides Feature = "negative_strides"
	ZeroStrides     Feature = "zero_strides"
	Permuted        Feature = "permuted"
	Steps           Feature = "steps"
	Padding         Feature = "padding"
	SelfOverlap     Feature = "self_overlap"
	Offsets         Feature = "offsets"
	Broadcasting    Feature = "broadcasting"
	Empty           Feature = "empty"
	UnitAxes        Feature = "unit_axes"
	NaN             Feature = "nan"
	Inf             Feature = "inf"
	InPlace         Feature = "in_place"
	Overlap         Feature = "overlap"
	Errors          Feature = "errors"
)

// Features lists every feature.
func Features() []Feature {
	return []Feature{NegativeStrides, ZeroStrides, Permuted, Steps, Padding, SelfOverlap, Offsets,
		Broadcasting, Empty, UnitAxes, NaN, Inf, InPlace, Overlap, Errors}
}

// Limits is what the implementation under test supports.
type Limits struct {
	MinRank int          `json:"min_rank"`
	MaxRank int          `json:"max_rank"`
	MaxSize int          `json:"max_size"`
	Without []Feature    `json:"without"`
	Views   []naive.View `json:"views"`
	// Unlaid is left out of the layouts that are drawn, but views may bring it about.
	Unlaid []Feature `json:"-"`
}

// The largest limits: a case takes some hundred bytes per element.
const (
	mostAxes     = 64
	mostElements = 1 << 24
)

// DefaultLimits allows everything, at sizes that keep a check quick.
func DefaultLimits() Limits {
	return Limits{MaxRank: 6, MaxSize: 4096, Views: naive.Views()}
}

// Validate says what is wrong with the limits, if anything.
func (l Limits) Validate() error {
	if l.MinRank < 0 || l.MinRank > l.MaxRank || l.MaxRank > mostAxes {
		return fmt.Errorf("ranks %d to %d are no range within 0 to %d", l.MinRank, l.MaxRank, mostAxes)
	}
	if l.MaxSize < 1 || l.MaxSize > mostElements {
		return fmt.Errorf("the size limit %d is outside 1 to %d", l.MaxSize, mostElements)
	}
	for _, f := range l.Without {
		if !slices.Contains(Features(), f) {
			return fmt.Errorf("unknown feature %q: the features are %v", f, Features())
		}
	}
	for _, v := range l.Views {
		if !slices.Contains(naive.Views(), v) {
			return fmt.Errorf("unknown view %q: the views are %v", v, naive.Views())
		}
	}
	return nil
}

// Allows reports whether cases may have the feature.
func (l Limits) Allows(f Feature) bool { return !slices.Contains(l.Without, f) }

func (l Limits) lays(f Feature) bool { return l.Allows(f) && !slices.Contains(l.Unlaid, f) }

// AllowsShape reports whether arrays may have the shape.
func (l Limits) AllowsShape(shape []int) bool {
	size := naive.Size(shape)
	return l.MinRank <= len(shape) && len(shape) <= l.MaxRank && size <= l.MaxSize &&
		(size > 0 || l.Allows(Empty)) && (l.Allows(UnitAxes) || !slices.Contains(shape, 1))
}

// SaneShape reports whether a shape from outside is one that a case could have.
func SaneShape(shape []int) bool {
	size := 1.0
	for _, length := range shape {
		size *= float64(max(1, length))
	}
	return size <= 8*mostElements && !slices.ContainsFunc(shape, func(length int) bool { return length < 0 })
}
