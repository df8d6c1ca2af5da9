// Ndcheck tests array code in any language against the reference.
//
// It starts your driver, a program that reads cases from standard input and
// writes answers to standard output, one line of JSON each. When an answer is
// wrong it shrinks the case, prints it and saves it. docs/protocol.md specifies
// the lines, and examples/ has drivers in Rust and Python.
//
// Run "ndcheck -h" for the commands and flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ndarray/ndarray/proptest/naive"
)

const usage = `Usage:
  ndcheck [flags] -- COMMAND...              check the driver that COMMAND starts
  ndcheck replay [flags] FILE -- COMMAND...  run saved or exported cases again
  ndcheck export [flags] -- COMMAND...       print the driver's cases with their answers
  ndcheck export [flags] -hello FILE         the same, given the driver's first line
  ndcheck ops                                list the operations

Exit status: 0 if every case passed, 1 if one failed, 2 if the check could not run.

Flags:
`

// errFailed ends a run whose failures have been printed.
var errFailed = errors.New("some cases failed")

type settings struct {
	seed             uint64
	cases, maxSize   int
	ops, types       []string
	all              bool
	timeout, startup time.Duration
	saveDir, hello   string
	command          []string
	stdout, stderr   io.Writer
	terminal         bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	info, err := os.Stderr.Stat()
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr, err == nil && info.Mode()&os.ModeCharDevice != 0)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer, terminal bool) (status int) {
	s := &settings{seed: 1, stdout: stdout, stderr: stderr, terminal: terminal}
	switch err := s.dispatch(ctx, args); {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		flags := s.flags()
		flags.SetOutput(stdout)
		s.printf("%s", usage)
		flags.PrintDefaults()
		return 0
	case errors.Is(err, errFailed):
		return 1
	default:
		s.progress("")
		_, _ = fmt.Fprintln(stderr, "ndcheck:", err)
		return 2
	}
}

func (s *settings) dispatch(ctx context.Context, args []string) error {
	if i := slices.Index(args, "--"); i >= 0 {
		args, s.command = args[:i], args[i+1:]
	}
	words, err := s.parse(args)
	if err != nil {
		return err
	}
	switch {
	case slices.Equal(words, []string{"ops"}):
		s.listOps()
		return nil
	case slices.Equal(words, []string{"export"}) && (s.hello == "") != (len(s.command) == 0):
		return s.export(ctx)
	case len(s.command) == 0:
		return errors.New(`give the driver's command after "--", as in: ndcheck -- python3 driver.py (-h lists the commands)`)
	case s.hello != "":
		return errors.New("-hello is for export, in place of a command")
	case len(words) == 0:
		return s.check(ctx)
	case len(words) == 2 && words[0] == "replay":
		return s.replay(ctx, words[1])
	default:
		return fmt.Errorf("%q is no command (-h lists them)", strings.Join(words, " "))
	}
}

// parse reads the flags, wherever they stand, and returns the other words.
func (s *settings) parse(args []string) (words []string, err error) {
	for flags := s.flags(); len(args) > 0; args = args[1:] {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if args = flags.Args(); len(args) == 0 {
			break
		}
		words = append(words, args[0])
	}
	if s.cases < 1 || s.maxSize < 0 || s.timeout <= 0 || s.startup <= 0 {
		return nil, errors.New("-cases, -max-size, -timeout and -startup must be positive")
	}
	return words, nil
}

// flags returns a set of ndcheck's own, since rapid adds to the global one.
func (s *settings) flags() *flag.FlagSet {
	f := flag.NewFlagSet("ndcheck", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.Func("seed", "a `number`, or \"random\" (default 1)", func(text string) (err error) {
		if s.seed = uint64(rand.Uint32()); text != "random" {
			s.seed, err = strconv.ParseUint(text, 10, 64)
		}
		return err
	})
	list := func(into *[]string) func(string) error {
		return func(text string) error { *into = append(*into, strings.Split(text, ",")...); return nil }
	}
	f.Func("op", "only these operations, a comma-separated `list`", list(&s.ops))
	f.Func("type", "only these input types, a comma-separated `list`", list(&s.types))
	f.IntVar(&s.cases, "cases", 500, "cases for each operation and type; a tenth as many for each pair of types")
	f.IntVar(&s.maxSize, "max-size", 0, "the most `elements` in an input (default: the driver's max_size)")
	f.BoolVar(&s.all, "all", false, "refuse a driver that lacks any operation of the reference")
	f.DurationVar(&s.timeout, "timeout", 10*time.Second, "how long to wait for an answer")
	f.DurationVar(&s.startup, "startup", 2*time.Minute, "how long to wait for the driver's first line")
	f.StringVar(&s.saveDir, "save", ".", "the `folder` in which to save failures; \"\" saves none")
	f.StringVar(&s.hello, "hello", "", "for export, a `file` that holds the driver's first line")
	return f
}

func (s *settings) listOps() {
	for _, op := range naive.Ops() {
		s.printf("%-18s %s\n", op.Name, strings.Trim(fmt.Sprint(naive.Types(op.Takes)), "[]"))
	}
}

func (s *settings) printf(format string, args ...any) {
	s.progress("")
	_, _ = fmt.Fprintf(s.stdout, format, args...)
}

// progress rewrites the terminal's last line.
func (s *settings) progress(text string) {
	if s.terminal {
		_, _ = fmt.Fprint(s.stderr, "\r\x1b[K", text)
	}
}
