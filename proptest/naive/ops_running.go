package naive

func init() {
	sums, products := running("cumulative_sum", plus), running("cumulative_prod", times).drawingFactors()
	define(
		sums, sums.as(), products, products.as(),
		alongAxis("diff", Number, same, func(n int) int { return max(n-1, 0) }, func(t Type, lane []Value) (steps []Value) {
			for i := 1; i < len(lane); i++ {
				steps = append(steps, minus.apply(t, lane[i], lane[i-1]))
			}
			return steps
		}).On(Any, Domain{}),
	)
}

// running follows the rule of sum.
func running(name string, b binary) Op {
	return alongAxis(name, Number, same, identity[int], func(t Type, lane []Value) (totals []Value) {
		for i, v := range lane {
			if i > 0 {
				v = mustFit(t, b.apply(t, totals[i-1], v))
			}
			totals = append(totals, v)
		}
		return totals
	}).anyZero()
}
