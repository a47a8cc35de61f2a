//go:build unix

package outfile

import (
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// beside starts a temporary file that will replace target. old describes the
// present file, if there is one.
func beside(target string, old fs.FileInfo) (*pending, error) {
	f, err := renameio.NewPendingFile(target, renameio.WithTempDir(filepath.Dir(target)),
		renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return nil, err
	}
	if old != nil {
		// On a device, root updates profiles that other users must go on writing.
		// Anyone else may not give a file away, and then becomes its owner.
		owner := old.Sys().(*syscall.Stat_t)
		_ = f.Chown(int(owner.Uid), int(owner.Gid))
	}
	return &pending{File: f.File, target: target, commit: f.CloseAtomicallyReplace, discard: f.Cleanup}, nil
}
