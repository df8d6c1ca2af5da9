package random_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/random"
)

const draws = 200_000

// wantNear allows five standard errors of a mean of values with that spread.
func wantNear(t *testing.T, what string, values nd.Array[float64], want, spread float64) {
	t.Helper()
	if got := nd.Mean(values).Item(); math.Abs(got-want) > 5*spread/math.Sqrt(float64(values.Size())) {
		t.Errorf("%s is %v, want about %v", what, got, want)
	}
}

func TestMoments(t *testing.T) {
	r := random.New(1)
	for _, u := range []nd.Array[float64]{random.Uniform[float64](r, 2, 4, draws), nd.Cast[float64](random.Uniform[float32](r, 2, 4, draws))} {
		u = nd.SubScalar(u, 3)
		wantNear(t, "the uniform mean", u, 0, 0.6)
		wantNear(t, "the uniform variance", nd.Square(u), 1.0/3, 0.3)
		for _, lag := range []int{1, 2048} { // neighbours, and neighbouring blocks
			wantNear(t, "the correlation", nd.Mul(u, nd.Roll(u, lag, 0)), 0, 0.34)
		}
	}
	z := nd.DivScalar(nd.SubScalar(nd.Cast[float64](random.Normal[float32](r, 10, 2, draws)), 10), 2)
	wantNear(t, "the normal mean", z, 0, 1)
	wantNear(t, "the normal variance", nd.Square(z), 1, 1.5)
	wantNear(t, "the normal kurtosis", nd.PowScalar(z, 4), 3, 10)
}

func wantShares(t *testing.T, picks nd.Array[int], shares ...float64) {
	t.Helper()
	for i, share := range shares {
		wantNear(t, fmt.Sprint("the share of ", i), nd.Cast[float64](nd.EqualScalar(picks, i)), share, math.Sqrt(share))
	}
}

func TestChoices(t *testing.T) {
	r, four := random.New(1), nd.Arange(0, 4, 1)
	wantShares(t, nd.AddScalar(nd.Cast[int](random.Integers[int8](r, -2, 2, draws)), 2), .25, .25, .25, .25)
	wantShares(t, random.Choice(r, four, draws), .25, .25, .25, .25)
	wantShares(t, random.WeightedChoice(r, four, nd.Of(0.0, 3, 1, 0), draws), 0, .75, .25, 0)
	for _, shuffle := range []func() nd.Array[int]{func() nd.Array[int] { return random.Permutation(r, 4) }, func() nd.Array[int] { return random.Sample(r, four, 4) }} {
		orders := nd.Zeros[int](5000, 4)
		for order := range orders.Along(0) {
			nd.Copy(order, shuffle())
		}
		if !nd.All(nd.Equal(nd.Sort(orders, 1), four)).Item() {
			t.Error("some order is no permutation")
		}
		for place := range orders.Along(1) {
			wantShares(t, place, .25, .25, .25, .25)
		}
	}
}

func TestOnlyTheSeedMatters(t *testing.T) {
	want, got := random.Normal[float64](random.New(5), 0, 1, 300, 100), nd.Zeros[float64](100, 300).T()
	defer nd.SetMaxThreads(nd.SetMaxThreads(1))
	if random.NormalInto(got, random.New(5), 0, 1); !slices.Equal(got.ToSlice(), want.ToSlice()) {
		t.Error("the layout or the threads changed the numbers")
	}
	if random.NormalInto(got, random.New(6), 0, 1); nd.Any(nd.Equal(got, want)).Item() {
		t.Error("another seed gave some of the same numbers")
	}
}

func TestRefusals(t *testing.T) {
	r, two := random.New(1), nd.Of(1.0, 2)
	for _, c := range []struct {
		kind error
		call func()
	}{
		{nd.ErrOverflow, func() { random.Uniform[float64](r, -1e308, 1e308) }},
		{nd.ErrIndex, func() { random.Normal[float64](r, 0, -1) }},
		{nd.ErrAxis, func() { random.Choice(r, nd.Scalar(1), 0) }},
		{nd.ErrEmpty, func() { random.Integers[int](r, 3, 3) }},
		{nd.ErrOverflow, func() { random.Integers[uint8](r, 0, 257) }},
		{nd.ErrOverflow, func() { random.Integers[uint64](r, -1, 1) }},
		{nd.ErrShape, func() { random.Sample(r, two, 3) }},
		{nd.ErrShape, func() { random.WeightedChoice(r, two, nd.Of(2.0, -1), 1) }},
		{nd.ErrShape, func() { random.Permutation(r, -1) }},
		{nd.ErrReadOnly, func() { random.UniformInto(two.AsReadOnly(), r, 0, 1) }},
	} {
		if err := nd.Try(c.call); !errors.Is(err, c.kind) {
			t.Errorf("got %v, want %v", err, c.kind)
		}
	}
}

func Example() {
	r := random.New(42)
	dice := random.Integers[int](r, 1, 7, 1000, 2)
	fmt.Println(dice.Shape(), nd.Min(dice), nd.Max(dice))
	// Output: (1000, 2) 1 6
}
