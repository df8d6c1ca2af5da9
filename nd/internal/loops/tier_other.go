//go:build purego || !(amd64 || arm64)

package loops

var (
	tierNames  = [...]string{"generic"}
	tierWidths = [...]int{0}
)

func bestLevel() int { return 0 }
