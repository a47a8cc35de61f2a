// Package cli holds jitsim's commands.
package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
)

// Main runs jitsim with the given arguments and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var programStatus int
	root := Root(&programStatus)
	root.SetIn(stdin)
	status := cmdline.Run(root, args, stdout, stderr)
	if status == cmdline.ExitError {
		return status
	}
	return cmp.Or(programStatus, status)
}

// Root returns the tree of commands. "run" leaves its program's exit code in programStatus.
func Root(programStatus *int) *cobra.Command {
	root := &cobra.Command{
		Use:   "jitsim",
		Short: "Model what ART's JIT does with a run, without a device",
		Long: `jitsim answers two questions without a device: what would ART record from this
run, and how much of the run does my profile cover?

Its model follows the source of ART 11, 16 and 17. That of 16 was checked against
the real ART on a Linux host. None was checked against a device.

It exits with 0 for success, 1 if --min-coverage is not met, and 2 for an error.
A program under "run" that fails passes on its own exit code.`,
		Example: `  jitsim replay startup.trace
  jitsim replay startup.trace --profile baseline-prof.txt --min-coverage 90
  jitsim replay startup.trace --apk app.apk --rules-out baseline-prof.txt
  jitsim run classes.dex com.example.Main --profile-out main.prof`,
	}
	root.AddCommand(replayCommand(), runCommand(programStatus))
	return root
}
