package cases

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ndarray/ndarray/proptest/naive"
)

// Format returns a value as people write it.
func Format(t naive.Type, v naive.Value) string {
	bits := 8 * max(4, t.Part().Bytes())
	switch {
	case t == naive.Bool && v.Int>>1 == 0:
		return strconv.FormatBool(v.Int == 1)
	case t.Is(naive.Unsigned):
		return strconv.FormatUint(uint64(v.Int), 10)
	case t.Is(naive.Floating):
		return strconv.FormatFloat(v.Re, 'g', -1, bits)
	case t.Is(naive.Complex):
		return strconv.FormatComplex(v.Complex(), 'g', -1, 2*bits)
	default:
		return strconv.FormatInt(v.Int, 10)
	}
}

func formatList(t naive.Type, values []naive.Value) string {
	const most = 40
	var texts []string
	for _, v := range values[:min(len(values), most)] {
		texts = append(texts, Format(t, v))
	}
	if len(values) > most {
		texts = append(texts, fmt.Sprintf("... %d more", len(values)-most))
	}
	return "[" + strings.Join(texts, " ") + "]"
}

// Describe sets out a problem and the case that shows it.
func (c *Case) Describe(problem string) string {
	var b strings.Builder
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(&b, format+"\n", args...) }
	where := func(o Operand) string {
		return fmt.Sprintf("shape %v, strides %v, offset %d in buf%d", o.Shape, o.Strides, o.Offset, o.Buffer)
	}
	line("%s", problem)
	if c.Refusal == "" {
		line("want %s, shape %v", formatList(c.Want.Type, c.Want.Data), c.Want.Shape)
	}
	line("")
	for i, in := range c.Inputs {
		name := fmt.Sprint("in", i)
		if c.Out == &c.Inputs[i] {
			name = "out"
		}
		line("%-5s %s: %s", name, where(in), formatList(c.Buffers[in.Buffer].Type, c.Read(in).Data))
	}
	if c.Out != nil && (len(c.Inputs) == 0 || c.Out != &c.Inputs[0]) {
		line("out   %s", where(*c.Out))
	}
	if len(c.Axes) > 0 {
		line("axes  %v", c.Axes)
	}
	if len(c.Ints) > 0 {
		line("ints  %v", c.Ints)
	}
	if c.Text != "" {
		line("text  %q", c.Text)
	}
	for _, step := range c.Steps {
		line("view  %v", step)
	}
	for i, buffer := range c.Buffers {
		line("buf%d  %s %s", i, buffer.Type, formatList(buffer.Type, buffer.Data))
	}
	return b.String()
}
