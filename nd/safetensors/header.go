package safetensors

import (
	"cmp"
	"encoding/binary"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"slices"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A file is the length of the header in 8 bytes, the header in JSON, and then
// the tensors, little-endian and row-major, with no gaps between them.
const (
	lengthBytes = 8
	maxHeader   = 100_000_000 // the format's own limit
	metadataKey = "__metadata__"
)

var typeNames = [...]string{
	dtype.TypeBool:      "BOOL",
	dtype.TypeInt8:      "I8",
	dtype.TypeInt16:     "I16",
	dtype.TypeInt32:     "I32",
	dtype.TypeInt64:     "I64",
	dtype.TypeUint8:     "U8",
	dtype.TypeUint16:    "U16",
	dtype.TypeUint32:    "U32",
	dtype.TypeUint64:    "U64",
	dtype.TypeFloat16:   "F16",
	dtype.TypeBFloat16:  "BF16",
	dtype.TypeFloat32:   "F32",
	dtype.TypeFloat64:   "F64",
	dtype.TypeComplex64: "C64",
}

// An entry describes one tensor in the header.
type entry struct {
	Type    string  `json:"dtype"`
	Shape   []int   `json:"shape"`
	Offsets []int64 `json:"data_offsets"` // its start and end among the data
}

// elementType returns Other for a type that we lack.
func (e *entry) elementType() dtype.DType {
	return dtype.DType(max(slices.Index(typeNames[:], e.Type), 0))
}

func (e *entry) bytes() int64 { return e.Offsets[1] - e.Offsets[0] }

type header struct {
	tensors  map[string]*entry
	order    []string // as the tensors lie in the file
	metadata map[string]string
	dataSize int64
}

func readHeader(in *fileio.Input) (*header, error) {
	field, err := in.Take("header length", lengthBytes)
	if err != nil {
		return nil, err
	}
	length := binary.LittleEndian.Uint64(field)
	if length > maxHeader {
		return nil, fileio.Malformed("not a safetensors file: it starts with %q, a header length past the limit of %d", field, maxHeader)
	}
	text, err := in.Take("header", int64(length))
	if err != nil {
		return nil, err
	}
	h, err := parseHeader(text)
	if err != nil {
		return nil, err
	}
	if in.Left() != fileio.Unknown && in.Left() < h.dataSize {
		return nil, fileio.Truncated("data", h.dataSize, in.Left())
	}
	return h, nil
}

func parseHeader(text []byte) (*header, error) {
	var fields map[string]jsontext.Value
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, fileio.Malformed("cannot read the header as a JSON object: %v", err)
	} else if fields == nil {
		return nil, fileio.Malformed("the header is null, not a JSON object")
	}
	h := &header{tensors: make(map[string]*entry, len(fields))}
	for name, field := range fields {
		var err error
		if name == metadataKey {
			err = json.Unmarshal(field, &h.metadata)
		} else {
			h.tensors[name], err = parseEntry(field)
		}
		if err != nil {
			return nil, fileio.Malformed("%.200q in the header: %v", name, err)
		}
	}
	h.order = slices.SortedFunc(maps.Keys(h.tensors), func(a, b string) int {
		return cmp.Or(slices.Compare(h.tensors[a].Offsets, h.tensors[b].Offsets), cmp.Compare(a, b))
	})
	for _, name := range h.order {
		offsets := h.tensors[name].Offsets
		if offsets[0] != h.dataSize {
			return nil, fileio.Malformed("tensor %.200q starts at byte %d of the data, but those before it end at %d", name, offsets[0], h.dataSize)
		}
		h.dataSize = offsets[1]
	}
	return h, nil
}

func parseEntry(text []byte) (*entry, error) {
	e := new(entry)
	if err := json.Unmarshal(text, e); err != nil {
		return nil, err
	}
	if e.Type == "" || e.Shape == nil || len(e.Offsets) != 2 || e.Offsets[0] < 0 || e.Offsets[0] > e.Offsets[1] {
		return nil, fileio.Malformed("a tensor needs a dtype, a shape and two data_offsets in order")
	}
	var l strided.Layout
	if err := l.SetRowMajor(e.Shape); err != nil {
		return nil, err
	}
	if size := int64(e.elementType().Size()); size > 0 && (e.bytes()%size != 0 || e.bytes()/size != int64(l.Size())) {
		return nil, fileio.Malformed("%d bytes do not hold %s elements of shape %s", e.bytes(), e.Type, strided.Tuple(e.Shape))
	}
	return e, nil
}
