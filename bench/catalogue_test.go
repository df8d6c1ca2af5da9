package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ndarray/ndarray/nd"
)

// touchNoElements are the functions of package nd that have nothing to time.
var touchNoElements = strings.Fields("BroadcastArrays FromLayout FromSlice Meshgrid MeshgridIJ SetMaxAlloc Split SplitAt Try Unstack")

func sources(t *testing.T, pattern string) (text string) {
	for _, path := range nd.Must(filepath.Glob(pattern)) {
		if !strings.HasSuffix(path, "_test.go") {
			text += string(nd.Must(os.ReadFile(path)))
		}
	}
	if text == "" {
		t.Fatal("no files match", pattern)
	}
	return text
}

func TestEveryOperationIsTimed(t *testing.T) {
	ours := sources(t, "*.go")
	for _, found := range regexp.MustCompile(`(?m)^func ([A-Z]\w*?)(?:Into)?[\[(]`).FindAllStringSubmatch(sources(t, "../nd/*.go"), -1) {
		if name := found[1]; !slices.Contains(touchNoElements, name) && !regexp.MustCompile(`nd\.`+name+`\b`).MatchString(ours) {
			t.Errorf("nd.%s has no benchmark", name)
		}
	}
}
