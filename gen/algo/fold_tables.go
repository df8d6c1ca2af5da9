package algo

import (
	"cmp"
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// addTo gives family the fold's tables and plain loops.
func (f fold) addTo(family *Family) {
	f.inputs = max(f.inputs, 1)
	for _, kinds := range []vec.Kind{ordered, vec.Complex} {
		if f.takes&kinds != 0 && f.goLane == "" {
			family.Loops = append(family.Loops, f.plainLane(kinds))
		}
	}
	for _, direction := range []string{"Across", "Down"} {
		table := Table{Name: f.name + direction, Doc: f.doc}
		for _, t := range vec.Types(f.takes) {
			k := typed(upperFirst(table.Name), t)
			in, state := t.Working(), typeOr(f.state, t)
			if t.Is(vec.Complex) {
				in, state = t, t
			}
			if !t.Is(vec.Halves) {
				k.Plain = fmt.Sprintf("func(b *raw.Block) { %s[%s](b, %d, %s[%[2]s, %[5]s]) }",
					lowerFirst(direction), in.Go(), f.inputs, f.laneName(t.Kind), state.Go())
			}
			if !t.Is(vec.Complex) || f.onComplex != nil {
				k.Write = func(b *vec.Builder, width int) {
					if g := f.start(b, width, t); direction == "Across" {
						g.across()
					} else {
						g.down()
					}
				}
			}
			if t.Is(vec.Complex) && f.inOrder {
				k.Wrap = fmt.Sprintf("ifFinite[%s](b, %%s, %s, %t)", t.Go(), k.Plain, direction == "Across")
			}
			table.Kernels = append(table.Kernels, k)
		}
		family.Tables = append(family.Tables, table)
	}
}

func (f fold) laneName(kinds vec.Kind) string {
	if kinds == vec.Complex {
		return lowerFirst(f.name) + "ComplexLane"
	}
	return cmp.Or(f.goLane, lowerFirst(f.name)+"Lane")
}

func (f fold) plainLane(kinds vec.Kind) string {
	values := ""
	for k := range f.inputs + f.params {
		conversion := "S"
		if f.state != nil && f.term != nil { // positions and counts are not of the elements' type
			conversion = ""
		}
		values += fmt.Sprintf("%c := %s(laneAt[T](l, %d, i))\n", 'x'+k, conversion, k)
	}
	halving := ""
	if !f.inOrder {
		halving = fmt.Sprintf(`if to-from > laneLeaf {
		a, b := %[1]s[T, S](l, from, (from+to)/2), %[1]s[T, S](l, (from+to)/2, to)
		return %[2]s
	}
	`, f.laneName(kinds), f.goCombine)
	}
	return fmt.Sprintf(`func %[1]s[T, S %[2]s](l *lane, from, to int) S {
	%[7]sa := %[4]s
	for i := from; i < to; i++ {
		%[5]sb := %[6]s
		a = %[3]s
	}
	return a
}
`, f.laneName(kinds), typeSet(kinds), f.goCombine, f.goIdentity, values, cmp.Or(f.goTerm, "x"), halving)
}
