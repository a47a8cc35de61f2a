package testdevice

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a test that panics from leaving its server behind.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
