package gen

import (
	"math"
	"math/bits"

	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Source implements naive.Source on rapid's draws. Smaller draws give simpler
// results, so rapid can shrink them.
type Source struct {
	Limits
	t       *rapid.T
	budget  int
	count   int64                         // the last value handed out by counting
	domains map[*naive.Value]naive.Domain // by first element
}

// NewSource returns a Source whose arrays have up to budget elements.
func NewSource(t *rapid.T, l Limits, budget int) *Source {
	return &Source{Limits: l, t: t, budget: max(1, min(budget, l.MaxSize)), domains: map[*naive.Value]naive.Domain{}}
}

// Budget returns the size of the case that lies a fraction of the way through
// a run. Small cases come first, since they are the quickest to understand.
func (l Limits) Budget(fraction float64) int {
	const tiny, small = 12, 100
	switch {
	case fraction <= 0.3:
		return tiny
	case fraction <= 0.6:
		return small
	case fraction <= 0.95:
		return int(small * math.Pow(max(1, float64(l.MaxSize)/8/small), (fraction-0.6)/0.35))
	default:
		return l.MaxSize
	}
}

// AnySize returns a Source that has drawn its own budget.
func AnySize(t *rapid.T, l Limits) *Source {
	s := NewSource(t, l, 1)
	return NewSource(t, l, l.Budget(float64(s.Int(1, 100))/100))
}

var coin = rapid.Bool()

// Int draws evenly from lo to hi. rapid's own integers favour small values so
// much that a weight would mean nothing.
func (s *Source) Int(lo, hi int) int {
	if hi <= lo {
		return lo
	}
	n := uint64(hi - lo + 1)
	width, u := bits.Len64(n)+2, uint64(0)
	for range width {
		if u *= 2; coin.Draw(s.t, "bit") {
			u++
		}
	}
	scaled, _ := bits.Mul64(u<<(64-width), n)
	return lo + int(scaled)
}

// Budget returns the most elements that an array should have.
func (s *Source) Budget() int { return s.budget }

// OneIn is true about once in n draws.
func (s *Source) OneIn(n int) bool { return s.Int(1, n) == n }

// Weighted draws an index in proportion to its weight.
func (s *Source) Weighted(weights ...int) int {
	total := 0
	for _, w := range weights {
		total += w
	}
	i := 0
	for left := s.Int(1, total); left > weights[i]; i++ {
		left -= weights[i]
	}
	return i
}

// Permutation draws an order of 0 to n-1.
func (s *Source) Permutation(n int) []int {
	p := make([]int, n)
	for i := range p {
		j := i - s.Int(0, i)
		p[i], p[j] = p[j], i
	}
	return p
}

// Axes draws distinct axes in any order: at least one, unless rank is 0.
func (s *Source) Axes(rank int) []int {
	if s.OneIn(2) {
		return s.Permutation(rank)[:min(1, rank)]
	}
	return s.Permutation(rank)[:s.Int(min(1, rank), rank)]
}
