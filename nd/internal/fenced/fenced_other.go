//go:build !unix

package fenced

import (
	"testing"

	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// New returns a region of at least that many bytes.
func New(_ testing.TB, bytes int) Region { return mem.Reserve(nil, strided.RoundUp(bytes, 16)) }
