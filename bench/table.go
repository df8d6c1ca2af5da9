package main

import "github.com/ndarray/ndarray/nd/dtype"

// table returns the fixed cases, which the docs show.
func table() (cases []benchCase) {
	const million = 1_000_000
	add := func(family string, some ...benchCase) {
		for _, c := range some {
			c.family = family
			cases = append(cases, c)
		}
	}
	vector, large, narrow, half := of(f32, million), of(f32, 16*million), of(f32, million, 3), of(dtype.TypeBool, million)
	square, four, tiny := of(f32, 1000, 1000), of(f32, 4*million), of(f32, 4, 4)
	add("layout", named("copy", square.inOrder(1, 0)), named("copy", of(f32, 2048, 2048).inOrder(1, 0)),
		named("copy", of(u8, 3, 1080, 1920).inOrder(1, 2, 0)), named("copy", of(u8, 1080, 1920, 3).stepped(1, -1, 1)),
		named("copy", of(f32, 32, 64, 28, 28).inOrder(0, 2, 3, 1)), named("add", square, square.inOrder(1, 0)), named("add", narrow, of(f32, 3)))
	add("reduce", alongAxes("sum", narrow, 0), alongAxes("sum", narrow, 1), alongAxes("max", square, 0), alongAxes("argmax", square, 1), alongAxes("var", square, 0))
	add("dense", named("add", of(f32, 65536), of(f32, 65536)), named("add", vector, vector), named("add", large, large), named("sum", vector))
	add("math", named("exp", vector), named("log", vector.from(1e-3, 100)), named("tanh", vector), named("sin", of(f64, million)))
	add("small", named("add", tiny, tiny), alongAxes("sum", tiny, 0, 1), named("view", tiny).fresh())
	add("select", named("sort", vector), alongAxes("sort", of(f32, 50_000, 20), 1), named("where", vector, vector, half), named("mask", vector, half),
		named("take", vector, of(i64, million).from(0, million)))
	add("matmul", named("matmul", of(f64, 1024, 1024), of(f64, 1024, 1024)), named("matmul", of(f32, 2048, 2048), of(f32, 2048, 2048)),
		named("matmul", of(f32, 10_000, 256), of(f32, 256, 16)), named("matmul", of(f32, 20_000, 4, 4), of(f32, 20_000, 4, 4)))
	add("fused", named("a*b + c*d", four, four, four, four), named("gelu", vector, vector, vector, vector))
	add("alloc", named("add", tiny, tiny).fresh(), named("add", of(f32, 65536), of(f32, 65536)).fresh(), named("add", vector, vector).fresh(), named("add", large, large).fresh())
	add("programs", preprocess(1080, 1920), kMeansStep(100_000, 32, 16), stencil(1000, 1000), attention(256, 8), standardise(100_000, 20))
	return cases
}
