package npy

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

const spaces = " \t\r\n"

// A parser reads the few Python literals that a header may hold. Nothing nests.
type parser struct{ rest string }

func parseHeader(text string) (*Header, error) {
	p, h := parser{text}, new(Header)
	seen := map[string]bool{}
	err := p.sequence("{", "}", func() error {
		key, err := p.quoted()
		if err != nil {
			return err
		}
		if !p.accept(":") {
			return p.expected("a colon")
		}
		seen[key] = true
		return p.value(key, h)
	})
	if err != nil {
		return nil, err
	}
	if strings.Trim(p.rest, spaces) != "" {
		return nil, p.expected("its end")
	}
	for _, key := range [...]string{"descr", "fortran_order", "shape"} {
		if !seen[key] {
			return nil, fileio.Malformed("the header lacks the key %q", key)
		}
	}
	return h, nil
}

func (p *parser) value(key string, h *Header) error {
	switch key {
	case "descr":
		if p.accept("[") || p.accept("(") {
			return errs.New(errs.DType, "structured (record) types are not supported; save each field as an array of its own")
		}
		descr, err := p.quoted()
		if err == nil {
			h.Type, err = parseType(descr)
		}
		return err
	case "fortran_order":
		if h.Fortran = p.accept("True"); !h.Fortran && !p.accept("False") {
			return p.expected("True or False")
		}
		return nil
	case "shape":
		h.Shape = nil
		return p.sequence("(", ")", func() error { return p.length(h) })
	}
	return fileio.Malformed("the header has the unknown key %.40q", key)
}

func (p *parser) length(h *Header) error {
	p.rest = strings.TrimLeft(p.rest, spaces)
	rest := strings.TrimLeft(p.rest, "0123456789")
	digits := p.rest[:len(p.rest)-len(rest)]
	n, err := strconv.Atoi(digits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errs.New(errs.TooLarge, "the length %.40s in the shape overflows int", digits)
	case err != nil:
		return p.expected("a length of 0 or more")
	case len(h.Shape) == strided.MaxRank:
		return errs.New(errs.Shape, "the shape has more than %d axes", strided.MaxRank)
	}
	p.rest = strings.TrimPrefix(rest, "L") // Python 2 marked its long integers
	h.Shape = append(h.Shape, n)
	return nil
}

// sequence reads items between brackets. A comma follows each but perhaps the last.
func (p *parser) sequence(opening, closing string, item func() error) error {
	if !p.accept(opening) {
		return p.expected(opening)
	}
	for more := true; !p.accept(closing); more = p.accept(",") {
		if !more {
			return p.expected("a comma or " + closing)
		}
		if err := item(); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) quoted() (string, error) {
	p.accept("u") // Python 2 marked its Unicode strings
	for _, quote := range [...]string{"'", `"`} {
		if p.accept(quote) {
			if text, rest, closed := strings.Cut(p.rest, quote); closed {
				p.rest = rest
				return text, nil
			}
		}
	}
	return "", p.expected("a string")
}

// accept skips spaces, and then token if that comes next.
func (p *parser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, spaces), token)
	return found
}

func (p *parser) expected(what string) error {
	return fileio.Malformed("the header should have %s at %.24q", what, strings.Trim(p.rest, spaces))
}
