package main

import (
	"regexp"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/fuse"
)

var formulaNames = []string{"a*b + c*d", "distance", "polynomial", "gelu", "leaky blend", "gaussian", "squared error"}

// addFormulas gives numexpr each formula as it is. The eager peers get it with
// the last step as a call, which can write to the destination.
func addFormulas[T dtype.Float](c catalogue) {
	type expr = fuse.Expr[T]
	k := dtype.From[T]
	add := func(name, python, eager string, build func(a, b, c, d expr) expr) {
		qualify := func(module string) string { return functionCall.ReplaceAllString(eager, module+".$0") }
		c[name] = &operation{name: name, numpy: qualify("np"), torch: qualify("torch"), numexpr: python,
			bind: func(in []nd.AnyArray) bound {
				e := build(fuse.In(typed[T](in[0])), fuse.In(typed[T](in[1])), fuse.In(typed[T](in[2])), fuse.In(typed[T](in[3])))
				if strings.HasPrefix(python, "sum") {
					return twins(func() nd.Array[T] { return e.Sum() }, func(dst nd.Array[T]) { e.SumInto(dst) })
				}
				return twins(e.Eval, e.EvalInto)
			}}
	}
	add("a*b + c*d", "a*b + c*d", "add(a*b, c*d$)", func(a, b, c, d expr) expr { return a.Mul(b).Add(c.Mul(d)) })
	add("distance", "sqrt((a-b)**2 + (c-d)**2)", "sqrt((a-b)**2 + (c-d)**2$)", func(a, b, c, d expr) expr { return a.Sub(b).Square().Add(c.Sub(d).Square()).Sqrt() })
	add("polynomial", "((((a*2 + 3)*a - 1)*a + 5)*a - 7)*a + b", "add(((((a*2 + 3)*a - 1)*a + 5)*a - 7)*a, b$)", func(a, b, _, _ expr) expr {
		return a.MulScalar(k(2)).AddScalar(k(3)).Mul(a).SubScalar(k(1)).Mul(a).AddScalar(k(5)).Mul(a).SubScalar(k(7)).Mul(a).Add(b)
	})
	add("gelu", "0.5*a*(1 + tanh(0.79788456*(a + 0.044715*a*a*a)))", "multiply(0.5*a, 1 + tanh(0.79788456*(a + 0.044715*a*a*a))$)", func(a, _, _, _ expr) expr {
		return a.MulScalar(k(0.5)).Mul(a.Add(a.MulScalar(k(0.044715)).Mul(a).Mul(a)).MulScalar(k(0.79788456)).Tanh().AddScalar(k(1)))
	})
	c["gelu"].torch = "torch.nn.functional.gelu(a, approximate='tanh'$)"
	add("leaky blend", "where(a > 0, a, a*0.1)*b + (1 - b)*c", "add(where(a > 0, a, a*0.1)*b, (1 - b)*c$)", func(a, b, c, _ expr) expr {
		return fuse.Where(a.GreaterScalar(k(0)), a, a.MulScalar(k(0.1))).Mul(b).Add(fuse.Const(k(1)).Sub(b).Mul(c))
	})
	add("gaussian", "exp(-0.5*(a - b)**2)*c", "multiply(exp(-0.5*(a - b)**2), c$)", func(a, b, c, _ expr) expr { return a.Sub(b).Square().MulScalar(k(-0.5)).Exp().Mul(c) })
	add("squared error", "sum((a*b - c)**2)", "sum((a*b - c)**2)", func(a, b, c, _ expr) expr { return a.Mul(b).Sub(c).Square() })
}

var functionCall = regexp.MustCompile(`[a-z]+\(`)
