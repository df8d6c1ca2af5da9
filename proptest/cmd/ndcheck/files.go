package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/ndarray/ndarray/proptest/internal/cases"
)

// writeCases writes a header, and then each case that fill adds, with its answer.
func writeCases(w io.Writer, fill func(add func(*cases.Case) error) error) error {
	buffered := bufio.NewWriter(w)
	lines, id := json.NewEncoder(buffered), 0
	if err := lines.Encode(map[string]int{"protocol": protocolVersion}); err != nil {
		return err
	}
	if err := fill(func(c *cases.Case) error { id++; return lines.Encode(solved(id, c)) }); err != nil {
		return err
	}
	return buffered.Flush()
}

// save names a file after its contents, so that it never replaces another failure.
func (s *settings) save(c *cases.Case) (path string, err error) {
	var file bytes.Buffer
	if err := writeCases(&file, func(add func(*cases.Case) error) error { return add(c) }); err != nil {
		return "", err
	}
	if err := os.MkdirAll(s.saveDir, 0o777); err != nil {
		return "", err
	}
	path = filepath.Join(s.saveDir, fmt.Sprintf("ndcheck-%s-%.6x.jsonl", c.Op, sha256.Sum256(file.Bytes())))
	return path, os.WriteFile(path, file.Bytes(), 0o666)
}

func (s *settings) export(ctx context.Context) (err error) {
	var line []byte
	if s.hello != "" {
		line, err = os.ReadFile(s.hello)
	} else {
		d := &driver{settings: s}
		line, err = d.start(ctx)
		d.stop()
	}
	if err != nil {
		return err
	}
	groups, err := s.plans(line)
	if err != nil {
		return err
	}
	return writeCases(s.stdout, func(add func(*cases.Case) error) error {
		for _, plan := range slices.Concat(groups...) {
			for c := range plan.Cases() {
				if err := add(c); err != nil {
					return err
				}
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
			}
		}
		return nil
	})
}

// readCases calls use on each case of a file.
func readCases(path string, use func(line int, c *cases.Case) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines := newLineScanner(file)
	for n := 1; lines.Scan(); n++ {
		var r request
		var c *cases.Case
		if n == 1 {
			err = checkVersion(lines.Bytes())
		} else if err = decodeStrictly(lines.Bytes(), &r); err == nil {
			c, err = r.toCase()
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, n, err)
		}
		if c != nil {
			if err := use(n, c); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

func (s *settings) replay(ctx context.Context, path string) error {
	const mostShown = 5
	d := &driver{settings: s}
	defer d.stop()
	ran, failed := 0, 0
	err := readCases(path, func(line int, c *cases.Case) error {
		if !selects(s.ops, c.Op) || len(c.Buffers) > 0 && !selects(s.types, c.Buffers[0].Type.String()) {
			return nil
		}
		got, err := d.ask(ctx, c)
		if err != nil || got.Skipped {
			return err
		}
		ran++
		if problem := c.Judge(got); problem != "" {
			if failed++; failed <= mostShown {
				s.printf("FAIL  %s:%d: %s\n\n%s\n", path, line, printable(c.Op), printable(c.Describe(problem)))
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case ran == 0:
		return fmt.Errorf("no case of %s ran", path)
	case failed > 0:
		s.printf("FAIL: %d of %d cases\n", failed, ran)
		return errFailed
	}
	s.printf("PASS: %d cases\n", ran)
	return nil
}
