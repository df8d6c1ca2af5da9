//go:build !purego

package loops

import "golang.org/x/sys/cpu"

var (
	tierNames  = [...]string{"generic", "avx2", "avx512"}
	tierWidths = [...]int{0, 32, 64}
)

func bestLevel() int {
	x := &cpu.X86
	// x/sys/cpu does not report F16C, which every CPU with these has.
	if !x.HasAVX2 || !x.HasFMA || !x.HasBMI2 || !x.HasPOPCNT {
		return 0
	}
	// VBMI2 leaves out the first generation of AVX-512, which slows its clock.
	if !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasAVX512VBMI || !x.HasAVX512VBMI2 {
		return 1
	}
	return 2
}
