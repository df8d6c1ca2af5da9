package iter_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/nd/iter"
	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest/naive"
)

func TestCursorMatchesTheReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := drawLayouts(t)[0]
		c := iter.NewCursor(l)
		walkFrom := func(first int) {
			for nth, index := range naive.Indices(l.Shape()) {
				if nth < first {
					continue
				}
				offset := naive.Position(index, l.Strides(), l.Offset())
				onIt := func() bool { return c.Nth() == nth && c.Offset() == offset && slices.Equal(c.Index(), index) }
				if c.Len() != l.Size()-nth || (nth == first && !onIt()) || !c.Next() || !onIt() {
					t.Fatalf("want element %d, %v at %d; got %d, %v at %d, with %d left",
						nth, index, offset, c.Nth(), c.Index(), c.Offset(), c.Len())
				}
				for axis := range index {
					c.Index()[axis] = -1
				}
			}
			if c.Next() || c.Len() != 0 || c.Next() {
				t.Fatal("the cursor goes on past the end")
			}
		}
		for _, outside := range []int{-1, l.Size()} {
			if err := c.Seek(outside); !errors.Is(err, view.ErrIndex) {
				t.Fatalf("Seek(%d) = %v, want ErrIndex", outside, err)
			}
		}
		walkFrom(0)
		if l.Size() > 0 {
			nth := rapid.IntRange(0, l.Size()-1).Draw(t, "nth")
			if c.Seek(0) != nil || !c.Next() || c.Seek(nth) != nil {
				t.Fatalf("cannot seek to 0, then %d", nth)
			}
			walkFrom(nth)
		}
	})
}

func BenchmarkCursorNext(b *testing.B) {
	c := iter.NewCursor(scrambled)
	for b.Loop() {
		if !c.Next() {
			c = iter.NewCursor(scrambled)
		}
	}
}
