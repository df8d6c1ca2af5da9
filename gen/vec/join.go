package vec

import "slices"

// Narrowing one vector leaves most of a register empty. Several vectors are better
// narrowed together, so the builder remembers what each narrow one was made from.

type narrowing struct {
	wide Vec
	fits bool // no lane wraps
}

// narrowed returns x as the smaller integer type t.
func (x Vec) narrowed(t Type, fits bool) Vec {
	y := x.resize(t)
	x.b.narrowings[y.ID] = narrowing{x, fits}
	return y
}

// CanJoin reports whether [Join] helps on this target.
func (b *Builder) CanJoin() bool {
	x := Reg{1, Vector, I16, b.Width() / I16.Size}
	return b.Has(Instr{Op: OpPack, Out: x, In: []Reg{x, x}})
}

// Join returns the lanes of parts, which were all made alike, in fewer vectors if it can.
func Join(parts []Vec) (joined []Vec) {
	b := parts[0].b
	from, isNarrowed := b.narrowings[parts[0].ID]
	t := Type{parts[0].Type.Kind, parts[0].Bytes() / max(from.wide.Lanes, 1)}
	if !isNarrowed || !b.CanJoin() || from.wide.Bytes() < 16 || len(parts)%(from.wide.Type.Size/t.Size) != 0 {
		return parts
	}
	if !t.Is(Signed) || !from.fits {
		t = t.Uint()
	}
	for _, part := range parts {
		x := b.narrowings[part.ID].wide
		if !from.fits && t.Size < 4 {
			x = x.And(x.Pattern(1<<t.Bits() - 1))
		}
		joined = append(joined, x)
	}
	if from.wide.Type.Size == 8 && t.Size < 4 { // in one go, the lanes would be too finely mixed to put back
		joined = packAll(joined, I32)
	}
	return packAll(joined, t)
}

func packAll(parts []Vec, t Type) (packed []Vec) {
	for group := range slices.Chunk(parts, parts[0].Type.Size/t.Size) {
		x := pack(group, t)
		if x.Bytes() > 16 { // each half holds that half of every part
			pieces := x.As(Type{Unsigned, 16 / len(group)})
			x = pieces.Rearrange(func(i int) int { return i%2*len(group) + i/2 }).As(t)
		}
		packed = append(packed, x)
	}
	return packed
}

func pack(group []Vec, t Type) Vec {
	if len(group) == 1 {
		return group[0]
	}
	wider := Type{Signed, 2 * t.Size}
	x, y := pack(group[:len(group)/2], wider), pack(group[len(group)/2:], wider)
	return Vec{x.b.must(Instr{Op: OpPack, Out: x.As(t).fresh(), In: []Reg{x.Reg, y.Reg}}), x.b}
}
