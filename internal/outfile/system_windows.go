package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/artprof/artprof/internal/filelock"
)

// beside starts a temporary file that will replace target.
func beside(target string, _ fs.FileInfo) (*temporary, error) {
	f, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target))
	if err != nil {
		return nil, err
	}
	rename := func() error {
		if err := f.Close(); err != nil {
			return err
		}
		// Unlike os.Rename, this can replace a file that is held open for its lock.
		folder, err := os.OpenRoot(filepath.Dir(target))
		if err != nil {
			return err
		}
		defer folder.Close()
		err = folder.Rename(filepath.Base(f.Name()), filepath.Base(target))
		if err != nil && isLocked(target) {
			return moveContent(f.Name(), target)
		}
		return err
	}
	discard := func() error { return errors.Join(f.Close(), os.Remove(f.Name())) }
	return &temporary{f, rename, discard}, nil
}

func isLocked(path string) bool {
	f, err := filelock.Open(path, filelock.NoWait)
	if err == nil {
		f.Close()
	}
	return errors.Is(err, filelock.ErrBusy)
}

// moveContent rewrites target in place, as ART does. It is for a system that cannot
// replace a file which is held open for its lock, such as Wine or a FAT volume.
func moveContent(source, target string) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(overwrite(f, data), f.Close()); err != nil {
		return err
	}
	_ = os.Remove(source) // the output is complete all the same
	return nil
}

// descriptorAt finds none: Windows has no names for descriptors.
func descriptorAt(_, _ string) (fd int, ok bool) { return 0, false }

func openDescriptor(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }

// isAppending uses the one case in which writing nothing at an offset fails.
func isAppending(f *os.File) bool {
	_, err := f.WriteAt(nil, 0)
	return err != nil
}

// die ends the process with the code that a Unix shell gives for sig.
func die(sig syscall.Signal) { os.Exit(128 + int(sig)) }
