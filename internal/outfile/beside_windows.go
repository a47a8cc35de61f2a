package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// beside starts a temporary file that will replace target.
func beside(target string, _ fs.FileInfo) (*pending, error) {
	f, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target))
	if err != nil {
		return nil, err
	}
	commit := func() error {
		if err := errors.Join(f.Sync(), f.Close()); err != nil {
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
	return &pending{File: f, target: target, commit: commit, discard: discard}, nil
}
