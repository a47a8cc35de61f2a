package aosp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"sync"

	"github.com/artprof/artprof/internal/filelock"
)

// file is an input or an output, named by its path or inherited as a descriptor.
type file struct {
	path string
	fd   int
	isFD bool
}

func (f file) given() bool { return f.isFD || f.path != "" }

func (f file) String() string {
	if f.isFD {
		return "descriptor " + strconv.Itoa(f.fd)
	}
	return f.path
}

// inherited holds the one *os.File of each descriptor, which would close the
// descriptor if it were collected.
var inherited = struct {
	sync.Mutex
	files map[int]*os.File
}{files: map[int]*os.File{}}

func (f file) descriptor() (*os.File, error) {
	inherited.Lock()
	defer inherited.Unlock()
	if inherited.files[f.fd] == nil {
		if !isInherited(f.fd) {
			return nil, fmt.Errorf("%s is not open", f)
		}
		inherited.files[f.fd] = os.NewFile(uintptr(f.fd), f.String())
	}
	return inherited.files[f.fd], nil
}

// opened is a file that must be released.
type opened struct {
	*os.File
	release func() error
}

// open opens f for reading, without a lock.
func (f file) open() (opened, error) {
	if f.isFD {
		handle, err := f.descriptor()
		return opened{handle, func() error { return nil }}, err
	}
	handle, err := os.Open(f.path)
	return opened{handle, handle.Close}, err
}

// lock opens f for reading and waits for its lock, as a merge does.
func (f file) lock() (opened, error) {
	if !f.isFD {
		// A folder opens for reading, and a forced merge would then pass over it.
		if info, err := f.stat(); err == nil && info.IsDir() {
			return opened{}, errors.New(f.path + " is a folder, not a profile")
		}
		handle, err := filelock.Open(f.path, filelock.Wait)
		return opened{handle, handle.Close}, err
	}
	handle, err := f.descriptor()
	if err == nil {
		err = filelock.Lock(handle, filelock.Wait)
	}
	return opened{handle, func() error { return filelock.Unlock(handle) }}, err
}

// claim opens f for reading as key updates and boot images do. They run with
// privileges in folders that apps can write, so a path must not be a link, and
// must be free to lock at once.
func (f file) claim() (opened, error) {
	if f.isFD {
		return f.open()
	}
	if info, err := os.Lstat(f.path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return opened{}, errors.New(f.path + " is a symbolic link, which this mode does not follow")
	}
	handle, err := filelock.Open(f.path, filelock.NoWait)
	return opened{handle, handle.Close}, err
}

// stat describes f without opening it, which would block on a named pipe.
func (f file) stat() (fs.FileInfo, error) {
	if !f.isFD {
		return os.Stat(f.path)
	}
	handle, err := f.descriptor()
	if err != nil {
		return nil, err
	}
	return handle.Stat()
}
