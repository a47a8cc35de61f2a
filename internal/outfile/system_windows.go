package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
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
		return folder.Rename(filepath.Base(f.Name()), filepath.Base(target))
	}
	discard := func() error { return errors.Join(f.Close(), os.Remove(f.Name())) }
	return &temporary{f, rename, discard}, nil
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
