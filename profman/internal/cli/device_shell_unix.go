//go:build unix

package cli

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand ends all that the line has started when ctx ends, or a journey would
// go on tapping the screen. It takes a session of its own for that, since a mere
// process group would be stopped as soon as it set up the terminal.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	return cmd
}
