//go:build unix

package fileio_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/fileio"
	"github.com/ndarray/ndarray/nd/internal/filetest"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got := string(nd.Must(os.ReadFile(path))); got != want {
		t.Errorf("%s holds %.20q, want %q", path, got, want)
	}
}

func TestOldFileStaysWholeDuringAndAfterAFailedSave(t *testing.T) {
	path := filetest.Write(t, []byte("old"))
	failure := errors.New("disk full")
	err := fileio.Save(path, func(w io.Writer) error {
		nd.Must(w.Write(make([]byte, 1<<20)))
		wantFile(t, path, "old") // what a kill would leave
		return failure
	})
	filetest.Refused(t, err, failure, "")
	wantFile(t, path, "old")
	if files := nd.Must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestSaveKeepsPermissions(t *testing.T) {
	defer unix.Umask(unix.Umask(0o027))
	path := filepath.Join(t.TempDir(), "a")
	for _, want := range []fs.FileMode{0o640, 0o600, 0o666} {
		if want != 0o640 { // which the umask gives a new file
			filetest.Check(t, os.Chmod(path, want))
		}
		filetest.Check(t, fileio.Save(path, text("new")))
		if got := nd.Must(os.Stat(path)).Mode(); got != want {
			t.Errorf("the mode is %v, want %v", got, want)
		}
	}
}

func TestSaveRefusesAReadOnlyFile(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write any file")
	}
	path := filetest.Write(t, []byte("old"))
	filetest.Check(t, os.Chmod(path, 0o400))
	filetest.Refused(t, fileio.Save(path, text("new")), fs.ErrPermission, "")
}

func TestSaveWritesThroughLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	filetest.Check(t, errors.Join(os.MkdirAll("a/b", 0o700),
		os.Symlink("a/b", "short"), os.Symlink("../target", "a/b/link"), os.Symlink("short/link", "first")))
	for _, contents := range []string{"made", "replaced"} {
		filetest.Check(t, fileio.Save("first", text(contents)))
		wantFile(t, "a/target", contents)
	}
}

func TestSaveWritesIntoAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	filetest.Check(t, unix.Mkfifo(path, 0o600))
	saved := make(chan error)
	go func() { saved <- fileio.Save(path, text("through")) }()
	wantFile(t, path, "through")
	filetest.Check(t, <-saved)
}
