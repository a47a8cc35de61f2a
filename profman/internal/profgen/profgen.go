// Package profgen is the command line of Google's profgen, so that build rules
// written for that tool work unchanged. docs/profgen.md lists the differences.
package profgen

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/internal/version"
	"github.com/artprof/artprof/internal/wayout"
	"github.com/artprof/artprof/libprofile/input"
)

// command is one of profgen's subcommands.
type command struct {
	name, summary string
	operand       string // how the usage line shows the operands; "" for none
	repeats       bool   // there may be several operands
	options       []option
	run           func(*invocation) error
}

var commands = []command{
	{"bin", "Compile rules into a binary profile", "RULES", false,
		[]option{apkOption, outputOption, metaOption, mapOption, formatOption}, (*invocation).bin},
	{"validate", "Check the syntax of rules", "RULES", false, nil, (*invocation).validate},
	{"print", "Print the classes and methods that rules select", "", false,
		[]option{rulesOption, apkOption, mapOption}, (*invocation).print},
	{"dumpProfile", "Write a binary profile as rules", "", false,
		[]option{profileOption, apkOption, textOption, mapOption, strictOption}, (*invocation).dumpProfile},
	{"extractProfile", "Make a .dm from the profile in an APK", "", false,
		[]option{apkOption, dmOption, formatOption}, (*invocation).extractProfile},
	{"expandWildcards", "Replace wildcards by the names in class files", "(X.jar | DIR:pkg/Name.class)...", true,
		[]option{rulesOption, textOption}, (*invocation).expandWildcards},
}

// invocation is one run of a command.
type invocation struct {
	program        string
	stdout, stderr io.Writer
	operands       []string
	values         map[string]string // by an option's long name
	opened         []*input.File
	read           []string // the paths of all the inputs so far
}

// Main runs the command line args and returns the exit code. program is how
// the user called it, for messages.
func Main(program string, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		writeCommands(stderr, program)
		return cmdline.ExitError
	}
	at := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	switch {
	case isHelp(args[0]) || args[0] == "help":
		writeCommands(stdout, program)
		return cmdline.ExitOK
	case args[0] == "--version":
		fmt.Fprintln(stdout, "profgen (artprof) version", version.String())
		return cmdline.ExitOK
	case at < 0:
		fmt.Fprintf(stderr, "%s: unknown command %q\n\n", program, args[0])
		writeCommands(stderr, program)
		return cmdline.ExitError
	}

	c := &commands[at]
	in := &invocation{program: program + " " + c.name, stdout: stdout, stderr: stderr}
	switch err := in.parse(c, args[1:]); {
	case errors.Is(err, errHelp):
		c.writeUsage(stdout, in.program)
		return cmdline.ExitOK
	case err != nil:
		fmt.Fprintf(stderr, "%s: %s\n\n", in.program, term.Safe(err.Error()))
		c.writeUsage(stderr, in.program)
		return cmdline.ExitError
	}
	defer in.close()
	switch err := c.run(in); {
	case err == nil:
		return cmdline.ExitOK
	case errors.Is(err, cmdline.ErrFinding):
		return cmdline.ExitFinding
	default:
		fmt.Fprintf(stderr, "%s: %s\n", in.program, term.SafeLines(wayout.Add(err).Error()))
		return cmdline.ExitError
	}
}

func (in *invocation) warnf(format string, args ...any) {
	fmt.Fprintf(in.stderr, "%s: warning: %s\n", in.program, term.Safe(fmt.Sprintf(format, args...)))
}

func writeCommands(out io.Writer, program string) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "The commands of Google's profgen, without a JVM.\n\nUsage: %s COMMAND [options]\n\nCommands:\n", program)
	for _, c := range commands {
		fmt.Fprintf(w, "  %s\t%s\n", c.name, c.summary)
	}
	fmt.Fprintf(w, "\nExample:\n  %s bin baseline-prof.txt --apk app.apk --output baseline.prof --output-meta baseline.profm\n", program)
	fmt.Fprintf(w, "\nRun '%s COMMAND --help' for a command's options.\n", program)
	w.Flush()
}
