//go:build unix

package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// beside starts a temporary file that will replace target. old describes the
// present file, if there is one.
func beside(target string, old fs.FileInfo) (*temporary, error) {
	f, err := renameio.NewPendingFile(target, renameio.WithTempDir(filepath.Dir(target)),
		renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return nil, err
	}
	keepOwner(f.File, old)
	// The file is synced already, which CloseAtomicallyReplace would do again.
	renamed := false
	rename := func() error {
		if err := f.File.Close(); err != nil {
			return err
		}
		err := os.Rename(f.Name(), target)
		renamed = err == nil
		return err
	}
	discard := func() error {
		if renamed {
			return nil
		}
		return f.Cleanup()
	}
	return &temporary{f.File, rename, discard}, nil
}

// keepOwner is for a device, where root updates profiles that other users must go
// on writing. Anyone else may not give a file away, and then becomes its owner.
func keepOwner(f *os.File, old fs.FileInfo) {
	if old != nil {
		owner := old.Sys().(*syscall.Stat_t)
		_ = f.Chown(int(owner.Uid), int(owner.Gid))
	}
}

// descriptorAt returns the descriptor that a name stands for in a folder, which
// is given without links. /dev/stdout and its like are links into such a folder.
func descriptorAt(dir, name string) (fd int, ok bool) {
	own := strings.HasPrefix(dir, "/proc/"+strconv.Itoa(os.Getpid())+"/") && filepath.Base(dir) == "fd"
	fd, err := strconv.Atoi(name)
	return fd, err == nil && (own || dir == "/dev/fd")
}

// openDescriptor returns a copy of a descriptor that the process was started
// with. It shares the original's offset, which opening its name would not.
func openDescriptor(fd int, name string) (*os.File, error) {
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err != nil || flags&unix.FD_CLOEXEC != 0 {
		return nil, errors.New("that descriptor is not open")
	}
	copied, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), name), nil
}

func isAppending(f *os.File) bool {
	flags, err := unix.FcntlInt(f.Fd(), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_APPEND != 0
}

// die ends the process by sig, so that a shell sees why it ended.
func die(sig syscall.Signal) { _ = syscall.Kill(os.Getpid(), sig) }
