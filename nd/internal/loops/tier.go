package loops

import (
	"os"
	"slices"
)

// level is the tier in use.
var level = chooseLevel(os.Getenv("NDARRAY_CPU"))

func chooseLevel(wanted string) int {
	if named := slices.Index(tierNames[:], wanted); named >= 0 {
		return min(named, bestLevel())
	}
	return bestLevel()
}

// Tier returns the name of the tier in use.
func Tier() string { return tierNames[level] }

// VectorBytes returns the width of the tier's vectors, or 0 for plain Go.
func VectorBytes() int { return tierWidths[level] }

// hasMasks reports whether loads and stores can leave out any bytes at no cost.
func hasMasks() bool { return VectorBytes() == 64 }
