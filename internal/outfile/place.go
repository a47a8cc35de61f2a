package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// place is where a path leads.
type place struct {
	path   string      // as the user wrote it
	old    fs.FileInfo // nil if nothing is there yet
	target string      // the absolute path, without links; "" for a descriptor
	fd     int         // the descriptor that path stands for, if target is ""
}

func locate(path string) (*place, error) {
	at := &place{path: path}
	var err error
	if at.old, err = os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for {
		dir, name := filepath.Split(path)
		if dir, err = filepath.EvalSymlinks(dir + "."); err != nil {
			return nil, err
		}
		if fd, ok := descriptorAt(dir, name); ok {
			at.fd = fd
			return at, nil
		}
		link, err := os.Readlink(path)
		if err != nil {
			at.target, err = filepath.Abs(filepath.Join(dir, name))
			return at, err
		}
		// This ends: Stat has refused a cycle of links already.
		if path = link; !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
}

func (at *place) isDescriptor() bool { return at.target == "" }

func (at *place) isFile() bool { return at.old != nil && at.old.Mode().IsRegular() }

// replaces reports whether the output is made beside its place and then renamed.
func (at *place) replaces() bool { return !at.isDescriptor() && (at.old == nil || at.isFile()) }

// same reports whether two outputs would run into each other. Any number may go
// to a device such as /dev/null.
func (at *place) same(other *place) bool {
	if at.old != nil && other.old != nil {
		return os.SameFile(at.old, other.old) && at.old.Mode()&fs.ModeDevice == 0
	}
	if at.isDescriptor() || filepath.Base(at.target) != filepath.Base(other.target) {
		return false
	}
	// The working folder may itself have been reached through a link.
	folder, err := os.Stat(filepath.Dir(at.target))
	otherFolder, otherErr := os.Stat(filepath.Dir(other.target))
	return err == nil && otherErr == nil && os.SameFile(folder, otherFolder)
}

// losesContent reports whether writing would take away what is there now. A
// descriptor that is past its start, or appends, only adds.
func (at *place) losesContent() bool {
	if !at.isFile() || at.old.Size() == 0 {
		return false
	}
	if !at.isDescriptor() {
		return true
	}
	f, err := openDescriptor(at.fd, at.path)
	if err != nil {
		return false // writing reports it
	}
	defer f.Close()
	return isAtStart(f)
}
