package npy

import (
	"strconv"
	"strings"

	"golang.org/x/sys/cpu"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
)

// A Type is what a header's descr names.
type Type struct {
	DType     dtype.DType // Other for text
	bigEndian bool
	unicode   bool // text in UTF-32, and not in bytes
	width     int  // of text, in characters
}

// widthBits bounds the width of text, so that its bytes fit in an int32 as NumPy needs.
const widthBits = 29

// codes holds the name that NumPy writes for each type, then a C-style one that it reads.
var codes = map[dtype.DType][2]string{
	dtype.TypeBool:       {"b1", "?"},
	dtype.TypeInt8:       {"i1", "b"},
	dtype.TypeInt16:      {"i2", "h"},
	dtype.TypeInt32:      {"i4", "i"},
	dtype.TypeInt64:      {"i8", "q"},
	dtype.TypeUint8:      {"u1", "B"},
	dtype.TypeUint16:     {"u2", "H"},
	dtype.TypeUint32:     {"u4", "I"},
	dtype.TypeUint64:     {"u8", "Q"},
	dtype.TypeFloat16:    {"f2", "e"},
	dtype.TypeFloat32:    {"f4", "f"},
	dtype.TypeFloat64:    {"f8", "d"},
	dtype.TypeComplex64:  {"c8", "F"},
	dtype.TypeComplex128: {"c16", "D"},
}

// refusals says, by the start of its code, why a type cannot be loaded.
var refusals = [...]struct{ prefix, reason string }{
	{"O", "holds Python objects as a pickle, which is never loaded because it can run code"},
	{"M", "is datetime64, which is not supported; save a.view('int64') instead"},
	{"m", "is timedelta64, which is not supported; save a.view('int64') instead"},
	{"V", "is void, raw bytes of no known type; NumPy saves bfloat16 so, for which safetensors has a name"},
	{"f1", "is a long double or an 8-bit float, which Go lacks; save it as float64 instead"},
	{"c24", "is a complex long double, which Go lacks; save it as complex128 instead"},
	{"c32", "is a complex long double, which Go lacks; save it as complex128 instead"},
}

// NumberType returns the Type in which elements of type t are saved.
func NumberType(t dtype.DType) (Type, error) {
	if t == dtype.TypeBFloat16 {
		return Type{}, errs.New(errs.DType,
			"the .npy format has no name for bfloat16; save nd.Cast[float32](a), which is exact, or use package safetensors")
	}
	return Type{DType: t}, nil
}

func (t Type) descr() string {
	switch {
	case t.unicode:
		return "<U" + strconv.Itoa(t.width)
	case t.DType == dtype.Other:
		return "|S" + strconv.Itoa(t.width)
	case t.DType.Size() == 1:
		return "|" + codes[t.DType][0]
	}
	return "<" + codes[t.DType][0]
}

func parseType(descr string) (Type, error) {
	t, code := Type{bigEndian: cpu.IsBigEndian}, descr
	if descr != "" && strings.ContainsAny(descr[:1], "<>|=") {
		t.bigEndian, code = descr[0] == '>' || descr[0] != '<' && cpu.IsBigEndian, descr[1:]
	}
	for known, names := range codes {
		if code == names[0] || code == names[1] || descr == known.String() {
			t.DType = known
			return t, nil
		}
	}
	if code != "" && strings.ContainsAny(code[:1], "USa") {
		if width, err := strconv.ParseUint(code[1:], 10, widthBits); err == nil {
			t.unicode, t.width = code[0] == 'U', int(width)
			return t, nil
		}
	}
	reason := "is not one that is supported"
	for _, refusal := range refusals {
		if strings.HasPrefix(code, refusal.prefix) {
			reason = refusal.reason
		}
	}
	return t, errs.New(errs.DType, "the element type %.40q %s", descr, reason)
}

// Size returns the bytes in one element.
func (t Type) Size() int {
	if t.DType != dtype.Other {
		return t.DType.Size()
	}
	if t.unicode {
		return 4 * t.width
	}
	return t.width
}
