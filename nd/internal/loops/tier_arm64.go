//go:build !purego

package loops

var (
	tierNames  = [...]string{"generic", "neon"}
	tierWidths = [...]int{0, 16}
)

// Every arm64 CPU that Go runs on has NEON.
func bestLevel() int { return 1 }
