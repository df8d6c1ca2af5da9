package view_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

func init() { proptest.SeedRapid() }

// A chain is a layout beside the reference's idea of its positions.
type chain struct {
	layout view.Layout
	want   naive.Array[int]
	// repeats is whether a view that can repeat elements has been taken.
	repeats bool
}

func number(t *rapid.T, low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }

func (c *chain) axis(t *rapid.T) (axis, length int) {
	rank := c.layout.Rank()
	if rank == 0 {
		c.layout, c.want, rank = must(c.layout.Unsqueeze(0)), c.want.Unsqueeze(0), 1
	}
	axis = number(t, -rank, rank-1)
	return axis, c.layout.Dim(axis)
}

func (c *chain) subscript(t *rapid.T) {
	bound := func() string {
		return rapid.OneOf(rapid.Just(""), rapid.Map(rapid.IntRange(-7, 7), strconv.Itoa)).Draw(t, "bound")
	}
	var items []string
	for _, length := range c.want.Shape {
		if length > 0 && number(t, 0, 5) == 5 {
			items = append(items, strconv.Itoa(number(t, -length, length-1)))
			continue
		}
		items = append(items, bound()+":"+bound()+rapid.SampledFrom([]string{"", ":-1", ":2", ":-2", ":3"}).Draw(t, "step"))
	}
	from := number(t, 0, len(items))
	items = slices.Replace(items, from, number(t, from, len(items)), "...")
	if number(t, 0, 3) == 3 {
		items = slices.Insert(items, number(t, 0, len(items)), "None")
	}
	text := strings.Join(items, ", ")
	parsed := must(c.layout.Slice(must(view.Parse(text))...))
	c.layout, c.want = must(c.layout.View(text)), c.want.Subscript(naive.Subscript(text))
	if parsed.String() != c.layout.String() {
		t.Fatalf("%q: Parse gives %v, View gives %v", text, parsed, c.layout)
	}
}

func (c *chain) reshape(t *rapid.T) {
	var dims []int
	rest := len(c.want.Data)
	for range number(t, 0, 12) {
		if n := number(t, 1, 6); rest%n == 0 {
			dims, rest = append(dims, n), rest/n
		}
	}
	at := number(t, 0, len(dims))
	want := c.want.Reshape(slices.Insert(slices.Clone(dims), at, rest)...)
	l, err := c.layout.Reshape(slices.Insert(dims, at, -1)...)
	if errors.Is(err, view.ErrNeedsCopy) && !isStrided(want) {
		return
	}
	c.layout, c.want = must(l, err), want
}

// isStrided reports whether any strides give these positions.
func isStrided(a naive.Array[int]) bool {
	strides := make([]int, len(a.Shape))
	for axis, length := range a.Shape {
		strides[axis] = a.Index(axis, min(1, length-1)).Data[0] - a.Data[0]
	}
	return slices.Equal(a.Data, positions(must(view.NewLayout(a.Shape, strides, a.Data[0]))).Data)
}

func (c *chain) check(t *rapid.T) {
	l, want := c.layout, c.want.Data
	if diff := cmp.Diff(c.want, positions(l)); diff != "" || l.Size() != len(want) {
		t.Fatalf("%v of size %d (-want +got):\n%s", l, l.Size(), diff)
	}
	dense := true
	for nth, position := range want {
		dense = dense && position == want[0]+nth
	}
	if l.IsContiguous() != dense {
		t.Fatalf("%v: IsContiguous is %v", l, l.IsContiguous())
	}
	overlaps := len(slices.Compact(slices.Sorted(slices.Values(want)))) < len(want)
	if l.MayOverlap() != overlaps && (overlaps || !c.repeats) {
		t.Fatalf("%v: MayOverlap is %v", l, l.MayOverlap())
	}
}

func TestChainsOfViewsMatchTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dims := rapid.SliceOfN(rapid.SampledFrom([]int{4, 3, 6, 2, 1}), 0, 4).Draw(t, "shape")
		c := &chain{layout: must(view.RowMajor(dims...))}
		next := -1
		c.want = naive.Build(dims, func([]int) int { next++; return next })
		views := []func(*rapid.T){
			c.reshape,
			func(t *rapid.T) {
				order := make([]int, c.layout.Rank())
				for axis := range order {
					order[axis] = axis - len(order)*number(t, 0, 1)
				}
				order = rapid.Permutation(order).Draw(t, "order")
				c.layout, c.want = must(c.layout.Permute(order...)), c.want.Permute(order...)
			},
			c.subscript,
			func(t *rapid.T) {
				axis, _ := c.axis(t)
				c.layout, c.want = must(c.layout.Flip(axis)), c.want.Flip(axis)
			},
			func(t *rapid.T) {
				axis := number(t, -c.layout.Rank()-1, c.layout.Rank())
				c.layout, c.want = must(c.layout.Unsqueeze(axis)), c.want.Unsqueeze(axis)
			},
			func(t *rapid.T) {
				if axis, length := c.axis(t); length == 1 {
					c.layout, c.want = must(c.layout.Squeeze(axis)), c.want.Squeeze(axis)
				}
			},
			func(t *rapid.T) {
				i, _ := c.axis(t)
				j, _ := c.axis(t)
				if offset := number(t, -3, 3); (i-j)%c.layout.Rank() != 0 {
					c.layout, c.want = must(c.layout.Diagonal(offset, i, j)), c.want.Diagonal(offset, i, j)
				}
			},
			func(t *rapid.T) {
				if axis, length := c.axis(t); length > 0 {
					size := number(t, 1, min(length, 3))
					*c = chain{must(c.layout.Windows(size, axis)), c.want.Windows(axis, size), true}
				}
			},
			func(t *rapid.T) {
				to := append([]int{2}, c.want.Shape...)
				if axis := slices.Index(to, 1); axis >= 0 {
					to[axis] = number(t, 0, 2)
				}
				*c = chain{must(c.layout.BroadcastTo(to...)), c.want.BroadcastTo(to...), true}
			},
		}
		for range number(t, 1, 8) {
			if len(c.want.Data) < 2000 {
				views[number(t, 0, len(views)-1)](t)
				c.check(t)
			}
		}
	})
}
