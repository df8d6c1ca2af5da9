package main

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
)

type floats = nd.Array[float32]

// program makes a case of a whole job, written as a user of each library would.
func program(name, numpy, torch string, run func(in []nd.AnyArray) floats, inputs ...input) benchCase {
	return operation{name: name, numpy: numpy, torch: torch, bind: func(in []nd.AnyArray) bound {
		return twins(func() floats { return run(in) }, nil)
	}}.on(inputs...).fresh()
}

func preprocess(height, width int) benchCase {
	return program("image preprocessing",
		"np.ascontiguousarray((a[:, ::-1].transpose(2, 0, 1).astype(np.float32) / 255 - b) / c)",
		"((a.flip(1).permute(2, 0, 1).float() / 255 - b) / c).contiguous()",
		func(in []nd.AnyArray) floats {
			planes := typed[uint8](in[0]).Flip(1).Permute(2, 0, 1)
			return fuse.InAs[float32](planes).DivScalar(255).Sub(fuse.In(typed[float32](in[1]))).Div(fuse.In(typed[float32](in[2]))).Eval()
		}, of(u8, height, width, 3), of(f32, 3, 1, 1).from(0.4, 0.5), of(f32, 3, 1, 1).from(0.2, 0.3))
}

func kMeansStep(points, dims, centres int) benchCase {
	return program("k-means step",
		"n = ((b * b).sum(1) - 2 * (a @ b.T)).argmin(1); s = np.zeros_like(b); np.add.at(s, n, a); s / np.maximum(np.bincount(n, minlength=len(b)), 1)[:, None].astype(np.float32)",
		"n = ((b * b).sum(1) - 2 * torch.matmul(a, b.T)).argmin(1); torch.zeros_like(b).index_add_(0, n, a) / torch.bincount(n, minlength=len(b)).clamp(min=1)[:, None]",
		func(in []nd.AnyArray) floats {
			x, c := typed[float32](in[0]), typed[float32](in[1])
			nearest := nd.ArgMin(nd.Sub(nd.VecDot(c, c, 1), nd.MulScalar(nd.MatMul(x, c.T()), 2)), 1)
			sums := nd.ZerosLike(c)
			nd.ScatterAdd(sums, nearest, x, 0)
			return nd.Div(sums, nd.Cast[float32](nd.MaximumScalar(nd.BinCount(nearest, centres), 1)).Unsqueeze(1))
		}, of(f32, points, dims), of(f32, centres, dims))
}

func stencil(rows, cols int) benchCase {
	const python = "(a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:]) * 0.25"
	c := program("stencil", python, python, func(in []nd.AnyArray) floats {
		at := func(notation string) fuse.Expr[float32] { return fuse.In(typed[float32](in[0]).View(notation)) }
		return at(":-2, 1:-1").Add(at("2:, 1:-1")).Add(at("1:-1, :-2")).Add(at("1:-1, 2:")).MulScalar(0.25).Eval()
	}, of(f32, rows, cols))
	c.newBytes = float64(4 * (rows - 2) * (cols - 2))
	return c
}

func attention(tokens, heads int) benchCase {
	const width = 64
	x := of(f32, heads, tokens, width).inOrder(1, 0, 2).from(-1, 1)
	c := program("attention",
		"s = a @ b.swapaxes(1, 2) * np.float32(0.125); e = np.exp(s - s.max(-1, keepdims=True)); (e / e.sum(-1, keepdims=True)) @ c",
		"torch.matmul(torch.softmax(torch.matmul(a, b.mT) * 0.125, -1), c)",
		func(in []nd.AnyArray) floats {
			q, k, v := typed[float32](in[0]), typed[float32](in[1]), typed[float32](in[2])
			return nd.MatMul(nd.Softmax(nd.MulScalar(nd.MatMul(q, k.SwapAxes(1, 2)), 0.125), -1), v)
		}, x, x, x)
	// Two products, and two arrays of scores that are written apart from those.
	scores := float64(heads * tokens * tokens)
	c.arithmetic, c.newBytes = 2*2*width*scores, 2*4*scores
	return c
}

func standardise(rows, cols int) benchCase {
	return program("column standardisation", "(a - a.mean(0)) / a.std(0)", "(a - a.mean(0)) / a.std(0, correction=0)", func(in []nd.AnyArray) floats {
		x := typed[float32](in[0])
		return nd.Div(nd.Sub(x, nd.Mean(x, 0)), nd.Std(x, 0))
	}, of(f32, rows, cols))
}

func (d drawer) program() benchCase {
	side := d.shape(d.between(50_000, 4_000_000), 2)
	return inTurn(d, preprocess(side[0], side[1]), kMeansStep(d.between(2_000, 200_000), d.between(4, 128), d.between(4, 64)),
		stencil(side[0], side[1]), attention(d.between(64, 768), d.between(2, 12)), standardise(d.between(2_000, 200_000), d.between(4, 100)))
}
