package naive

func init() {
	define(
		reduction("sum", Number, same, sum),
		reduction("sum", Number, same, sum).as(),
	)
}

// sum wraps in 64-bit integer types, and refuses to in narrower ones.
func sum(t Type, lane []Value) Value {
	var total Value
	for _, v := range lane {
		total = plus.apply(t, total, v)
	}
	if t.Is(Integer) && t.Fit(total) != total {
		panic(ErrOverflow)
	}
	return total
}
