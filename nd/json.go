package nd

import (
	"cmp"
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
)

type jsonArray[Data any] struct {
	Shape []int `json:"shape"`
	Data  Data  `json:"data"`
}

// MarshalJSON returns the shape and the row-major elements, as in
// {"shape":[1,2],"data":[0.5,"NaN"]}. A complex number is a pair, and the floats
// that JSON lacks are the strings "NaN", "Infinity" and "-Infinity".
func (a Array[T]) MarshalJSON() ([]byte, error) {
	const op = "nd.Array.MarshalJSON"
	const leastText = len("0,")
	if err := mem.CheckFits(a.layout.Dims(), max(mem.SizeOf[T](), leastText)); err != nil {
		return nil, errs.In(op, err)
	}
	values := a.ToSlice()
	var data any = values
	if needsOwnJSON[T]() {
		text := []byte{'['}
		for i := range values {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendJSON(text, values[i])
		}
		data = json.RawMessage(append(text, ']'))
	}
	text, err := json.Marshal(jsonArray[any]{a.Shape(), data})
	return text, errs.In(op, err)
}

// needsOwnJSON reports whether encoding/json would refuse some values of a []T,
// or write it in base64.
func needsOwnJSON[T any]() bool {
	switch any(new(T)).(type) {
	case json.Marshaler, encoding.TextMarshaler:
		return false
	}
	t := dtype.Of[T]()
	return t.IsFloat() || t.IsComplex() || t == dtype.TypeUint8
}

func appendJSON[T any](text []byte, v T) []byte {
	switch t := dtype.Of[T](); t {
	case dtype.TypeUint8:
		return strconv.AppendUint(text, toUint64(v), 10)
	case dtype.TypeFloat32, dtype.TypeFloat64:
		return appendJSONFloat(text, toFloat64(v), 8*t.Size())
	case dtype.TypeComplex64, dtype.TypeComplex128:
		z := toComplex128(v)
		text = appendJSONFloat(append(text, '['), real(z), 4*t.Size())
		text = appendJSONFloat(append(text, ','), imag(z), 4*t.Size())
		return append(text, ']')
	default:
		return appendJSONFloat(text, shortestDecimal(v), 64)
	}
}

func appendJSONFloat(text []byte, v float64, bits int) []byte {
	switch {
	case math.IsNaN(v):
		return append(text, `"NaN"`...)
	case math.IsInf(v, 1):
		return append(text, `"Infinity"`...)
	case math.IsInf(v, -1):
		return append(text, `"-Infinity"`...)
	}
	return strconv.AppendFloat(text, v, 'g', -1, bits)
}

// UnmarshalJSON makes a a new array, read from what [Array.MarshalJSON] writes.
// It fails with [ErrShape] if the shape is missing or does not fit the data.
func (a *Array[T]) UnmarshalJSON(text []byte) error {
	const op = "nd.Array.UnmarshalJSON"
	var parsed *jsonArray[json.RawMessage]
	if err := json.Unmarshal(text, &parsed); err != nil || parsed == nil { // null changes nothing, by convention
		return errs.In(op, err)
	}
	if parsed.Shape == nil || parsed.Data == nil {
		return errs.In(op, errs.New(errs.Shape, `an array needs both "shape" and "data"`))
	}
	var (
		result  Array[T]
		counted []skippedJSON
	)
	if err := result.layout.SetRowMajor(parsed.Shape); err != nil {
		return errs.In(op, err)
	}
	if json.Unmarshal(parsed.Data, &counted) != nil {
		return errs.In(op, errs.New(errs.Shape, `"data" is %.40s, not a list`, parsed.Data))
	}
	if err := cmp.Or(mem.CheckFits(parsed.Shape, mem.SizeOf[T]()), result.layout.SetInferred(parsed.Shape, len(counted))); err != nil {
		return errs.In(op, err)
	}
	result.data = make([]T, len(counted))
	if err := parseJSONValues(result.data, parsed.Data); err != nil {
		return errs.In(op, err)
	}
	*a = result
	return nil
}

// skippedJSON lets the elements be counted without memory for them.
type skippedJSON struct{}

func (*skippedJSON) UnmarshalJSON([]byte) error { return nil }

// parseJSONValues reads a list that is as long as values.
func parseJSONValues[T any](values []T, text []byte) error {
	t := dtype.Of[T]()
	if !needsOwnJSON[T]() || t == dtype.TypeUint8 {
		return json.Unmarshal(text, &values)
	}
	items := make([]json.RawMessage, len(values))
	if err := json.Unmarshal(text, &items); err != nil {
		return err
	}
	for i, item := range items {
		if !parseJSON(item, t, &values[i]) {
			return errs.New(errs.DType, "element %d, %.40s, is not a %s", i, item, t)
		}
	}
	return nil
}

func parseJSON[T any](text []byte, t dtype.DType, pointer *T) (ok bool) {
	if t.IsComplex() {
		var pair [3]json.RawMessage // any more are skipped
		if json.Unmarshal(text, &pair) != nil || pair[2] != nil {
			return false
		}
		re, okRe := parseJSONFloat(pair[0], 4*t.Size())
		im, okIm := parseJSONFloat(pair[1], 4*t.Size())
		reflect.ValueOf(pointer).Elem().SetComplex(complex(re, im))
		return okRe && okIm
	}
	v, ok := parseJSONFloat(text, 8*t.Size())
	switch p := any(pointer).(type) {
	case *dtype.Float16:
		*p = dtype.F16(v)
		return ok && isFinite(p.Float64()) == isFinite(v)
	case *dtype.BFloat16:
		*p = dtype.BF16(v)
		return ok && isFinite(p.Float64()) == isFinite(v)
	}
	reflect.ValueOf(pointer).Elem().SetFloat(v)
	return ok
}

func parseJSONFloat(text []byte, bits int) (v float64, ok bool) {
	switch string(text) {
	case `"NaN"`, `"Infinity"`, `"-Infinity"`:
		text = text[1 : len(text)-1]
	}
	if bits != 32 {
		bits = 64
	}
	v, err := strconv.ParseFloat(string(text), bits)
	return v, err == nil
}
