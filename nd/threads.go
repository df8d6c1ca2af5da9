package nd

import "github.com/ndarray/ndarray/nd/internal/parallel"

// SetMaxThreads sets the most threads that one operation uses, and returns the
// previous limit. The default, which a value below 1 restores, is GOMAXPROCS;
// no more than that are ever used. Results do not depend on it.
func SetMaxThreads(n int) (previous int) { return parallel.SetLimit(n) }
