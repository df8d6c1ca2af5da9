package mem

import (
	"os"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for 2 MiB pages, which take 512 times fewer faults to
// fill. It is only advice, so a refusal does not matter.
func adviseHugePages(b []byte) {
	_ = unix.Madvise(b[-Address(b)%uintptr(os.Getpagesize()):], unix.MADV_HUGEPAGE)
}
