package precise

import (
	"math"
	"slices"
)

// A Curve is a function to approximate on an interval.
type Curve struct {
	From, To float64
	// At returns the function's value, and what one unit of error in that value
	// costs in the relative error of the final result.
	At func(x Num) (value, weight Num)
}

// Fit returns the coefficients, constant first, of the shortest polynomial whose
// weighted error is at most tolerance, and that has coefficients of precision bits.
//
// Least squares at Chebyshev's nodes comes close to the minimax polynomial. The
// coefficients are rounded one at a time, so the later ones make up for the earlier.
func (c Curve) Fit(precision int, tolerance float64) []float64 {
	const nodes, mostTerms = 96, 32
	var target []Num
	powers := make([][]Num, mostTerms) // weighted, at each node
	for i := range nodes {
		x := Of(c.From).Add(Of(c.To - c.From).Times(0.5).Mul(Cos(Pi.Times((float64(i) + 0.5) / nodes)).Plus(1)))
		value, weight := c.At(x)
		target = append(target, value.Mul(weight))
		for k := range powers {
			powers[k] = append(powers[k], weight)
			weight = weight.Mul(x)
		}
	}
	for terms := 1; terms <= mostTerms; terms++ {
		// Once the higher powers are projected out of one, its coefficient is a ratio.
		apart := slices.Clone(powers[:terms])
		for k := terms - 1; k > 0; k-- {
			norm := dot(apart[k], apart[k])
			for lower := range k {
				apart[lower] = less(apart[lower], dot(apart[lower], apart[k]).Div(norm), apart[k])
			}
		}
		residual, coefficients := target, make([]float64, terms)
		for k, direction := range apart {
			coefficients[k] = dot(residual, direction).Div(dot(direction, direction)).Round(precision)
			residual = less(residual, Of(coefficients[k]), powers[k])
		}
		if !slices.ContainsFunc(residual, func(e Num) bool { return math.Abs(e.Float64()) > tolerance }) {
			return coefficients
		}
	}
	panic("no polynomial fits")
}

func dot(a, b []Num) Num {
	sum := Of(0)
	for i := range a {
		sum = sum.Add(a[i].Mul(b[i]))
	}
	return sum
}

// less returns a - factor*b.
func less(a []Num, factor Num, b []Num) []Num {
	difference := make([]Num, len(a))
	for i := range a {
		difference[i] = a[i].Sub(factor.Mul(b[i]))
	}
	return difference
}
