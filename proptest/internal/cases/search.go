package cases

import (
	"fmt"
	"hash/fnv"
	"iter"

	"pgregory.net/rapid"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Plan says which cases to draw.
type Plan struct {
	Op       naive.Op
	Type, To naive.Type
	Into     bool // the result goes into a strided destination
	gen.Limits
	Tolerance *Tolerance // replaces the operation's own
	Count     int
	Seed      uint64
}

// String names the operation and its types, as in "astype int8 to float32".
func (p Plan) String() string {
	if p.To != 0 {
		return fmt.Sprintf("%s %s to %s", p.Op.Name, p.Type, p.To)
	}
	return fmt.Sprintf("%s %s", p.Op.Name, p.Type)
}

func (p Plan) tolerance(result naive.Type) Tolerance {
	t := Tolerance{ULP: p.Op.ULP}
	if p.Type.Is(naive.Complex) || result.Is(naive.Complex) {
		t.ULP = p.Op.ComplexULP
	}
	if p.Tolerance != nil {
		t = *p.Tolerance
	}
	t.Floor, t.AnyZero = p.Op.Floor, p.Op.AnyZero
	return t
}

// Cases yields up to Count cases, from small to large. The same plan always
// gives the same cases, and plans for different types give different ones.
func (p Plan) Cases() iter.Seq[*Case] {
	const tries = 10 // to draw a case within the limits
	return func(yield func(*Case) bool) {
		budget := 0
		drafts := rapid.Custom(func(t *rapid.T) draft { return p.draw(gen.NewSource(t, p.Limits, budget)) })
		for n := range p.Count {
			budget = p.Budget(float64(n+1) / float64(p.Count))
			var c *Case
			for try := 0; c == nil && try < tries; try++ {
				seed := fnv.New32a()
				_, _ = fmt.Fprint(seed, p, p.Into, p.Seed, n, try)
				c = p.build(drafts.Example(int(seed.Sum32() >> 1)))
			}
			if c != nil && !yield(c) {
				return
			}
		}
	}
}

// Failure is a case that an implementation gets wrong.
type Failure struct {
	Case    *Case
	Problem string
}

// Runner gets an implementation's answer. An error ends the search.
type Runner func(*Case) (Answer, error)

// Find runs the plan's cases until one fails, and shrinks that one. It also
// returns how many passed: a skipped case does not count. If an error cuts
// shrinking short, the failure so far comes with it.
func (p Plan) Find(run Runner) (passed int, f *Failure, err error) {
	for c := range p.Cases() {
		answer, err := run(c)
		if err != nil {
			return passed, nil, err
		}
		if problem := c.Judge(answer); problem != "" {
			f = &Failure{c, problem}
			return passed, f, p.shrink(f, run)
		}
		if !answer.Skipped {
			passed++
		}
	}
	return passed, nil, nil
}
