// Command profman makes, reads and checks Android Runtime profiles. It has
// three front ends: its own subcommands, the flags of AOSP's profman, and the
// commands of Google's profgen.
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/profman/internal/aosp"
	"github.com/artprof/artprof/profman/internal/cli"
	"github.com/artprof/artprof/profman/internal/profgen"
)

// exitUsage is what AOSP's profman exits with for a command line it cannot read.
const exitUsage = 100

func main() { os.Exit(run(os.Args[0], os.Args[1:], os.Stdout, os.Stderr)) }

func run(program string, args []string, stdout, stderr io.Writer) int {
	switch name := strings.ToLower(filepath.Base(program)); {
	case strings.TrimSuffix(name, ".exe") == "profgen":
		return profgen.Main("profgen", args, stdout, stderr)
	case len(args) == 0:
	case args[0] == "profgen":
		return profgen.Main("profman profgen", args[1:], stdout, stderr)
	case !strings.HasPrefix(args[0], "-"), slices.Contains([]string{"-h", "--help", "-v", "--version"}, args[0]):
		return cli.Main(args, stdout, stderr)
	case aosp.Handles(args):
		return aosp.Main(args, stdout, stderr)
	default:
		fmt.Fprintf(stderr, "profman: %q is not one of AOSP's flags, and a command's flags come after its name\n\n", args[0])
	}
	cli.Usage(stderr)
	return exitUsage
}
