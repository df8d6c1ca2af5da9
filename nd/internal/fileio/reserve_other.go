//go:build unix && !linux

package fileio

// noReserve is a flag that not all of these systems have.
const noReserve = 0
