// Package plain lowers a formula on one float64 to Go. The maths functions thus
// have one definition, which CPUs without vector code run too.
package plain

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/ndarray/ndarray/gen/vec"
)

// Function returns the source of a Go function that computes formula.
func Function(name string, params []string, formula func(x []vec.Vec) vec.Vec) string {
	f, err := vec.Build(target{}, vec.Budget{}, func(b *vec.Builder) {
		block, x := b.Block(), make([]vec.Vec, len(params))
		for i := range x {
			x[i] = block.Aux(i).Load(vec.F64, 1)
		}
		block.Fault().Store(formula(x))
	})
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	source, values := fmt.Sprintf("func %s(%s float64) float64 {\n", name, strings.Join(params, ", ")), scope{}
	for _, in := range f.Code {
		switch in.Op {
		case vec.OpArgument:
		case vec.OpLoad:
			values[in.Out.ID] = value{params[(in.Imm-vec.AuxOffset)/8], true}
		case vec.OpStore:
			source += "return " + values.float(in.In[1]) + "\n"
		default:
			text, isFloat := values.expression(in)
			v := value{fmt.Sprint("v", len(values)), isFloat}
			values[in.Out.ID] = v
			source += v.name + " := " + text + "\n"
		}
	}
	return source + "}\n"
}

type target struct{}

func (target) Width() int     { return 8 }
func (target) Registers() int { return 0 }
func (target) HasMasks() bool { return true }

func (target) Has(in vec.Instr) bool {
	text, _ := scope{}.expression(in)
	return text != "" || in.Op == vec.OpArgument || in.Op == vec.OpLoad || in.Op == vec.OpStore
}

// A value is a Go variable: a float64, or else a uint64 or a bool.
type value struct {
	name    string
	isFloat bool
}

type scope map[int]value

func (s scope) float(r vec.Reg) string {
	if v := s[r.ID]; !v.isFloat {
		return "math.Float64frombits(" + v.name + ")"
	}
	return s[r.ID].name
}

func (s scope) bits(r vec.Reg) string {
	if v := s[r.ID]; v.isFloat {
		return "math.Float64bits(" + v.name + ")"
	}
	return s[r.ID].name
}

var (
	// The conversion of a product keeps the compiler from fusing it with a sum.
	floatForms = map[vec.Op]string{
		vec.OpAdd: "%s + %s", vec.OpSub: "%s - %s", vec.OpMul: "float64(%s * %s)", vec.OpDiv: "%s / %s",
		vec.OpSqrt: "math.Sqrt(%s)", vec.OpMulAdd: "math.FMA(%s, %s, %s)", vec.OpMulSub: "math.FMA(-%s, %s, %s)",
	}
	bitForms  = map[vec.Op]string{vec.OpAdd: "%s + %s", vec.OpSub: "%s - %s", vec.OpAnd: "%s & %s", vec.OpOr: "%s | %s", vec.OpXor: "%s ^ %s"}
	maskForms = map[vec.Op]string{vec.OpAnd: "%s && %s", vec.OpOr: "%s || %s", vec.OpXor: "%s != %s", vec.OpAndNot: "%s && !%s", vec.OpNot: "!%s"}
	relations = [...]string{" == ", " != ", " < ", " <= "}
	roundings = [...]string{"RoundToEven", "Floor", "Ceil", "Trunc"}
)

// expression returns in as Go, or "" if it has no such form.
func (s scope) expression(in vec.Instr) (text string, isFloat bool) {
	fill := func(form string, operand func(vec.Reg) string) string {
		for _, r := range in.In {
			form = strings.Replace(form, "%s", operand(r), 1)
		}
		return form
	}
	float := in.Out.Type.Is(vec.Float)
	switch {
	case in.Op == vec.OpConst:
		return constant(in.Data, float)
	case in.Op == vec.OpCompare && in.In[0].Type.Is(vec.Float):
		return fill("%s"+relations[in.Cond]+"%s", s.float), false
	case in.Op == vec.OpCompare && in.In[0].Type.Is(vec.Signed):
		return fill("int64(%s)"+relations[in.Cond]+"int64(%s)", s.bits), false
	case in.Out.Class == vec.Predicate:
		return fill(maskForms[in.Op], s.bits), false
	case in.Op == vec.OpSelect:
		return fmt.Sprintf("choose(%s, %s, %s)", s.bits(in.In[0]), s.bits(in.In[1]), s.bits(in.In[2])), false
	case in.Op == vec.OpRound:
		return fill("math."+roundings[in.Imm]+"(%s)", s.float), true
	case in.Op == vec.OpShl:
		return fill("%s << "+fmt.Sprint(in.Imm), s.bits), false
	case in.Op == vec.OpShr && in.Out.Type.Is(vec.Unsigned):
		return fill("%s >> "+fmt.Sprint(in.Imm), s.bits), false
	case float && floatForms[in.Op] != "":
		return fill(floatForms[in.Op], s.float), true
	}
	return fill(bitForms[in.Op], s.bits), false
}

func constant(data string, float bool) (text string, isFloat bool) {
	bits := binary.LittleEndian.Uint64([]byte(data + data))
	if v := math.Float64frombits(bits); float && (bits == 0 || v-v == 0 && math.Abs(v) > 0x1p-1022) {
		return fmt.Sprintf("float64(%v)", v), true
	}
	return fmt.Sprintf("uint64(%#x)", bits), false
}
