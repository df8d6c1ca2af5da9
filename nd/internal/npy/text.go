package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// mostEmptyStrings bounds text of width 0, whose number no bytes vouch for.
const mostEmptyStrings = 1 << 16

// readText reads fixed-width text, which is padded with NULs.
func (t Type) readText(in *fileio.Input, l *strided.Layout) (*fileio.Elements, error) {
	if t.width == 0 && l.Size() > mostEmptyStrings {
		return nil, errs.New(errs.TooLarge, "%d strings of width 0 are past the limit of %d", l.Size(), mostEmptyStrings)
	}
	data, err := in.TakeData(l, t.Size())
	if err == nil {
		err = mem.Check(l.Size(), mem.SizeOf[string]())
	}
	if err != nil {
		return nil, err
	}
	values := make([]string, l.Size())
	var all strings.Builder // one allocation serves many strings
	for i := range values {
		start, field := all.Len(), data[i*t.Size():][:t.Size()]
		if !t.unicode {
			all.Write(bytes.TrimRight(field, "\x00"))
		} else if r, ok := t.decodeRunes(&all, field); !ok {
			return nil, fileio.Malformed("string %d holds %#x, which is not a Unicode character", i, uint32(r))
		}
		values[i] = all.String()[start:]
	}
	return &fileio.Elements{Layout: *l, Strings: values, Mapped: in.IsMapped()}, nil
}

func (t Type) decodeRunes(to *strings.Builder, field []byte) (bad rune, ok bool) {
	for used := len(bytes.TrimRight(field, "\x00")); used > 0; used, field = used-4, field[4:] {
		r := rune(binary.LittleEndian.Uint32(field))
		if t.bigEndian {
			r = rune(binary.BigEndian.Uint32(field))
		}
		if !utf8.ValidRune(r) {
			return r, false
		}
		to.WriteRune(r)
	}
	return 0, true
}

// TextType returns the narrowest Type that holds values exactly: Unicode if all
// are UTF-8, and otherwise bytes.
func TextType(values iter.Seq[string]) (Type, error) {
	runes, size, unicode := 1, 1, true
	for s := range values {
		if strings.HasSuffix(s, "\x00") {
			return Type{}, errs.New(errs.DType, "the string %.40q ends in a NUL, which .npy cannot tell from padding", s)
		}
		runes, size = max(runes, utf8.RuneCountInString(s)), max(size, len(s))
		unicode = unicode && utf8.ValidString(s)
	}
	if size >= 1<<widthBits {
		return Type{}, errs.New(errs.TooLarge, "a string of %d bytes is past the limit of %d", size, 1<<widthBits-1)
	}
	if unicode {
		return Type{unicode: true, width: runes}, nil
	}
	return Type{width: size}, nil
}

// WriteText writes the values for which TextType returned t.
func (t Type) WriteText(w io.Writer, values iter.Seq[string]) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	field := make([]byte, t.Size())
	for s := range values {
		clear(field)
		if t.unicode {
			used := field[:0]
			for _, r := range s {
				used = binary.LittleEndian.AppendUint32(used, uint32(r))
			}
		} else {
			copy(field, s)
		}
		if _, err := buffered.Write(field); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
