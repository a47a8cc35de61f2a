//go:build unix

package filelock

import (
	"os"

	"golang.org/x/sys/unix"
)

func open(path string) (*os.File, error) { return os.Open(path) }

func lock(f *os.File, mode Mode) error {
	how := unix.LOCK_EX
	if mode == NoWait {
		how |= unix.LOCK_NB
	}
	for {
		switch err := unix.Flock(int(f.Fd()), how); err {
		case unix.EINTR:
		case unix.EWOULDBLOCK:
			return ErrBusy
		default:
			return err
		}
	}
}

// Unlock releases the lock on a file that stays open.
func Unlock(f *os.File) error { return unix.Flock(int(f.Fd()), unix.LOCK_UN) }
