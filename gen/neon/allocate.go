package neon

import (
	"errors"
	"slices"

	"github.com/ndarray/ndarray/gen/vec"
)

// A life is the instructions over which a register holds a value.
type life struct {
	vec.Reg
	from, to int
}

// lives returns those of all registers, in order of their starts. One that is
// live on entering a loop lasts to the loop's end.
func lives(code []vec.Instr) []*life {
	var ordered []*life
	byID, labels := map[int]*life{}, map[string]int{}
	for i, in := range code {
		for _, r := range append(slices.Clip(in.In), in.Out) {
			if byID[r.ID] == nil && r.Class != vec.None {
				byID[r.ID] = &life{r, i, i}
				ordered = append(ordered, byID[r.ID])
			} else if r.Class != vec.None {
				byID[r.ID].to = i
			}
		}
		if in.Op == vec.OpLabel {
			labels[in.Label] = i
		} else if head, backward := labels[in.Label]; backward {
			for _, l := range ordered {
				if l.from < head && l.to > head {
					l.to = i + 1 // past the jump, which may also read it
				}
			}
		}
	}
	return ordered
}

// allocate gives each virtual register a physical one, by a linear scan.
func allocate(code []vec.Instr) (map[int]int, error) {
	busyUntil := map[vec.Class][]int{vec.Scalar: make([]int, spareScalar), vec.Vector: make([]int, spareVector)}
	physical := map[int]int{}
	for _, l := range lives(code) {
		file, in := busyUntil[l.Class], code[l.from]
		free := slices.IndexFunc(file, func(until int) bool { return until <= l.from })
		// An instruction that overwrites an operand is best given that register.
		if k, overwrites := overwritten[in.Op]; overwrites && in.In[k].Class == l.Class && file[physical[in.In[k].ID]] <= l.from {
			free = physical[in.In[k].ID]
		}
		if free < 0 {
			return nil, errors.New("out of registers")
		}
		physical[l.ID], file[free] = free, max(l.to, l.from+1)
	}
	return physical, nil
}

var overwritten = map[vec.Op]int{vec.OpMove: 0, vec.OpSelect: 0, vec.OpMulAdd: 2, vec.OpMulSub: 2}
