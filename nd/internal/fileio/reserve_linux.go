package fileio

import "golang.org/x/sys/unix"

// noReserve lets a writable mapping be larger than memory and swap.
const noReserve = unix.MAP_NORESERVE
