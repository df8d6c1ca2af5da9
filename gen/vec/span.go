package vec

import "slices"

// A Span is the lanes that one step of a loop works on: all, or the first few.
type Span struct {
	Lanes int
	count Int // of a partial span
	masks map[int]Mask
	twice *Span
}

// Whole returns the span of all lanes.
func Whole(lanes int) Span { return Span{Lanes: lanes} }

// Part returns the span of the first count lanes, where 0 < count <= lanes. It
// must be used in straight code, or first in code that always runs.
func Part(count Int, lanes int) Span { return Span{lanes, count, map[int]Mask{}, new(Span)} }

// Twice returns the span of twice the lanes. It must be used as one from [Part] is.
func (s Span) Twice() Span {
	if s.IsWhole() {
		return Whole(2 * s.Lanes)
	}
	if s.twice.Lanes == 0 {
		*s.twice = Part(s.count.Mul(N(2)), 2*s.Lanes)
	}
	return *s.twice
}

// IsWhole reports whether s is known to be all lanes.
func (s Span) IsWhole() bool { return s.masks == nil }

// Mask returns the lanes of a partial span, for use with elements of type t.
func (s Span) Mask(t Type) Mask {
	b := s.count.b
	if b.HasMasks() {
		t = U8
	}
	m, known := s.masks[t.Size]
	if !known {
		if b.HasMasks() {
			m = Mask{b.must(Instr{Op: OpFirst, Out: b.newReg(Predicate, t, s.Lanes), In: []Reg{s.count.Reg}}), b}
		} else {
			m = b.Iota(t.Int(), s.Lanes).Less(s.count.Splat(t.Int(), s.Lanes))
		}
		s.masks[t.Size] = m
	}
	return m
}

// Prepare computes now, rather than in some later branch or loop, what loads and
// stores of type t will need.
func (s Span) Prepare(t Type) {
	if !s.IsWhole() && s.Guards(t) {
		s.Mask(t)
	}
}

// Within returns m without the lanes that are outside s.
func (s Span) Within(m Mask) Mask {
	if s.IsWhole() {
		return m
	}
	return m.And(s.Mask(m.Type))
}

// Guards reports whether the target can load some lanes of type t.
func (s Span) Guards(t Type) bool {
	v := Reg{1, Vector, t, s.Lanes}
	return s.count.b.HasMasks() || s.count.b.Has(Instr{Op: OpLoadIf, Out: v, In: []Reg{s.count.Reg, v}})
}

// Load loads the lanes of s, and zeros, and touches no other memory.
func (s Span) Load(a Addr, t Type) Vec {
	switch {
	case s.IsWhole():
		return a.Load(t, s.Lanes)
	case s.Guards(t):
		return a.LoadIf(t, s.Mask(t))
	}
	b := s.count.b
	scratch := b.Scratch(b.Width()).At(0)
	scratch.Store(b.Bits(t, s.Lanes, 0))
	left := s.count.Mul(N(t.Size))
	moveLast := func(size int) {
		left.Dec(N(size))
		moved := a.Base.Add(left).At(a.Disp).Uint(size)
		scratch.Base.Add(left).At(0).SetUint(size, moved)
	}
	const word = 8
	if t.Size > 2 || s.Lanes*t.Size <= word { // there are only a few
		b.DoWhile(left.Is(Greater, N(0)), func() { moveLast(t.Size) })
	} else {
		b.While(left.Is(GreaterEqual, N(word)), func() { moveLast(word) })
		b.While(left.Is(Greater, N(0)), func() { moveLast(t.Size) })
	}
	return scratch.Load(t, s.Lanes)
}

// Store stores the lanes of s.
func (s Span) Store(a Addr, x Vec) {
	switch {
	case s.IsWhole():
		a.Store(x)
	case x.b.HasMasks():
		a.StoreIf(x, s.Mask(x.Type))
	default:
		s.storeInPieces(a, x)
	}
}

// storeInPieces has a store for each bit of the count. AVX2 has a masked one, but
// on AMD that takes longer than all of these.
func (s Span) storeInPieces(a Addr, x Vec) {
	at, rest := a.Base.Var(), x.Resize(s.Lanes).Var()
	x.b.If(s.count.Is(Equal, N(s.Lanes)), func() { a.Store(rest) })
	for ; rest.Lanes > 1; rest = rest.Resize(rest.Lanes / 2) {
		x.b.If(s.count.And(N(rest.Lanes/2)).Is(NotEqual, N(0)), func() {
			lower, upper := rest.Halves()
			at.At(a.Disp).Store(lower)
			if lower.Lanes > 1 {
				at.Inc(N(lower.Bytes()))
				lower.Set(upper.Var())
			}
		})
	}
}

// StoreAs stores the lanes of s as type t, in halves if they would not fit a register.
func (s Span) StoreAs(a Addr, x Vec, t Type, adjust func(Vec) Vec) {
	b, half := x.b, s.Lanes/2
	if s.Lanes*t.Size <= b.Width() {
		s.Store(a, adjust(x.To(t)))
		return
	}
	lower, upper := x.Halves()
	second := Addr{a.Base, a.Disp + half*t.Size}
	if s.IsWhole() {
		Whole(half).StoreAs(a, lower, t, adjust)
		Whole(half).StoreAs(second, upper, t, adjust)
		return
	}
	count := s.count.Var()
	b.If(count.Is(Greater, N(half)), func() {
		Part(count.Sub(N(half)), half).StoreAs(second, upper, t, adjust)
		count.Set(b.Int(half))
	})
	Part(count, half).StoreAs(a, lower, t, adjust)
}

// Steps are the parts of a [Builder.Sweep].
type Steps struct {
	Before func(s Span, count int, left Int) // optional; once for count spans, and may branch
	Each   func(s Span, first int)           // on the span that starts first elements on
	After  func(n int)                       // moves past n elements
}

// Sweep covers a row of count elements with spans: unroll of them interleaved
// while it can, then one at a time, then a partial one.
func (b *Builder) Sweep(count Int, lanes, unroll int, steps Steps) {
	left := count.Var()
	do := func(s Span, n int) {
		if steps.Before != nil {
			steps.Before(s, n, left)
		}
		b.Interleave(n, func(i int) { steps.Each(s, i*lanes) })
	}
	for _, n := range slices.Compact([]int{unroll, 1}) {
		b.Chunks(left, n*lanes, func() {
			do(Whole(lanes), n)
			steps.After(n * lanes)
		})
	}
	if lanes > 1 {
		b.If(left.Is(Greater, N(0)), func() { do(Part(left, lanes), 1) })
	}
}
