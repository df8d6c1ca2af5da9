// Package docs_test keeps the code in the manual true.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// goCommand runs the go command on a program, as part of this module.
func goCommand(t *testing.T, command, program string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", command, path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, out, program)
	}
	return string(out)
}

func find(t *testing.T, page, pattern string) [][]string {
	t.Helper()
	text, err := os.ReadFile(page)
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1)
	if len(matches) == 0 {
		t.Fatalf("nothing to check in %s: %v", page, err)
	}
	return matches
}

func TestProgramsPrintWhatIsShown(t *testing.T) {
	for _, page := range []string{"getting-started.md", "../README.md"} {
		for _, m := range find(t, page, "(?s)```go\n(package main.*?)```\n\n```text\n(.*?)```") {
			if got := goCommand(t, "run", m[1]); got != m[2] {
				t.Errorf("a program in %s prints:\n%s", page, got)
			}
		}
	}
}

func TestTheNumPyTableCompiles(t *testing.T) {
	program := "package main\nimport \"math\"\n"
	for _, name := range []string{"nd", "nd/npy", "nd/random", "nd/view"} {
		program += "import \"github.com/ndarray/ndarray/" + name + "\"\n"
	}
	program += "var (a, b nd.Array[float64]; i nd.Array[int]; m nd.Array[bool]; k int; r = random.New(1))\nfunc main() {\n"
	for _, row := range find(t, "numpy.md", "(?m)^\\| `[^|]*` \\| `((?:nd|npy|a|random)\\.[^|]*)` \\|$") {
		program += strings.ReplaceAll(row[1], "`, `", "\n") + "\n"
	}
	goCommand(t, "vet", program+"}\n")
}
