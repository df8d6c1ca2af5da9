// Instructions counts the arm64 instructions that each element takes, with NEON
// and in plain Go, by single-stepping itself under qemu-aarch64.
//
//	go run ./instructions
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

const side, repeats = 128, 4

type operation struct {
	name string
	call func()
}

func operations() []operation {
	a, dst, row, mask := nd.Full[float32](0.7, side, side), nd.Zeros[float32](side, side), nd.Zeros[float32](side), nd.Zeros[bool](side, side)
	bytes, planes, halves := nd.Zeros[uint8](side, side), nd.Zeros[uint8](4, side*side/4), nd.Zeros[dtype.Float16](side, side)
	return []operation{
		{"add", func() { nd.AddInto(dst, a, a) }},
		{"less", func() { nd.LessInto(mask, a, dst) }},
		{"where", func() { nd.WhereInto(dst, mask, a, a) }},
		{"transpose", func() { nd.Copy(dst, a.T()) }},
		{"de-interleave uint8", func() { nd.Copy(planes, bytes.Reshape(-1, 4).T()) }},
		{"uint8 to float32", func() { nd.CastInto(dst, bytes) }},
		{"float32 to float16", func() { nd.CastInto(halves, a) }},
		{"sum", func() { nd.SumInto(row, a, 1) }},
		{"max", func() { nd.MaxInto(row, a, 0) }},
		{"exp", func() { nd.ExpInto(dst, a) }},
		{"sin", func() { nd.SinInto(dst, a) }},
		{"matmul, depth 16", func() { nd.MatMulInto(dst, a.View(":, :16"), a.View(":16")) }},
	}
}

func main() {
	if len(os.Args) == 2 { // under qemu
		nd.SetMaxThreads(1)
		for _, op := range operations() {
			for i := 0; i < repeats && op.name == os.Args[1]; i++ {
				op.call()
			}
		}
		return
	}
	program := filepath.Join(nd.Must(os.MkdirTemp("", "instructions")), "arm64")
	defer os.RemoveAll(filepath.Dir(program))
	nd.Must(exec.Command("env", "GOARCH=arm64", "go", "build", "-o", program, "./instructions").Output())
	fmt.Println("| Instructions for each element | NEON | Plain Go |\n|---|--:|--:|")
	idle := map[string]float64{"neon": count(program, "neon", "none"), "generic": count(program, "generic", "none")}
	for _, op := range operations() {
		each := func(tier string) float64 {
			return (count(program, tier, op.name) - idle[tier]) / (repeats * side * side)
		}
		fmt.Printf("| %s | %.1f | %.1f |\n", op.name, each("neon"), each("generic"))
	}
}

// count returns the instructions of a run, apart from the runtime's, whose
// background threads would make it vary. qemu logs a line for each.
func count(program, tier, name string) float64 {
	const script = `NDARRAY_CPU=$1 qemu-aarch64 -singlestep -d exec,nochain "$2" "$3" 2>&1 | grep -vc '] \(internal/\)\?runtime'`
	out := nd.Must(exec.Command("sh", "-c", script, "sh", tier, program, name).Output())
	return nd.Must(strconv.ParseFloat(strings.TrimSpace(string(out)), 64))
}
