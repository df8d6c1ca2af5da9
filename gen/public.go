package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/ndarray/ndarray/gen/algo"
	"github.com/ndarray/ndarray/gen/vec"
)

var arrayConstraints = map[vec.Kind]string{
	vec.Integer: "dtype.Integer", vec.Floats: "dtype.Float", vec.Real: "dtype.Real", vec.Inexact: "dtype.Inexact",
	vec.Number: "dtype.Number", vec.Element: "dtype.Element", vec.Boolean: "~bool", vec.Complex: "dtype.Complex",
}

// sliceConstraints leave out half floats, which only the engine widens.
var sliceConstraints = map[vec.Kind]string{
	vec.Integer: "dtype.Integer", vec.Float: "Float", vec.Integer | vec.Float: "Real", vec.Float | vec.Complex: "Inexact",
	vec.Number &^ vec.Halves: "Number", vec.Element &^ vec.Halves: "Number | ~bool", vec.Boolean: "~bool", vec.Complex: "dtype.Complex",
}

// docComment wraps text as a comment.
func docComment(text string) string {
	words, lines := strings.Fields(text), []string{"//"}
	for _, word := range words {
		if len(lines[len(lines)-1])+len(word) > 80 {
			lines = append(lines, "//")
		}
		lines[len(lines)-1] += " " + word
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func resultType(e algo.Elementwise) string {
	if e.Vector.Tests {
		return "bool"
	}
	return "T"
}

// perElement ends the comment of a function, by its number of inputs.
var perElement = [...]string{
	1: " It works on each element.",
	2: " It works on each element, and panics with [ErrShape] unless the inputs broadcast.",
}

// arrayFunctions returns each operation's functions in package nd.
func arrayFunctions(rows []algo.Elementwise) string {
	var s strings.Builder
	write := func(e algo.Elementwise, name, doc, params, args, apply, table string) {
		constraint, result := arrayConstraints[e.Takes()], resultType(e)
		fmt.Fprintf(&s, "%sfunc %s[T %s](%s) (result Array[%s]) {\n%s(\"nd.%[2]s\", &loops.%[7]s, &result, fresh, %s)\nreturn\n}\n",
			docComment(name+" "+doc), name, constraint, params, result, apply, table, args)
		fmt.Fprintf(&s, "%sfunc %sInto[T %s](dst Array[%s], %s) {\n%s(\"nd.%[2]sInto\", &loops.%[7]s, &dst, given, %s)\n}\n",
			docComment(name+"Into writes ["+name+"] to dst."), name, constraint, result, params, apply, table, args)
	}
	for _, e := range rows {
		in := e.Inputs()
		write(e, e.Name, "returns "+e.Doc+perElement[min(len(in), 2)], strings.Join(in, ", ")+" Array[T]", "&"+strings.Join(in, ", &"), fmt.Sprint("apply", len(in)), e.Name)
		if e.Scalar {
			values := strings.Join(in[1:], ", ")
			write(e, e.Name+"Scalar", "is ["+e.Name+"] with one value for "+strings.Join(in[1:], " and one for ")+".",
				in[0]+" Array[T], "+values+" T", "&"+in[0]+", "+values, cmp.Or(e.ScalarVia, fmt.Sprint("applyScalar", len(in)-1)), e.ScalarTable())
		}
	}
	return "package nd\n" + importAll + s.String()
}

// formulaMethods returns the methods of fuse.Expr for the operations on floats.
func formulaMethods(rows []algo.Elementwise) string {
	var s strings.Builder
	for _, e := range rows {
		if e.Plain()&vec.Float == 0 || e.Name == "NextAfter" { // which would step by a float32 for half floats
			continue
		}
		in, result := e.Inputs(), map[bool]string{false: "Expr", true: "Cond"}[e.Vector.Tests]
		others, params := strings.Join(in[1:], ", "), ""
		if others != "" {
			params = others + " Expr[T]"
		}
		fmt.Fprintf(&s, "%sfunc (a Expr[T]) %s(%s) %s[T] {\nreturn %[4]s[T]{node: apply(%[2]q, &loops.%[2]s, %[5]v, %[6]s.node)}\n}\n",
			docComment(e.Name+" is nd."+e.Name+" as a step of a formula."), e.Name, params, result, e.Vector.Tests, strings.Join(in, ".node, "))
		if e.Scalar {
			values := "Const(" + strings.Join(in[1:], "), Const(") + ")"
			fmt.Fprintf(&s, "%sfunc (a Expr[T]) %sScalar(%s T) %s[T] { return a.%[2]s(%[5]s) }\n",
				docComment(e.Name+"Scalar is [Expr."+e.Name+"] with single values."), e.Name, others, result, values)
		}
	}
	return s.String()
}

var links = regexp.MustCompile(`\[(\w+)\]`)

// sliceFunctions returns each operation's function in package kernels.
func sliceFunctions(rows []algo.Elementwise) string {
	var s strings.Builder
	for _, e := range rows {
		in := strings.Join(e.Inputs(), ", ")
		fmt.Fprintf(&s, "%sfunc %s[T %s](dst []%s, %s []T) {\nrun(\"kernels.%[2]s\", &loops.%[2]s, dst, %[5]s)\n}\n",
			docComment(e.Name+" sets each element of dst to "+links.ReplaceAllString(e.Doc, "$1")),
			e.Name, sliceConstraints[e.Plain()&^vec.Halves], resultType(e), in)
	}
	return "package kernels\n" + importAll + s.String()
}
