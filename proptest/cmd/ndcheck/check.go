package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ndarray/ndarray/proptest/internal/cases"
)

// check runs every operation that the driver offers, each up to its first failure.
func (s *settings) check(ctx context.Context) error {
	d := &driver{settings: s}
	defer d.stop()
	line, err := d.start(ctx)
	if err != nil {
		return err
	}
	groups, err := s.plans(line)
	if err != nil {
		return err
	}
	total, failed := 0, 0
	for i, group := range groups {
		passed, ok, err := d.checkOp(ctx, group, fmt.Sprintf("[%d/%d]", i+1, len(groups)))
		if err != nil {
			return err
		}
		if total += passed; !ok {
			failed++
		}
	}
	if failed > 0 {
		s.printf("FAIL: %d of %d operations, with -seed %d\n", failed, len(groups), s.seed)
		return errFailed
	}
	s.printf("PASS: %d cases of %d operations, with -seed %d\n", total, len(groups), s.seed)
	return nil
}

func (d *driver) checkOp(ctx context.Context, group []cases.Plan, stage string) (passed int, ok bool, err error) {
	name, asked := group[0].Op.Name, 0
	if group[0].Into && !group[0].Op.Updates {
		name += " into"
	}
	var shown time.Time
	for _, plan := range group {
		d.hung = false
		n, failure, err := plan.Find(func(c *cases.Case) (cases.Answer, error) {
			if asked++; time.Since(shown) > 100*time.Millisecond {
				shown = time.Now()
				d.progress(fmt.Sprintf("%s %s: %d cases", stage, plan, asked))
			}
			return d.ask(ctx, c)
		})
		if passed += n; failure != nil {
			return passed, false, d.report(plan, failure, err)
		} else if err != nil {
			return passed, false, err
		}
	}
	switch {
	case passed == 0:
		d.printf("FAIL  %s: no case ran; the driver skipped %d, and its limits allow no others\n", name, asked)
	case passed < asked:
		d.printf("ok    %-24s %d cases, %d skipped\n", name, passed, asked-passed)
	default:
		d.printf("ok    %-24s %d cases\n", name, passed)
	}
	return passed, passed > 0, nil
}

// report prints and saves a failure, even if an error cut its shrinking short.
func (s *settings) report(plan cases.Plan, f *cases.Failure, cut error) error {
	s.printf("FAIL  %s. The smallest case found:\n\n%s\n", plan, f.Case.Describe(f.Problem))
	if features := f.Case.Features(); len(features) > 0 {
		s.printf("If such input is not meant to work, add some of %s to \"without\" in the hello.\n",
			strings.ReplaceAll(fmt.Sprintf("%q", features), " ", ", "))
	}
	if s.saveDir == "" {
		return cut
	}
	path, err := s.save(f.Case)
	if err != nil {
		return fmt.Errorf("cannot save the failure: %w", err)
	}
	s.printf("To run it again: ndcheck replay %s -- %s\n\n", shellWords(path), shellWords(s.command...))
	return cut
}

// shellWords quotes words for a POSIX shell.
func shellWords(words ...string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%"
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || strings.Trim(word, safe) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
