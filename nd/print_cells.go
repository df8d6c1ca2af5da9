package nd

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/recipe"
)

const mostDecimals = 8

func typeName[T any]() string { return reflect.TypeFor[T]().String() }

// formatCells returns the text of each value, in the given format or "" for the default.
func formatCells[T any](values []T, format string) []string {
	t := dtype.Of[T]()
	isHalf, printsItself := recipe.IsHalf(t), false
	switch any(values[0]).(type) {
	case fmt.Formatter, fmt.Stringer, error:
		printsItself = true
	}
	if format == "" {
		switch format = "%v"; {
		case isHalf, t.IsFloat() && !printsItself:
			return floatCells(each(values, shortestDecimal), "")
		case t.IsComplex() && !printsItself:
			return complexCells(each(values, toComplex128), t)
		case mem.IsString[T]():
			format = "%q"
		}
	}
	return each(values, func(v T) string {
		if isHalf && !strings.HasSuffix(format, "v") && !strings.HasSuffix(format, "s") {
			return fmt.Sprintf(format, toFloat64(v))
		}
		return fmt.Sprintf(format, v)
	})
}

func each[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

// shortestDecimal widens a float by way of the digits that identify it, so that
// float32(0.1) becomes 0.1 and not 0.10000000149.
func shortestDecimal[T any](v T) float64 {
	var digits string
	if t := dtype.Of[T](); recipe.IsHalf(t) {
		digits = fmt.Sprint(v)
	} else {
		digits = strconv.FormatFloat(toFloat64(v), 'g', -1, 8*t.Size())
	}
	decimal, _ := strconv.ParseFloat(digits, 64) // it reads all that those print
	return decimal
}

func complexCells(values []complex128, t dtype.DType) []string {
	part := func(v float64) float64 {
		if t == dtype.TypeComplex64 {
			return shortestDecimal(float32(v))
		}
		return v
	}
	cells := floatCells(each(values, func(v complex128) float64 { return part(real(v)) }), "")
	for i, text := range floatCells(each(values, func(v complex128) float64 { return part(imag(v)) }), "+") {
		digits := strings.TrimRight(text, " ")
		cells[i] += digits + "i" + text[len(digits):]
	}
	return cells
}

// floatCells formats values with their points aligned, all in one notation.
// plus is the sign of those that are not negative.
func floatCells(values []float64, plus string) []string {
	notation := floatNotation(values)
	type parts struct{ whole, decimals, exponent string }
	mostOf := struct{ decimals, exponent int }{}
	split := each(values, func(v float64) (p parts) {
		digits, exponent, _ := strings.Cut(formatFloat(v, notation), "e")
		p.whole, p.decimals, _ = strings.Cut(digits, ".")
		p.decimals, p.exponent = strings.TrimRight(p.decimals, "0"), exponent
		mostOf.decimals, mostOf.exponent = max(mostOf.decimals, len(p.decimals)), max(mostOf.exponent, len(exponent))
		return p
	})
	cells := make([]string, len(values))
	for i, p := range split {
		if p.whole[0] != '-' && p.whole[0] != '+' {
			p.whole = plus + p.whole
		}
		missing := mostOf.decimals - len(p.decimals)
		switch {
		case !isFinite(values[i]):
			cells[i] = p.whole
		case notation == 'f':
			cells[i] = p.whole + "." + p.decimals + strings.Repeat(" ", missing)
		default:
			cells[i] = p.whole + "." + p.decimals + strings.Repeat("0", missing) +
				"e" + p.exponent[:1] + strings.Repeat("0", mostOf.exponent-len(p.exponent)) + p.exponent[1:]
		}
	}
	padLeft(cells)
	return cells
}

// floatNotation returns 'e' where NumPy would use exponents, and otherwise 'f'.
func floatNotation(values []float64) byte {
	least, most := math.Inf(1), 0.0
	for _, v := range values {
		if v != 0 && isFinite(v) {
			least, most = min(least, math.Abs(v)), max(most, math.Abs(v))
		}
	}
	if most >= 1e8 || least < 1e-4 || most/least > 1e3 {
		return 'e'
	}
	return 'f'
}

func formatFloat(v float64, notation byte) string {
	text := strconv.FormatFloat(v, notation, -1, 64)
	digits, _, _ := strings.Cut(text, "e")
	if _, decimals, _ := strings.Cut(digits, "."); len(decimals) > mostDecimals {
		return strconv.FormatFloat(v, notation, mostDecimals, 64)
	}
	return text
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// padLeft makes all cells as wide as the widest.
func padLeft(cells []string) {
	width := 0
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell))
	}
	for i, cell := range cells {
		cells[i] = strings.Repeat(" ", width-utf8.RuneCountInString(cell)) + cell
	}
}
