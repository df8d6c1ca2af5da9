//go:build unix

package fileio_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/safetensors"
)

// smallDisk returns a folder in which writing 2 MiB fails, and with what error.
// It is NDARRAY_SMALL_DISK, or else any folder under a limit on the size of a file.
func smallDisk(t *testing.T) (folder string, refusal error) {
	if disk := os.Getenv("NDARRAY_SMALL_DISK"); disk != "" {
		t.Setenv("GOTMPDIR", disk)
		t.Setenv("TMPDIR", disk)
		return t.TempDir(), unix.ENOSPC
	}
	var limit unix.Rlimit
	filetest.Check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	filetest.Check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	t.Cleanup(func() { filetest.Check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &limit)) })
	return t.TempDir(), unix.EFBIG
}

func TestASaveOntoAFullDiskLeavesTheOldFile(t *testing.T) {
	folder, refusal := smallDisk(t)
	path, large := filepath.Join(folder, "old"), random.Uniform[float64](random.New(1), 0, 1, 512, 512)
	filetest.Check(t, os.WriteFile(path, []byte("old"), 0o600))
	for _, a := range []nd.AnyArray{large, large.T()} {
		named := map[string]nd.AnyArray{"a": a}
		for _, err := range []error{npy.Save(path, a), npy.SaveArchive(path, named), npy.SaveCompressedArchive(path, named), safetensors.Save(path, named, nil)} {
			filetest.Refused(t, err, refusal, "")
		}
	}
	wantFile(t, path, "old")
	if files := nd.Must(os.ReadDir(folder)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
