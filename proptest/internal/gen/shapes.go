package gen

import (
	"math"
	"math/bits"
	"slices"
)

// Rank draws a rank of at least least, most often 1 to 3.
func (s *Source) Rank(least int) int {
	lo := max(least, s.MinRank)
	if s.OneIn(6) {
		return s.Int(lo, s.MaxRank)
	}
	return max(lo, min(s.Weighted(1, 5, 8, 5, 2), s.MaxRank))
}

// Length draws the length of an axis, up to most.
func (s *Source) Length(most int) int {
	n := s.anyLength(max(most, 1))
	if n == 0 && !s.Allows(Empty) {
		n = 1
	}
	if n == 1 && !s.Allows(UnitAxes) {
		n = 2
	}
	return n
}

func (s *Source) anyLength(most int) int {
	switch s.Weighted(3, 8, 6, 6, 1) {
	case 0:
		return 1
	case 1:
		return min(s.Int(2, 5), most)
	case 2:
		return s.Int(1, most)
	case 3:
		return s.near(s.Int(1, most))
	default:
		return 0
	}
}

// near draws a length from most/2 to most, often at the edge of a vector or a tile.
func (s *Source) near(most int) int {
	if most < 8 || s.OneIn(2) {
		return s.Int(max(1, (most+1)/2), most)
	}
	block := 1 << s.Int(2, bits.Len(uint(most))-1)
	return min(most, most/block*block+s.Int(-1, 1))
}

// Shape draws a shape. Given room, it is one of the kinds for which libraries
// have a path of their own.
func (s *Source) Shape(leastRank int) []int {
	const tries = 20
	for range tries {
		if shape := s.anyShape(leastRank); s.AllowsShape(shape) {
			return shape
		}
	}
	return s.spread(max(leastRank, s.MinRank), 1, s.Length)
}

func (s *Source) anyShape(leastRank int) []int {
	const roomy = 100
	if s.budget <= roomy {
		return s.spread(s.Rank(leastRank), s.budget, s.Length)
	}
	var shape []int
	switch s.Weighted(2, 5, 3, 2, 2, 2, 3) {
	case 0: // one long run
		shape = []int{s.near(s.budget)}
	case 1: // a matrix with room for register transposes and tiles
		side := int(math.Sqrt(float64(s.budget)))
		rows := s.near(s.Int(side/2, 2*side))
		shape = []int{rows, s.near(s.budget / rows)}
	case 2: // narrow or flat
		short := s.short()
		shape = s.shuffled([]int{s.near(s.budget / short), short})
	case 3: // an image, channels last or first
		channels := s.Int(2, 4)
		shape = slices.Insert(s.balanced(2, s.budget/channels), 2-2*s.Int(0, 1), channels)
	case 4: // many tiny axes
		shape = s.spread(s.MaxRank, s.budget, func(most int) int { return min(s.Int(2, 4), most) })
	case 5: // a batch of small matrices
		rows, columns := s.Int(2, 9), s.Int(2, 9)
		shape = []int{s.near(s.budget / rows / columns), rows, columns}
	default:
		shape = s.balanced(s.Rank(max(1, leastRank)), s.budget)
	}
	if len(shape) < leastRank || !s.AllowsShape(shape) {
		return s.balanced(s.Rank(leastRank), s.budget)
	}
	return shape
}

func (s *Source) short() int {
	if s.OneIn(3) {
		return s.Int(5, 33)
	}
	return s.Int(2, 4)
}

// spread draws each length from what the earlier ones left of the budget.
func (s *Source) spread(rank, budget int, length func(most int) int) []int {
	shape := make([]int, rank)
	for i := range shape {
		if shape[i] = length(budget); i < rank-1 && shape[i] > budget/2 && budget >= 4 {
			shape[i] = budget / 2 // leave room for a second long axis
		}
		budget /= max(1, shape[i])
	}
	return s.shuffled(shape)
}

// balanced draws lengths of similar size that use much of the budget.
func (s *Source) balanced(rank, budget int) []int {
	left := rank + 1
	return s.spread(rank, budget, func(most int) int {
		left--
		return s.near(min(most, int(1.5*math.Pow(float64(most), 1/float64(left)))))
	})
}

func (s *Source) shuffled(shape []int) []int {
	mixed := make([]int, len(shape))
	for i, j := range s.Permutation(len(shape)) {
		mixed[i] = shape[j]
	}
	return mixed
}

// Narrow draws n shapes that broadcast together to shape, or to a part of it.
func (s *Source) Narrow(shape []int, n int) [][]int {
	shapes := make([][]int, n)
	for i := range shapes {
		shapes[i] = append([]int{}, shape...)
		if n == 1 || !s.Allows(Broadcasting) || !s.OneIn(4) {
			continue
		}
		for axis := range shape {
			if s.OneIn(2) && s.Allows(UnitAxes) {
				shapes[i][axis] = 1
			}
		}
		for len(shapes[i]) > s.MinRank && shapes[i][0] == 1 && !s.OneIn(3) {
			shapes[i] = shapes[i][1:]
		}
	}
	return shapes
}
