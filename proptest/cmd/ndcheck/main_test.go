package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ndarray/ndarray/proptest/naive"
)

// TestMain lets this binary be the driver too: "driver FLAW".
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "driver" {
		drive(os.Args[2])
		return
	}
	m.Run()
}

const testHello = `{"protocol": 1, "ops": ["elements"], "types": ["int64", "float16"], "max_size": 50}`

func drive(flaw string) {
	fmt.Println(testHello)
	for lines := newLineScanner(os.Stdin); lines.Scan(); {
		var r request
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			panic(err)
		}
		in := r.Inputs[0]
		values, _ := r.Buffers[in.Buffer].decode()
		switch large := naive.Size(in.Shape) > 2; {
		case flaw == "strides":
			in.Strides = make([]int, len(in.Shape))
		case flaw == "crash" && large:
			fmt.Fprintln(os.Stderr, "my last words")
			os.Exit(3)
		case flaw == "hang" && large:
			time.Sleep(time.Hour)
		case flaw == "rubbish" && large:
			fmt.Println("debug: \x1b[31m")
		}
		elements := naive.FromStrided(values, in.Shape, in.Strides, in.Offset)
		_ = json.NewEncoder(os.Stdout).Encode(answer{ID: r.ID, Result: &result{elements.Shape, encode(r.Buffers[in.Buffer].Type, elements.Data)}})
	}
}

// ndcheck runs the command, and expects a status and some texts in its output.
func ndcheck(t *testing.T, flaw string, args []string, status int, texts ...string) string {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("no processes")
	}
	if flaw != "" {
		args = append(args, "--", os.Args[0], "driver", flaw)
	}
	var out bytes.Buffer
	got := run(t.Context(), args, &out, &out, false)
	if got != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(out.String(), text) }) {
		t.Fatalf("ndcheck %q: status %d, want %d and %q:\n%s", args, got, status, texts, &out)
	}
	return out.String()
}

func TestARightDriverPasses(t *testing.T) {
	ndcheck(t, "none", []string{"-cases", "100", "-seed", "7"}, 0, "PASS: 200 cases", "-seed 7")
}

func TestAFailureIsShrunkSavedAndReplayed(t *testing.T) {
	folder := t.TempDir()
	ndcheck(t, "strides", []string{"-save", folder}, 1, "at index [1]", "shape [2]", "ndcheck replay")
	saved, _ := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	ndcheck(t, "strides", []string{"replay", saved[0]}, 1, "at index [1]")
	ndcheck(t, "none", []string{"replay", saved[0]}, 0, "PASS: 1 cases")
}

func TestFaultsAreReportedWithTheirCase(t *testing.T) {
	ndcheck(t, "crash", []string{"-save", ""}, 1, "my last words", "shape [3]")
	ndcheck(t, "rubbish", []string{"-save", ""}, 1, `debug: \x1b[31m`, "shape [3]")
	ndcheck(t, "hang", []string{"-save", "", "-timeout", "2s"}, 1, "the driver hung")
}

func exported(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cases.jsonl")
	if err := os.WriteFile(path, []byte(ndcheck(t, "none", []string{"export", "-cases", "40"}, 0, `"want"`)), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExportedCasesReplay(t *testing.T) {
	path := exported(t)
	ndcheck(t, "none", []string{"replay", path}, 0, "PASS: 80 cases")
	ndcheck(t, "strides", []string{"replay", path}, 1, "FAIL")
}

func TestMisuse(t *testing.T) {
	ndcheck(t, "", nil, 2, "give the driver's command")
	ndcheck(t, "", []string{"-h"}, 0, "Exit status")
	ndcheck(t, "", []string{"ops"}, 0, "matmul")
	ndcheck(t, "", []string{"--", filepath.Join(t.TempDir(), "missing")}, 2, "missing")
	ndcheck(t, "none", []string{"-all"}, 2, "does not offer")
	ndcheck(t, "none", []string{"-type", "float"}, 2, "unknown element type")
}

// FuzzLine gives a line to each reader of the protocol.
func FuzzLine(f *testing.F) {
	const saved = `{"id":1,"op":"elements","buffers":[{"type":"uint8","data":"0102"}],"inputs":[{"buffer":0,"shape":[2],"strides":[-1],"offset":1}],` +
		`"want":{"id":1,"result":{"shape":[2],"type":"uint8","data":"0201"}},"tolerance":{}}`
	for _, seed := range []string{testHello, saved, `{"id":1,"result":{"shape":[2],"type":"uint8","data":"0201"}}`, `{"id":1,"buffers":["0102"],"skip":""}`} {
		f.Add([]byte(seed))
	}
	var known request
	if err := json.Unmarshal([]byte(saved), &known); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		_, _ = (&settings{cases: 1}).plans(line)
		var (
			r request
			a answer
		)
		if decodeStrictly(line, &r) == nil {
			if c, err := r.toCase(); err == nil {
				if got, err := solved(1, c).Want.to(c); err != nil || c.Judge(got) != "" && c.Out == nil {
					t.Fatalf("a case refuses its own answer: %v\n%s", err, c.Describe(c.Judge(got)))
				}
			}
		}
		if c, _ := known.toCase(); decodeStrictly(line, &a) == nil {
			if got, err := a.to(c); err == nil {
				c.Describe(c.Judge(got))
			}
		}
	})
}
