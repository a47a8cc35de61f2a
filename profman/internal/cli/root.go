// Package cli is profman's subcommands. Each has a file of its own, and a line
// in [Root].
package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/device"
)

// Main runs the subcommand in args, and returns the exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	return cmdline.Run(Root(), args, stdout, stderr)
}

// Usage writes the list of subcommands.
func Usage(w io.Writer) { cmdline.Run(Root(), []string{"--help"}, w, w) }

// Root returns the tree of subcommands.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:   "profman",
		Short: "Make, read and check Android Runtime profiles",
		Long: `profman makes, reads and checks Android Runtime (ART) profiles.

It also takes the flags of AOSP's profman, such as --dump-only and
--create-profile-from ("profman --help-aosp" lists them), and the commands of
Google's profgen ("profman profgen --help").`,
		Example: `  profman show app.apk
  profman compile baseline-prof.txt --apk app.apk --mapping mapping.txt -o baseline.prof
  profman convert app.apk --api 34 -o app.dm`,
	}
	root.AddCommand(
		showCommand(),
		compileCommand(),
		convertCommand(),
		checkCommand(),
		embedCommand(),
		reportCommand(),
		tidyCommand(),
		diffCommand(),
		mergeCommand(),
		importCommand(),
		migrateCommand(),
		deviceCommand(deviceHost{findADB: device.FindADB}),
		// Only a help topic: package main hands these to their own front end.
		&cobra.Command{Use: "profgen", Short: "The commands of Google's profgen", Long: `"profman profgen --help" lists the commands of Google's profgen.`},
	)
	return root
}
