package nd

import "github.com/ndarray/ndarray/nd/internal/mem"

func SetK(k int) { mem.K1 = k }
