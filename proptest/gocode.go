package proptest

import (
	"fmt"
	"math"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest/internal/cases"
)

// featureHint tells a user whose code was never meant for the case how to say so.
func featureHint(c *cases.Case) string {
	var names []string
	for _, f := range c.Features() {
		name := "proptest."
		for word := range strings.SplitSeq(strings.Replace(string(f), "nan", "naN", 1), "_") {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("\nIf such input is not meant to work, leave it out with some of proptest.Without(%s).\n", strings.Join(names, ", "))
}

// goCode returns statements that build the operands of a trial that has run, and then call.
func (t *Trial) goCode(call string) string {
	const most = 1 << 12
	var b strings.Builder
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(&b, "\t"+format+"\n", args...) }
	for i, buf := range t.buffers {
		if len(t.c.Buffers[i].Data) > most {
			return "The case is too large to print as Go. The same seed draws it again.\n"
		}
		if buf.slice != nil {
			buf.write(t.c.Buffers[i].Data)
			line("buf%d := %s", i, sliceLiteral(reflect.ValueOf(buf.slice)))
		}
	}
	declare := func(name string, o cases.Operand) {
		if slice := t.buffers[o.Buffer].slice; slice != nil {
			line("%s := proptest.Strided[%v]{Data: buf%d, Shape: %#v, Strides: %#v, Offset: %d}",
				name, reflect.TypeOf(slice).Elem(), o.Buffer, o.Shape, o.Strides, o.Offset)
		}
	}
	for i, in := range t.c.Inputs {
		if t.c.Out != &t.c.Inputs[i] {
			declare(fmt.Sprint("in", i), in)
		}
	}
	if t.c.Out != nil {
		declare("out", *t.c.Out)
	}
	if len(t.c.Axes) > 0 || strings.Contains(call, ", axes)") {
		line("axes := %#v", append([]int{}, t.c.Axes...))
	}
	if len(t.c.Steps) > 0 || strings.Contains(call, "steps...") {
		line("steps := %s", strings.NewReplacer("{naive.Step{", "{{", " naive.Step{", " {", `, Subscript:""`, "").Replace(fmt.Sprintf("%#v", t.c.Steps)))
	}
	for statement := range strings.Lines(strings.ReplaceAll(call, allInputs, t.inputNames())) {
		line("%s", strings.TrimSpace(statement))
	}
	return "In Go:\n\n" + b.String()
}

// allInputs stands in a call for the names of the inputs, however many a case has.
const allInputs = "$inputs"

func (t *Trial) inputNames() string {
	names := make([]string, t.NumInputs)
	for i := range names {
		names[i] = fmt.Sprint("in", i)
	}
	return strings.Join(names, ", ")
}

func sliceLiteral(slice reflect.Value) string {
	elements := make([]string, slice.Len())
	for i := range elements {
		elements[i] = literal(slice.Index(i))
	}
	return fmt.Sprintf("%v{%s}", slice.Type(), strings.Join(elements, ", "))
}

func literal(v reflect.Value) string {
	switch half := v.Interface().(type) {
	case dtype.Float16:
		return fmt.Sprintf("dtype.F16(%s)", floatLiteral(half.Float64(), "float64"))
	case dtype.BFloat16:
		return fmt.Sprintf("dtype.BF16(%s)", floatLiteral(half.Float64(), "float64"))
	}
	switch {
	case v.CanFloat():
		return floatLiteral(v.Float(), v.Type().String())
	case v.CanComplex():
		part := fmt.Sprint("float", v.Type().Bits()/2)
		return fmt.Sprintf("%v(complex(%s, %s))", v.Type(), floatLiteral(real(v.Complex()), part), floatLiteral(imag(v.Complex()), part))
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	default:
		return fmt.Sprintf("%#v", v)
	}
}

func floatLiteral(x float64, goType string) string {
	var call string
	switch {
	case math.IsNaN(x):
		call = "math.NaN()"
	case math.IsInf(x, 0):
		call = fmt.Sprintf("math.Inf(%g)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		call = "math.Copysign(0, -1)"
	default:
		return fmt.Sprint(x)
	}
	if goType == "float64" {
		return call
	}
	return goType + "(" + call + ")"
}

var topLevelFunction = regexp.MustCompile(`^[^.]+\.(\w+)(\[\.\.\.\])?$`)

// nameOf returns the name of a top-level function, and "f" for any other.
func nameOf(f any) string {
	full := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	if m := topLevelFunction.FindStringSubmatch(path.Base(full)); m != nil {
		return m[1]
	}
	return "f"
}
