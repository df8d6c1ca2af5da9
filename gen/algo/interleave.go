package algo

import (
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// MaxPlanes is that of package loops, which the generated code asserts.
const MaxPlanes = 8

// These kernels go between a few planes, such as an image's channels, and their
// elements in turn. Each 16 bytes of a register are rearranged by themselves. Targets
// with masks do as well with a shuffle, which can take bytes from anywhere in a register.
//
// Cols is the elements in a row of each plane, at least a vector of them, and Aux[3]
// the bytes between planes. The last step of a row overlaps the one before.
func interleavings() (tables []Table) {
	for _, direction := range []struct {
		name, doc string
		write     func(p planar)
	}{
		{"interleave", "takes elements from several planes in turn.", planar.interleave},
		{"deinterleave", "deals elements out to several planes.", planar.deinterleave},
	} {
		for planes := 2; planes <= MaxPlanes; planes++ {
			table := Table{Name: fmt.Sprint(direction.name, planes), Doc: direction.doc}
			for key := range 4 {
				table.Kernels = append(table.Kernels, Kernel{
					Key: fmt.Sprint(key), Name: fmt.Sprint(upperFirst(table.Name), "Of", 1<<key),
					Write: func(b *vec.Builder, _ int) {
						if b.HasMasks() {
							vec.Unsupported("a shuffle is as fast")
						}
						direction.write(planar{b, b.Block(), vec.Type{Kind: vec.Unsigned, Size: 1 << key}, planes})
					},
				})
			}
			tables = append(tables, table)
		}
	}
	return tables
}

type planar struct {
	b      *vec.Builder
	block  vec.Block
	t      vec.Type
	planes int
}

// eachStep gives body the places of a vector in each plane, and of all those interleaved.
func (p planar) eachStep(planarOperand int, body func(plane func() vec.Addr, mixed Int)) {
	apart, lanes := p.block.Aux(3).Int(), p.b.Width()/p.t.Size
	ahead := p.block.Aux(Ahead).Int()
	p.block.EachRow(2, func(at []Int) {
		first, mixed := at[planarOperand], at[1-planarOperand]
		endOverlapping(p.block.Cols(), lanes, func() {
			readAhead(ahead, []Int{mixed}, func(int) int { return p.planes * p.b.Width() })
			next, nth := first, 0
			body(func() vec.Addr {
				if nth++; nth > 1 {
					next = next.Add(apart)
				}
				return next.At(0)
			}, mixed)
			first.Inc(N(p.b.Width()))
			mixed.Inc(N(p.planes * p.b.Width()))
		}, func(back Int) {
			first.Inc(back.Mul(N(p.t.Size)))
			mixed.Inc(back.Mul(N(p.planes * p.t.Size)))
		})
	})
}

func (p planar) interleave() {
	p.eachStep(1, func(plane func() vec.Addr, mixed Int) {
		x := make([]Vec, p.planes)
		for i := range x {
			x[i] = plane().Load(p.t, p.b.Width()/p.t.Size)
		}
		x = interleaved(x)
		for i := range x {
			if p.b.Width() == 16 {
				mixed.At(16 * i).Store(x[i])
				continue
			}
			// All the lower halves come first.
			first, second := 2*i, 2*i+1
			mixed.At(32 * i).Store(x[first%len(x)].WithHalves(first/len(x), x[second%len(x)], second/len(x)))
		}
	})
}

func (p planar) deinterleave() {
	p.eachStep(0, func(plane func() vec.Addr, mixed Int) {
		x := make([]Vec, p.planes)
		for i := range x {
			x[i] = mixed.At(16*i).Load(p.t, 16/p.t.Size).Resize(p.b.Width() / p.t.Size)
			for nth := 1; nth < p.b.Width()/16; nth++ {
				x[i] = x[i].Insert(nth, mixed.At(16*(nth*len(x)+i)))
			}
		}
		deinterleaved(x, func(y Vec) { plane().Store(y) })
	})
}

// interleaved zips pairs of planes into half as many, of wider elements, while it can.
func interleaved(planes []Vec) (mixed []Vec) {
	n, t := len(planes), planes[0].Type
	if n == 1 {
		return planes
	} else if n%2 == 1 {
		return interleavedOddly(planes)
	}
	for _, zip := range []func(x, y Vec) Vec{Vec.ZipLow, Vec.ZipHigh} {
		pairs := make([]Vec, n/2)
		for i := range pairs {
			pairs[i] = zip(planes[2*i], planes[2*i+1])
		}
		if t.Size < 8 {
			for i, x := range pairs {
				pairs[i] = x.As(vec.Type{Kind: t.Kind, Size: 2 * t.Size})
			}
			pairs = interleaved(pairs)
		}
		mixed = append(mixed, pairs...)
	}
	return mixed
}

// With an odd number of planes, no two elements of one plane have the same place in
// their 16 bytes. So each plane needs one shuffle, and the rest is blending.

func interleavedOddly(planes []Vec) (mixed []Vec) {
	n, side := len(planes), 16/planes[0].Type.Size
	placed := make([]Vec, n)
	for c, x := range planes {
		placed[c] = x.Rearrange(func(lane int) int {
			element := 0
			for (element*n+c)%side != lane%side {
				element++
			}
			return lane - lane%side + element
		})
	}
	for i := range n {
		mixed = append(mixed, blended(placed, func(lane int) int { return (i*side + lane%side) % n }))
	}
	return mixed
}

// deinterleaved hands use each plane in turn.
func deinterleaved(mixed []Vec, use func(plane Vec)) {
	n, side := len(mixed), 16/mixed[0].Type.Size
	if n%2 == 1 {
		for c := range n {
			use(blended(mixed, func(lane int) int {
				i := 0
				for (i*side+lane%side)%n != c {
					i++
				}
				return i
			}).Rearrange(func(lane int) int { return lane - lane%side + (lane%side*n+c)%side }))
		}
		return
	}
	// Zipping the two halves of a list doubles each position, modulo the last.
	// Dealing its elements out multiplies the positions by side.
	for factor := 1; factor < side; factor *= 2 {
		var zipped []Vec
		for i, x := range mixed[:n/2] {
			zipped = append(zipped, x.ZipLow(mixed[n/2+i]), x.ZipHigh(mixed[n/2+i]))
		}
		mixed = zipped
	}
	for _, plane := range mixed {
		use(plane)
	}
}

// blended returns each lane from the vector that from names.
func blended(choices []Vec, from func(lane int) int) Vec {
	x, taken := choices[from(0)], map[int]bool{from(0): true}
	for lane := range x.Lanes {
		if i := from(lane); !taken[i] {
			x, taken[i] = x.Blend(choices[i], func(lane int) bool { return from(lane) == i }), true
		}
	}
	return x
}
