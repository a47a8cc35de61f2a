// Package filelock takes the advisory locks that ART and its tools take on
// profiles.
package filelock

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Mode is what to do about a lock that another process holds.
type Mode bool

// The modes.
const (
	Wait   Mode = true
	NoWait Mode = false
)

// ErrBusy is a lock that [NoWait] found taken.
var ErrBusy = errors.New("another process holds its lock")

// Lock locks an open file exclusively, until [Unlock] or until it is closed.
func Lock(f *os.File, mode Mode) error {
	if err := lock(f, mode); err != nil {
		return fmt.Errorf("cannot lock %s: %w", f.Name(), err)
	}
	return nil
}

// Open opens the file at path for reading, and locks it until it is closed. If
// the path is replaced during the wait, it starts again with the new file.
func Open(path string, mode Mode) (*os.File, error) {
	for {
		f, err := open(path)
		if err != nil {
			return nil, err
		}
		current, err := lockCurrent(f, path, mode)
		if current {
			return f, nil
		}
		f.Close()
		if err != nil {
			return nil, err
		}
	}
}

// lockCurrent locks f, and reports whether path still names it.
func lockCurrent(f *os.File, path string, mode Mode) (bool, error) {
	if err := Lock(f, mode); err != nil {
		return false, err
	}
	locked, err := f.Stat()
	if err != nil {
		return false, err
	}
	named, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil // opening it again gives the error
	}
	return err == nil && os.SameFile(locked, named), err
}
