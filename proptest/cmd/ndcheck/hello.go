package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/cases"
	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

const protocolVersion = 1

// hello is a driver's first line. Its support is the default for each of its ops.
type hello struct {
	Protocol int               `json:"protocol"`
	Ops      []json.RawMessage `json:"ops"`
	support
}

// support is what a driver can do of one operation.
type support struct {
	Name      string           `json:"name"`
	Types     []naive.Type     `json:"types"`
	To        []naive.Type     `json:"to"`
	Into      bool             `json:"into"`
	Tolerance *cases.Tolerance `json:"tolerance"`
	gen.Limits
}

// decodeStrictly refuses unknown fields, since a misspelt one would otherwise change nothing.
func decodeStrictly(line []byte, v any) error {
	d := json.NewDecoder(bytes.NewReader(line))
	d.DisallowUnknownFields()
	if err := d.Decode(v); err != nil {
		return err
	}
	if len(bytes.TrimSpace(line[d.InputOffset():])) > 0 {
		return errors.New("more follows the JSON value")
	}
	return nil
}

// checkVersion is lenient about all else, which another version may have changed.
func checkVersion(line []byte) error {
	var h struct{ Protocol int }
	if err := json.Unmarshal(line, &h); err != nil {
		return err
	}
	if h.Protocol != protocolVersion {
		return fmt.Errorf(`"protocol" is %d, and this ndcheck speaks %d`, h.Protocol, protocolVersion)
	}
	return nil
}

func parseHello(line []byte) ([]support, error) {
	defaults := func() (hello, error) {
		h := hello{Types: naive.Types(naive.Any), Limits: gen.DefaultLimits()}
		return h, decodeStrictly(line, &h)
	}
	if err := checkVersion(line); err != nil {
		return nil, err
	}
	h, err := defaults()
	if err != nil {
		return nil, err
	}
	var supports []support
	for _, entry := range h.Ops {
		fresh, _ := defaults() // decoding reuses slices, so each entry needs its own
		s := fresh.support
		if s.Without = nil; json.Unmarshal(entry, &s.Name) != nil {
			if err := decodeStrictly(entry, &s); err != nil {
				return nil, fmt.Errorf("in ops: %w", err)
			}
		}
		s.Without = append(s.Without, h.Without...)
		if !slices.ContainsFunc(naive.Ops(), func(op naive.Op) bool { return op.Name == s.Name }) {
			return nil, fmt.Errorf(`unknown operation %q: "ndcheck ops" lists them`, s.Name)
		}
		supports = append(supports, s)
	}
	if len(supports) == 0 {
		return nil, errors.New(`"ops" lists no operation`)
	}
	return supports, nil
}

// plans returns a group of plans, one for each type or pair of types, for each
// operation that the driver offers and the flags select.
func (s *settings) plans(line []byte) ([][]cases.Plan, error) {
	supports, err := parseHello(line)
	if err != nil {
		return nil, fmt.Errorf("the driver's first line is no valid hello: %w\nit was: %s", err, excerpt(line))
	}
	if err := s.checkSelection(supports); err != nil {
		return nil, err
	}
	var groups [][]cases.Plan
	for _, sup := range supports {
		if s.maxSize > 0 {
			sup.MaxSize = s.maxSize
		}
		if err := sup.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", sup.Name, err)
		}
		if !slices.ContainsFunc(sup.Types, func(t naive.Type) bool { return t.Is(naive.Named(sup.Name).Takes) }) {
			return nil, fmt.Errorf("%s is defined on none of the types %v", sup.Name, sup.Types)
		}
		if group := s.plansOf(sup); len(group) > 0 && selects(s.ops, sup.Name) {
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		return nil, errors.New("the driver offers nothing that -op and -type select")
	}
	return groups, nil
}

func (s *settings) checkSelection(supports []support) error {
	wanted := slices.Clone(s.ops)
	if s.all {
		for _, op := range naive.Ops() {
			wanted = append(wanted, op.Name)
		}
	}
	for _, sup := range supports {
		wanted = slices.DeleteFunc(wanted, func(name string) bool { return name == sup.Name })
	}
	if len(wanted) > 0 {
		return fmt.Errorf("the driver does not offer %q", wanted)
	}
	for _, name := range s.types {
		if err := new(naive.Type).UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

func (s *settings) plansOf(sup support) (plans []cases.Plan) {
	p := cases.Plan{Op: naive.Named(sup.Name), Into: sup.Into, Limits: sup.Limits, Tolerance: sup.Tolerance, Count: s.cases, Seed: s.seed}
	results := []naive.Type{0}
	if p.Op.To != 0 {
		if results, p.Count = sup.To, (s.cases+9)/10; results == nil {
			results = sup.Types
		}
	}
	for _, p.Type = range sup.Types {
		for _, p.To = range results {
			if p.Type.Is(p.Op.Takes) && selects(s.types, p.Type.String()) && (p.Op.To == 0 || p.To.Is(p.Op.To)) {
				plans = append(plans, p)
			}
		}
	}
	return plans
}

func selects(list []string, name string) bool { return len(list) == 0 || slices.Contains(list, name) }

// excerpt quotes the start of a line, so that it cannot disturb a terminal.
func excerpt(line []byte) string {
	const most = 200
	if line = bytes.TrimSpace(line); len(line) > most {
		return fmt.Sprintf("%#q and %d more bytes", line[:most], len(line)-most)
	}
	return fmt.Sprintf("%#q", line)
}
