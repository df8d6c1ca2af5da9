package view_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd/view"
)

type (
	shape = view.Shape
	specs = []view.Spec
)

func TestShapeString(t *testing.T) {
	for want, s := range map[string]shape{"()": nil, "(4,)": {4}, "(2, 0, 3)": {2, 0, 3}} {
		if got := s.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSpansAndSlice(t *testing.T) {
	type spans = []view.Span
	for _, c := range []struct {
		shape  shape
		specs  specs
		spans  spans
		sliced shape
	}{
		{shape{2, 3, 4}, specs{view.To(20), view.Index(2)}, spans{{0, 2, 1}, {2, 3, 1}, {0, 4, 1}}, shape{2, 4}},
		{shape{2, 3}, nil, spans{{0, 2, 1}, {0, 3, 1}}, shape{2, 3}},
		{shape{20}, specs{view.Range(1, 9).Step(3)}, spans{{1, 9, 3}}, shape{3}},
		{shape{20}, specs{view.Range(0, 10).Backward(3)}, spans{{0, 10, -3}}, shape{4}},
		{shape{5}, specs{view.Range(4, 2)}, spans{{4, 4, 1}}, shape{0}},
		{shape{5}, specs{view.Range(math.MinInt, -1)}, spans{{0, 4, 1}}, shape{4}},
		{shape{5}, specs{view.From(-2).Backward(math.MaxInt)}, spans{{3, 5, -math.MaxInt}}, shape{1}},
		{shape{5}, specs{{}}, spans{{0, 5, 1}}, shape{5}},
		{shape{2, 1, 3}, specs{view.Index(0)}, spans{{0, 1, 1}, {0, 1, 1}, {0, 3, 1}}, shape{1, 3}},
		{shape{2, 3}, specs{view.NewAxis(), view.Ellipsis(), view.Index(-1)}, spans{{0, 2, 1}, {2, 3, 1}}, shape{1, 2}},
	} {
		if got, err := c.shape.Spans(c.specs...); err != nil || !slices.Equal(got, c.spans) {
			t.Errorf("%v.Spans(%v) = %v, %v; want %v", c.shape, c.specs, got, err, c.spans)
		}
		if got, err := c.shape.Slice(c.specs...); err != nil || !slices.Equal(got, c.sliced) {
			t.Errorf("%v.Slice(%v) = %v, %v; want %v", c.shape, c.specs, got, err, c.sliced)
		}
	}
}

func TestBadSpecs(t *testing.T) {
	for name, bad := range map[string]specs{
		"too many":          {view.All(), view.All(), view.All()},
		"past the end":      {view.Index(2)},
		"before the start":  {view.Index(-3)},
		"lowest int":        {view.Index(math.MinInt)},
		"zero step":         {view.All().Step(0)},
		"negative step":     {view.All().Step(-1)},
		"negative backward": {view.All().Backward(-1)},
		"bad then good":     {view.All().Step(0).Step(1)},
		"stepped index":     {view.Index(0).Step(2)},
		"two ellipses":      {view.Ellipsis(), view.Ellipsis()},
	} {
		_, spansErr := shape{2, 3}.Spans(bad...)
		_, sliceErr := shape{2, 3}.Slice(bad...)
		if !errors.Is(spansErr, view.ErrIndex) || !errors.Is(sliceErr, view.ErrIndex) {
			t.Errorf("%s: got %v and %v, want ErrIndex", name, spansErr, sliceErr)
		}
	}
}

func TestCombinedShapes(t *testing.T) {
	broadcast := func(a, b shape) (shape, error) { return view.BroadcastShapes(a, b) }
	const big = math.MaxInt / 2
	for _, c := range []struct {
		combine    func(a, b shape) (shape, error)
		a, b, want shape
		err        error
	}{
		{broadcast, shape{5, 1, 3}, shape{4, 1}, shape{5, 4, 3}, nil},
		{broadcast, shape{}, shape{}, shape{}, nil},
		{broadcast, shape{1, 0}, shape{0, 1}, shape{0, 0}, nil},
		{broadcast, shape{0}, shape{2}, nil, view.ErrShape},
		{broadcast, shape{-1}, shape{1}, nil, view.ErrShape},
		{broadcast, shape{big, 1}, shape{big}, nil, view.ErrTooLarge},
		{view.MatMulShape, shape{5, 1, 2, 3}, shape{4, 3, 7}, shape{5, 4, 2, 7}, nil},
		{view.MatMulShape, shape{3}, shape{3}, shape{}, nil},
		{view.MatMulShape, shape{3}, shape{4, 3, 7}, shape{4, 7}, nil},
		{view.MatMulShape, shape{4, 2, 3}, shape{3}, shape{4, 2}, nil},
		{view.MatMulShape, shape{2, 0}, shape{0, 3}, shape{2, 3}, nil},
		{view.MatMulShape, shape{}, shape{3}, nil, view.ErrShape},
		{view.MatMulShape, shape{2, 1}, shape{3, 2}, nil, view.ErrShape},
		{view.MatMulShape, shape{2, 2, 2}, shape{3, 2, 2}, nil, view.ErrShape},
		{view.MatMulShape, shape{big, 1}, shape{1, big}, nil, view.ErrTooLarge},
	} {
		if got, err := c.combine(c.a, c.b); !errors.Is(err, c.err) || !slices.Equal(got, c.want) {
			t.Errorf("%v with %v: got %v, %v; want %v, %v", c.a, c.b, got, err, c.want, c.err)
		}
	}
}

func TestBroadcastErrorNamesTheClash(t *testing.T) {
	const want = "view.BroadcastShapes: cannot broadcast (2, 3) with (4,): axis -1 is 3 and 4"
	if _, err := view.BroadcastShapes(shape{1}, shape{2, 3}, shape{4}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
