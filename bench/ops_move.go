package main

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/view"
)

func addMaking[T dtype.Number](c catalogue) {
	type array = nd.Array[T]
	three := dtype.From[T](3)
	c.add("copy", "a.copy() | np.copyto(out, a)", "a.clone(memory_format=torch.contiguous_format) | out.copy_(a)", unary(array.Clone, nd.Copy[T]))
	c.add("view", "a[1:, ::2].T", "a[1:, ::2].T", unary(func(a array) array { return a.Slice(view.From(1), view.All().Step(2)).T() }, nil))
	c.add("fill", "np.full_like(a, 3) | out.fill(3)", "torch.full_like(a, 3) | out.fill_(3)",
		unary(func(a array) array { return nd.FullLike(a, three) }, func(dst, _ array) { dst.Fill(three) }))
	c.add("full", "np.full(a.shape, 3, a.dtype)", "a.new_full(a.shape, 3)", unary(func(a array) array { return nd.Full(three, a.Shape()...) }, nil))
	c.add("ones", "np.ones_like(a)", "torch.ones_like(a)", unary(nd.OnesLike[T], nil))
	c.add("zeros", "np.zeros(a.shape, a.dtype)", "torch.zeros_like(a)", unary(func(a array) array { return nd.Zeros[T](a.Shape()...) }, nil))
	c.add("eye", "np.eye(len(a), dtype=a.dtype)", "torch.eye(len(a), dtype=a.dtype)", unary(func(a array) array { return nd.Eye[T](a.Dim(0)) }, nil))
	c.add("arange", "np.arange(a.size)", "torch.arange(a.numel())", unary(func(a array) nd.Array[int] { return nd.Arange(0, a.Size(), 1) }, nil))
	c.add("linspace", "np.linspace(0, 1, a.size)", "torch.linspace(0, 1, a.numel(), dtype=torch.float64)",
		unary(func(a array) nd.Array[float64] { return nd.Linspace[float64](0, 1, a.Size()) }, nil))
}

func addJoining[T dtype.Number](c catalogue, axes []int) {
	type array = nd.Array[T]
	axis, margin := axes[0], [2]int{2, 2}
	c.addAlong("concat", axes, "np.concatenate((a, a), #$)", "torch.cat((a, a), #$)",
		unary(func(a array) array { return nd.Concat(axis, a, a) }, func(dst, a array) { nd.ConcatInto(dst, axis, a, a) }))
	c.addAlong("stack", axes, "np.stack((a, a, a), #+1$)", "torch.stack((a, a, a), #+1$)",
		unary(func(a array) array { return nd.Stack(axis+1, a, a, a) }, func(dst, a array) { nd.StackInto(dst, axis+1, a, a, a) }))
	c.addAlong("roll", axes, "np.roll(a, 1, #)", "torch.roll(a, 1, #)", unary(func(a array) array { return nd.Roll(a, 1, axis) }, nil))
	c.addAlong("repeat", axes, "np.repeat(a, 2, #)", "torch.repeat_interleave(a, 2, #)", unary(func(a array) array { return nd.Repeat(a, 2, axis) }, nil))
	c.addAlong("repeat each", axes, "np.repeat(a, b, #)", "torch.repeat_interleave(a, b, #)",
		binary(func(a array, counts nd.Array[int]) array { return nd.RepeatEach(a, counts, axis) }, nil)).
		takes = func(a input) []input { return []input{a, of(i64, a.shape[axis]).from(0, 4)} }
	c.addAlong("diff", axes, "np.diff(a, axis=#)", "torch.diff(a, dim=#$)", along(nd.Diff[T], nd.DiffInto[T], axis))
	c.add("tile", "np.tile(a, 2)", "torch.tile(a, (2,))", unary(func(a array) array { return nd.Tile(a, 2) }, nil))
	c.add("pad", "np.pad(a, 2, 'reflect')", "torch.nn.functional.pad(a[None], (2,) * 4, 'reflect')", unary(func(a array) array { return nd.Pad(a, nd.PadReflect, margin) }, nil))
	c.add("pad constant", "np.pad(a, 2, constant_values=3)", "torch.nn.functional.pad(a, (2,) * 4, value=3)",
		unary(func(a array) array { return nd.PadConstant(a, dtype.From[T](3), margin) }, nil))
	c.add("tril", "np.tril(a)", "torch.tril(a$)", unary(func(a array) array { return nd.Tril(a, 0) }, func(dst, a array) { nd.TrilInto(dst, a, 0) }))
	c.add("triu", "np.triu(a)", "torch.triu(a$)", unary(func(a array) array { return nd.Triu(a, 0) }, func(dst, a array) { nd.TriuInto(dst, a, 0) }))
}

