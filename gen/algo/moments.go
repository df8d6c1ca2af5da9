package algo

import (
	"math"

	"github.com/ndarray/ndarray/gen/vec"
)

// moments is the fold behind a variance. It writes the squared distances from the
// mean to Ptr[0], a value near the mean to Ptr[2], and the distances from that to Ptr[3].
//
// One pass adds the distances from a sample's mean, and their squares. If that
// is within a standard deviation of the true mean, correcting for the difference
// cancels at most one bit. If not, a second pass starts from the mean that the first found.
var moments = fold{
	name: "Moments", doc: "adds the squared distances from the mean; see gen/algo/moments.go.", takes: vec.Float, params: 2, monoid: adding,
	term:   func(x []Vec, _ func() Vec) Vec { return x[0].Sub(x[1]) },
	gather: sumsOfPowers, solve: solveMoments, goLane: "momentsLane",
}

// sumsOfPowers returns the sum of n terms, and that of their squares.
func sumsOfPowers(n int, term func(i int) Vec) []Vec {
	const inTurn = 4 // which fuses most products, and takes few registers
	if n > inTurn {
		first := sumsOfPowers(n-inTurn, term)
		second := sumsOfPowers(inTurn, func(i int) Vec { return term(n - inTurn + i) })
		return []Vec{first[0].Add(second[0]), first[1].Add(second[1])}
	}
	sum := term(0)
	squares := sum.Mul(sum)
	for i := 1; i < n; i++ {
		x := term(i)
		sum, squares = sum.Add(x), x.MulAdd(x, squares)
	}
	return []Vec{sum, squares}
}

func solveMoments(g *folding, c course) {
	const mostPasses = 3 // the last is for squares that overflow
	b := g.b
	for nth, mean := range c.sample() {
		c.strands[nth].params = []Vec{mean.Var()}
	}
	passes, again, done := b.Int(1), b.NewLabel("again"), b.NewLabel("done")
	b.Place(again)
	c.pass()
	share := g.shareOf(c.length())
	var far []Mask
	var means []Vec
	for nth, s := range c.strands {
		shift, sum, squares := s.params[0], s.results[0], s.results[1]
		// An infinite correction would turn an overflow into NaN.
		offset := sum.Mul(share)
		correction := sum.Mul(offset).Min(greatestFinite(sum))
		deviations := squares.Sub(correction)
		c.store(g.out, nth, sum.Const(0).Max(deviations)) // squares may underflow where the correction does not
		c.store(g.paramsAt[0], nth, shift)
		c.store(g.paramsAt[1], nth, sum)
		far = append(far, deviations.Less(correction).Or(squares.Equal(squares.Const(math.Inf(1)))))
		means = append(means, shift.Add(offset))
	}
	b.If(far[0].Or(far[len(far)-1]).Any(), func() {
		b.JumpIf(passes.Is(vec.Equal, N(mostPasses)), done)
		for nth, s := range c.strands { // a lane's result must not depend on its neighbours
			// An overflow stays infinite from a shift of either infinity, but an infinite element gives NaN from one.
			shift, infinity := s.params[0], means[nth].Const(math.Inf(1))
			otherInfinity := shift.Equal(infinity).Select(infinity.Neg(), infinity)
			shift.Set(far[nth].Select(means[nth].IsNaN().Select(otherInfinity, means[nth]), shift))
		}
		passes.Inc(N(1))
		b.Jump(again)
	})
	b.Place(done)
}

// meanFrom returns the mean of a sample, given the sum of its distances from its first
// element. If they overflowed both ways, that element stands in.
func meanFrom(first, distances, share Vec) Vec {
	return distances.IsNaN().Select(first, distances.MulAdd(share, first))
}

// shareOf returns one over count, in each lane.
func (g *folding) shareOf(count Int) Vec {
	x := count.Splat(vec.I32, g.lanes).To(g.work)
	return x.Const(1).Div(x)
}

func greatestFinite(like Vec) Vec { return like.Pattern(like.Type.Encode(math.Inf(1)) - 1) }
