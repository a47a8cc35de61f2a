//go:build unix

package device

import "syscall"

// ownProcessGroup keeps a terminal's Ctrl-C from reaching adb, so that only
// its context decides whether a command is cut short.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
