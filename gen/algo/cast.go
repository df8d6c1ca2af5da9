package algo

import (
	"fmt"

	"github.com/ndarray/ndarray/gen/vec"
)

// casts makes one table for each result type, and those of Where and Complex.
func casts() Family {
	f := Family{Name: "cast"}
	written := map[string]bool{}
	for _, to := range vec.Types(vec.Element) {
		table := Table{Name: "CastTo" + to.Name(), Doc: "converts its input."}
		for _, from := range vec.Types(vec.Element) {
			if from.Is(vec.Complex) && !to.Is(vec.Complex|vec.Boolean) {
				continue
			}
			k := typed(table.Name+"From", from)
			fromKinds, toKinds := castClass(from), castClass(to)
			loop := fmt.Sprintf("cast%sTo%s", upperFirst(typeSet(fromKinds)), upperFirst(typeSet(toKinds)))
			if !written[loop] {
				written[loop] = true
				f.Loops = append(f.Loops, plainMap(fmt.Sprintf("%s[U %s, T %s]", loop, typeSet(toKinds), typeSet(fromKinds)),
					"U", []string{"a"}, "dst[i] = "+castInGo(fromKinds, toKinds)))
			}
			k.Plain = fmt.Sprintf("%s[%s, %s]", loop, to.Go(), from.Go())
			k.Write = mapping{types: []vec.Type{to, from}, eval: func(x []Vec) Vec { return castParts(x[0], from, to) }, unroll: 2}.write
			table.Kernels = append(table.Kernels, k)
		}
		f.Tables = append(f.Tables, table)
	}
	joins, loop := joinParts()
	f.Tables, f.Loops = append(f.Tables, where(), joins), append(f.Loops, loop)
	return f
}

// castParts gives x as many lanes as type to needs. The mapping converts them.
func castParts(x Vec, from, to vec.Type) Vec {
	switch {
	case from.Is(vec.Complex) == to.Is(vec.Complex):
		return x
	case to == vec.Bool:
		return eitherPart(x.To(vec.Bool))
	}
	return realParts(inBothParts(x.To(to.Working())))
}

func inBothParts(x Vec) Vec { return x.Resize(2 * x.Lanes).Rearrange(func(i int) int { return i / 2 }) }

func joinParts() (table Table, loop string) {
	table = Table{Name: "JoinParts", Doc: "makes complex numbers of real and imaginary parts."}
	for _, t := range vec.Types(vec.Float) {
		k, joined := typed(table.Name, t), vec.Type{Kind: vec.Complex, Size: 2 * t.Size}
		k.Plain = fmt.Sprintf("joinPartsLoop[%s]", t.Go())
		k.Write = mapping{types: []vec.Type{joined, t, t}, unroll: 4, eval: func(x []Vec) Vec {
			return inBothParts(x[0]).Blend(inBothParts(x[1]), lanesWith(0))
		}}.write
		table.Kernels = append(table.Kernels, k)
	}
	return table, plainMap("joinPartsLoop[T float]", "[2]T", []string{"re", "im"}, "dst[i] = [2]T{re, im}")
}

func castClass(t vec.Type) vec.Kind {
	for _, kinds := range []vec.Kind{vec.Integer, vec.Halves} {
		if t.Is(kinds) {
			return kinds
		}
	}
	return t.Kind
}

func castInGo(from, to vec.Kind) string {
	a := "a"
	switch {
	case from == vec.Boolean && to == vec.Boolean:
		return "U(a)"
	case from == vec.Boolean:
		a, from = "uint8(OneIf(bool(a)))", vec.Integer
	case from == vec.Halves:
		a, from = "a.Float32()", vec.Float
	}
	switch {
	case to == vec.Boolean:
		return a + " != 0"
	case to == vec.Halves && from == vec.Integer:
		return "toHalf[U](roundToOdd(" + a + "))"
	case to == vec.Halves:
		return "toHalf[U](float64(" + a + "))"
	case to == vec.Complex && from != vec.Complex:
		return "toComplex[U](" + a + ")"
	case to == vec.Float && from == vec.Integer:
		return "toFloat[U](" + a + ")"
	case to == vec.Integer && from == vec.Float:
		return "saturate[U](float64(" + a + "))"
	}
	return "U(" + a + ")"
}

// where chooses by a bool. Only an element's size matters.
func where() Table {
	table := Table{Name: "where", Doc: "takes its second input where its first is true, and else its third. Its keys are sizeKey's."}
	for key, t := range vec.Types(vec.Unsigned) {
		table.Kernels = append(table.Kernels, Kernel{
			Key: fmt.Sprint(key), Name: "Where" + t.Name(), Plain: fmt.Sprintf("whereLoop[[%d]byte]", t.Size),
			Write: mapping{
				types: []vec.Type{t, vec.U8, t, t}, unroll: 2,
				eval: func(x []Vec) Vec { return x[0].NonZero().Select(x[1], x[2]) },
			}.write,
		})
	}
	table.Kernels = append(table.Kernels, Kernel{Key: "4", Plain: "whereLoop[[16]byte]"})
	return table
}
