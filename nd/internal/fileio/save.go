package fileio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Save replaces the file at path by what write writes, all at once: until write
// has succeeded the old file stays whole. It keeps that file's permissions and
// follows symbolic links. A device or pipe is written directly.
func Save(path string, write func(io.Writer) error) error {
	// Opening it first refuses a file that the user may not write, as a rename would not.
	target, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) && path != "" {
		return replace(followLinks(path), nil, write)
	} else if err != nil {
		return err
	}
	old, err := target.Stat()
	if err == nil && !old.Mode().IsRegular() {
		return errors.Join(writeBuffered(target, write), target.Close())
	}
	if err := errors.Join(err, target.Close()); err != nil {
		return err
	}
	return replace(followLinks(path), old, write)
}

// followLinks returns the file that path names, which need not exist. It cleans
// no path, since ".." after a linked directory is not the lexical parent.
func followLinks(path string) string {
	const mostLinks = 255 // opening the path has ruled out a loop, unless it changes now
	for range mostLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link
		}
		path = link
	}
	return path
}

func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // until it has the old file's, which may be as strict
	}
	dir, _ := filepath.Split(path)
	draft, err := os.OpenFile(fmt.Sprintf("%s.ndarray-%016x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	renamed := false
	defer func() {
		if !renamed { // the first failure is the one to report
			_ = draft.Close()
			_ = os.Remove(draft.Name())
		}
	}()
	if err := writeBuffered(draft, write); err != nil {
		return err
	}
	if old != nil {
		keepOwner(draft, old)
		_ = draft.Chmod(old.Mode().Perm()) // a file system without modes has none to keep
	}
	if err := draft.Close(); err != nil {
		return err
	}
	err = os.Rename(draft.Name(), path)
	renamed = err == nil
	return err
}

func writeBuffered(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriter(f)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}
