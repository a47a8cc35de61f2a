//go:build unix

package aosp

import "golang.org/x/sys/unix"

// isInherited tells a descriptor that the caller passed from one that happens to
// be open in this process. Go opens all of its own as close-on-exec.
func isInherited(fd int) bool {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
	return err == nil && flags&unix.FD_CLOEXEC == 0
}

// hasName reports whether any folder still lists the file behind a descriptor.
func hasName(fd int) bool {
	var info unix.Stat_t
	return unix.Fstat(fd, &info) == nil && info.Nlink > 0
}
