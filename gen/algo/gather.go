package algo

import "github.com/ndarray/ndarray/gen/vec"

// GatherBytes is that of package loops, which the generated code asserts.
const GatherBytes = 32

// gather copies elements with any step to dense rows of at least GatherBytes. It
// blends them into vectors, since a CPU can load more often than it can store.
func gather(b *vec.Builder, size int) {
	if size < 4 {
		vec.Unsupported("blends of narrow elements are no faster than stores")
	}
	const reach = 4 // elements from one address
	block, t, lanes := b.Block(), vec.Type{Kind: vec.Unsigned, Size: size}, min(b.Width(), GatherBytes)/size
	step, ahead := block.Aux(1).Int(), block.Aux(3).Int()
	steps := [reach + 1]Int{1: step, 2: step.Mul(N(2)), 3: step.Mul(N(3)), reach: step.Mul(N(reach))}
	block.EachRow(2, func(at []Int) {
		dst, src, loaded := at[0], at[1], 0
		next := func() (x Vec) {
			if loaded%reach == 0 {
				x = src.At(0).Splat(t, lanes)
			} else {
				x = src.SplatAt(steps[loaded%reach], t, lanes)
			}
			if loaded++; loaded%reach == 0 {
				src.Inc(steps[reach])
			}
			return x
		}
		endOverlapping(block.Cols(), GatherBytes/size, func() {
			src.Add(ahead).At(0).Prefetch()
			for stored := 0; stored < GatherBytes; stored += lanes * size {
				x := next()
				for lane := 1; lane < lanes; lane++ {
					x = x.Blend(next(), func(other int) bool { return other == lane })
				}
				dst.At(stored).Store(x)
			}
			dst.Inc(N(GatherBytes))
		}, func(back Int) {
			dst.Inc(back.Mul(N(size)))
			src.Inc(back.Mul(step))
		})
	})
}
