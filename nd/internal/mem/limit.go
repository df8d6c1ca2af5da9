package mem

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/ndarray/ndarray/nd/internal/errs"
)

// anyMachine is the bytes that every machine is taken to have, which spares
// programs with only small arrays from asking the system.
const anyMachine = 1 << 20

var chosenLimit atomic.Int64 // 0 stands for the machine's memory

var machineMemory = sync.OnceValue(func() int {
	// Where the system does not say, make's own bound still must not be met.
	var least uint64 = min(math.MaxInt-CacheLine, 1<<47)
	for _, ask := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := ask(); err == nil {
			least = min(least, bytes)
		}
	}
	return int(least)
})

// Limit returns the bytes in the largest allocation that [Check] allows.
func Limit() int { return orMachine(chosenLimit.Load()) }

// TotalLimit returns the most bytes that several arrays together may take.
func TotalLimit() int { return max(Limit(), machineMemory()) }

// SetLimit sets the [Limit]. A value below 1 restores the default.
func SetLimit(bytes int) (previous int) {
	return orMachine(chosenLimit.Swap(min(max(int64(bytes), 0), math.MaxInt-CacheLine, 1<<47)))
}

func orMachine(limit int64) int {
	if limit == 0 {
		return machineMemory()
	}
	return int(limit)
}

// Check returns an error if n elements of the given size are past the [Limit].
func Check(n, size int) error {
	if uint(n|size) < 1<<15 && n*size <= anyMachine && chosenLimit.Load() == 0 {
		return nil
	}
	return checkLimit(n, size)
}

func checkLimit(n, size int) error {
	if limit := Limit(); size > 0 && n > limit/size {
		return errs.New(errs.TooLarge,
			"%d elements of %d bytes are past the limit of %d bytes for one array; see nd.SetMaxAlloc", n, size, limit)
	}
	return nil
}