func addIndexing[T dtype.Number](c catalogue, axes []int) {
	type (
		array = nd.Array[T]
		ints  = nd.Array[int]
	)
	axis, three := axes[0], nd.Scalar(dtype.From[T](3))
	positions := func(a input, axis int, shape ...int) input { return of(i64, shape...).from(0, float64(a.shape[axis])) }
	ofRows := func(a input) []input { return []input{a, positions(a, 0, a.shape[0])} }
	ofLanes := func(a input) []input { return []input{a, positions(a, axis, a.shape...)} }
	ofPoints := func(a input) []input { return []input{a, positions(a, 0, a.shape...), positions(a, 1, a.shape...)} }
	c.add("mask", "a[b]", "a[b]", binary(nd.Mask[T], nil))
	c.add("set mask", "np.where(b, 3, a) | np.copyto(out, 3, where=b)", " | out.masked_fill_(b, 3)",
		updating(func(dst array, in []nd.AnyArray) { nd.SetMask(dst, typed[bool](in[1]), three) })).
		takes = func(a input) []input { return []input{a, of(dtype.TypeBool, a.shape...)} }
	c.addAlong("take", axes, "np.take(a, b, #) | np.take(a, b, #, out=out, mode='wrap')", "torch.index_select(a, #, b$)", binary(
		func(a array, at ints) array { return nd.Take(a, at, axis) }, func(dst, a array, at ints) { nd.TakeInto(dst, a, at, axis) }))
	c.add("put", "r = a.copy(); r[b] = a; r | out[b] = a", " | out.index_copy_(0, b, a)",
		updating(func(dst array, in []nd.AnyArray) { nd.Put(dst, typed[int](in[1]), typed[T](in[0]), 0) })).takes = ofRows
	c.add("scatter add", "r = np.zeros_like(a); np.add.at(r, b, a); r | out.fill(0); np.add.at(out, b, a)", " | out.zero_().index_add_(0, b, a)",
		updating(func(dst array, in []nd.AnyArray) {
			dst.Fill(dtype.From[T](0))
			nd.ScatterAdd(dst, typed[int](in[1]), typed[T](in[0]), 0)
		})).takes = ofRows
	c.addAlong("take along axis", axes, "np.take_along_axis(a, b, #)", "torch.gather(a, #, b$)", binary(
		func(a array, at ints) array { return nd.TakeAlongAxis(a, at, axis) }, func(dst, a array, at ints) { nd.TakeAlongAxisInto(dst, a, at, axis) })).takes = ofLanes
	c.addAlong("put along axis", axes, "r = a.copy(); np.put_along_axis(r, b, a, #); r | np.put_along_axis(out, b, a, #)", " | out.scatter_(#, b, a)",
		updating(func(dst array, in []nd.AnyArray) { nd.PutAlongAxis(dst, typed[int](in[1]), typed[T](in[0]), axis) })).takes = ofLanes
	c.add("gather", "a[b, c]", "a[b, c]", func(in []nd.AnyArray) bound {
		return twins(func() array { return nd.Gather(typed[T](in[0]), typed[int](in[1]), typed[int](in[2])) }, nil)
	}).takes = ofPoints
	c.add("scatter", "r = a.copy(); r[b, c] = 3; r | out[b, c] = 3", " | out[b, c] = 3",
		updating(func(dst array, in []nd.AnyArray) { nd.Scatter(dst, three, typed[int](in[1]), typed[int](in[2])) })).takes = ofPoints
}
