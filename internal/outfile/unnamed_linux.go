package outfile

import (
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// unnamed is [beside] for a file that has no name until it is complete, so that
// nothing need clean up after it. It returns nil where the file system has none.
func unnamed(target string, old fs.FileInfo) *temporary {
	dir, name := filepath.Split(target)
	fd, err := unix.Open(dir, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, 0o644)
	if err != nil {
		return nil
	}
	f := os.NewFile(uintptr(fd), target)
	if old != nil && f.Chmod(old.Mode().Perm()) != nil {
		f.Close()
		return nil
	}
	keepOwner(f, old)
	rename := func() error {
		hidden := dir + "." + name + strconv.FormatUint(rand.Uint64(), 10)
		if unix.Linkat(unix.AT_FDCWD, "/proc/self/fd/"+strconv.Itoa(fd), unix.AT_FDCWD, hidden, unix.AT_SYMLINK_FOLLOW) != nil {
			return copyOver(f, target, old) // there is no /proc, or a policy forbids links
		}
		err := os.Rename(hidden, target)
		if err != nil {
			os.Remove(hidden)
		}
		return err
	}
	return &temporary{f, rename, f.Close}
}

func copyOver(from *os.File, target string, old fs.FileInfo) error {
	named, err := beside(target, old)
	if err != nil {
		return err
	}
	defer named.discard()
	if _, err := from.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if _, err := io.Copy(named.File, from); err != nil {
		return err
	}
	if err := named.Sync(); err != nil {
		return err
	}
	return named.rename()
}
