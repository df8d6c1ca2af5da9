package neon

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestWordsMatchTheirComments has a real disassembler read every distinct word
// in the generated assembly.
func TestWordsMatchTheirComments(t *testing.T) {
	objdump, err := exec.LookPath("aarch64-linux-gnu-objdump")
	if err != nil {
		t.Skip("needs aarch64-linux-gnu-objdump, from Debian's binutils-aarch64-linux-gnu")
	}
	files, _ := filepath.Glob("../../nd/internal/loops/asm/*_arm64.s")
	var code []byte
	var want []string
	seen := map[string]bool{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(`WORD \$(\w+) // (.*)`).FindAllStringSubmatch(string(text), -1) {
			if word, _ := strconv.ParseUint(m[1], 0, 32); !seen[m[0]] {
				seen[m[0]] = true
				code, want = binary.LittleEndian.AppendUint32(code, uint32(word)), append(want, m[2])
			}
		}
	}
	path := filepath.Join(t.TempDir(), "words")
	if err := os.WriteFile(path, code, 0o600); err != nil {
		t.Fatal(err)
	}
	listing, err := exec.Command(objdump, "-D", "-b", "binary", "-m", "aarch64", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)^ *\w+:\t\w+ \t(.*)$`).FindAllStringSubmatch(string(listing), -1)
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d words gave %d instructions", len(want), len(got))
	}
	for i, m := range got {
		if text := strings.Join(strings.Fields(m[1]), " "); text != want[i] {
			t.Errorf("the word for %q is %q", want[i], text)
		}
	}
}
