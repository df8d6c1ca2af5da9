package main

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/cases"
	"github.com/ndarray/ndarray/proptest/internal/raw"
	"github.com/ndarray/ndarray/proptest/naive"
)

// request is a case as a line. Only files carry Want and Tolerance.
type request struct {
	ID      int             `json:"id"`
	Op      string          `json:"op"`
	Buffers []buffer        `json:"buffers"`
	Inputs  []cases.Operand `json:"inputs"`
	Out     *cases.Operand  `json:"out,omitempty"`
	naive.Params
	Want      *answer          `json:"want,omitempty"`
	Tolerance *cases.Tolerance `json:"tolerance,omitempty"`
}

type buffer struct {
	Type naive.Type `json:"type"`
	Data hexBytes   `json:"data"`
}

// answer is a driver's line.
type answer struct {
	ID      int         `json:"id"`
	Result  *result     `json:"result,omitempty"`
	Buffers []hexBytes  `json:"buffers,omitempty"`
	Error   naive.Error `json:"error,omitempty"`
	Skip    *string     `json:"skip,omitempty"`
	Fail    *string     `json:"fail,omitempty"`
}

type result struct {
	Shape []int `json:"shape"`
	buffer
}

// hexBytes is the little-endian bytes of elements, so every value crosses exactly.
type hexBytes []byte

func (h hexBytes) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h), nil }

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

func encode(t naive.Type, values []naive.Value) buffer {
	data := make([]byte, len(values)*t.Bytes())
	raw.Encode(data, binary.LittleEndian, t, values)
	return buffer{t, data}
}

func (b buffer) decode() ([]naive.Value, error) {
	if b.Type == 0 {
		return nil, errors.New(`data has no "type"`)
	}
	if len(b.Data)%b.Type.Bytes() != 0 {
		return nil, fmt.Errorf("%d bytes are no whole number of %s elements", len(b.Data), b.Type)
	}
	return raw.Decode(b.Data, binary.LittleEndian, b.Type), nil
}

func newRequest(id int, c *cases.Case) request {
	r := request{ID: id, Op: c.Op, Inputs: c.Inputs, Out: c.Out, Params: c.Params}
	for _, b := range c.Buffers {
		r.Buffers = append(r.Buffers, encode(b.Type, b.Data))
	}
	return r
}

// solved returns a case together with the answer that a right driver gives.
func solved(id int, c *cases.Case) request {
	r := newRequest(id, c)
	r.Want, r.Tolerance = &answer{ID: id, Error: c.Refusal}, &c.Tolerance
	switch {
	case c.Refusal != "":
	case c.Out == nil:
		r.Want.Result = &result{append([]int{}, c.Want.Shape...), encode(c.Want.Type, c.Want.Data)}
	default:
		for i, b := range c.Buffers {
			after := slices.Clone(b.Data)
			if i == c.Out.Buffer {
				c.Out.Store(after, c.Want.Data)
			}
			r.Want.Buffers = append(r.Want.Buffers, encode(b.Type, after).Data)
		}
	}
	return r
}

// to turns the line into an answer to c, or says why it is none.
func (a answer) to(c *cases.Case) (cases.Answer, error) {
	got := cases.Answer{Refusal: a.Error, Skipped: a.Skip != nil}
	switch {
	case a.Fail != nil:
		return cases.Answer{Fault: "the driver reports: " + printable(*a.Fail)}, nil
	case got.Skipped || got.Refusal != "":
		return got, nil //nolint:nilerr // a refusal is an answer
	case c.Out == nil && a.Result == nil:
		return got, errors.New(`a case without "out" needs a "result"`)
	case (c.Out != nil || a.Buffers != nil) && len(a.Buffers) != len(c.Buffers):
		return got, fmt.Errorf(`"buffers" has %d of the case's %d`, len(a.Buffers), len(c.Buffers))
	}
	for i, data := range a.Buffers {
		values, err := buffer{c.Buffers[i].Type, data}.decode()
		if err != nil {
			return got, err
		}
		got.Buffers = append(got.Buffers, values)
	}
	if a.Result == nil {
		return got, nil
	}
	values, err := a.Result.decode()
	got.Result = &naive.Tensor{Type: a.Result.Type, Array: naive.Array[naive.Value]{Shape: a.Result.Shape, Data: values}}
	return got, err
}

// toCase is the inverse of solved.
func (r request) toCase() (*cases.Case, error) {
	if r.Want == nil || r.Tolerance == nil || r.Want.Skip != nil || r.Want.Fail != nil {
		return nil, errors.New(`a saved case needs "tolerance", and a right answer in "want"`)
	}
	c := &cases.Case{Op: r.Op, Inputs: r.Inputs, Out: r.Out, Params: r.Params, Refusal: r.Want.Error, Tolerance: *r.Tolerance}
	for _, b := range r.Buffers {
		values, err := b.decode()
		if err != nil {
			return nil, err
		}
		c.Buffers = append(c.Buffers, cases.Buffer{Type: b.Type, Data: values})
	}
	want, err := r.Want.to(c)
	if err != nil {
		return nil, err
	}
	return c, c.Expect(want)
}
