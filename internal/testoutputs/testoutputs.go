//go:build linux

// Package testoutputs takes every output of every command through the faults that
// could lose a file. It finds the outputs in the commands' definitions, so a new
// one is tested as soon as it is declared.
package testoutputs

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
)

// Output is one flag of one command that names an output.
type Output struct {
	Command string // its name in [Suite.Lines]
	Flag    string // without dashes
	Kind    filekind.Kind
	// Adds says that the output keeps what its file held.
	Adds bool
	// Descriptor says that the flag takes the number of an open file.
	Descriptor bool
	// NoLinks says that the command refuses a symbolic link, or reads through it.
	NoLinks bool
}

// FromCobra returns the outputs of the commands under root.
func FromCobra(t *testing.T, root *cobra.Command) (outputs []Output) {
	for _, cmd := range cmdline.Commands(root) {
		for _, p := range cmdline.Params(cmd) {
			if p.Role != cmdline.Writes && p.Role != cmdline.Adds {
				continue
			}
			if p.Position >= 0 {
				t.Errorf("%s: %s is an output, so make it a flag: a shell's * must not be able to fill it", cmd.CommandPath(), p.Name)
			}
			name := strings.TrimPrefix(cmd.CommandPath(), root.Name()+" ")
			outputs = append(outputs, Output{Command: name, Flag: p.Name, Kind: p.Kind, Adds: p.Role == cmdline.Adds})
		}
	}
	return outputs
}

// Suite is one front end.
type Suite struct {
	// Main runs a command line on the process's own streams, and returns its exit code.
	Main    func(args []string) int
	Outputs []Output
	// Fixtures is the path of the folder conformance.
	Fixtures string
	// Lines has for each command a line that succeeds, with each flag written
	// --name=value. The output under test is added, or takes the place of the line's
	// own. A key of a command's name, a space and a flag outranks the command's.
	// The lines may name the files in [fixtures].
	Lines map[string]string
	// Setup has lines that make further inputs.
	Setup []string
	// StopsAt has, for a command that cannot finish here, what its error says once
	// it has accepted its outputs.
	StopsAt map[string]string
	// ReportsOnStderr has the commands that print their report to descriptor 2, not 1.
	ReportsOnStderr []string
	// Silent says that the commands print no report.
	Silent bool
	// AnyName says that they take any name for an output, as AOSP's flags must.
	AnyName bool
}

const folderVariable = "ARTPROF_TEST_OUTPUTS_IN"

// Run runs the suite. t must be a top-level test that does nothing else, since
// each command runs in a new process of that test.
func (s Suite) Run(t *testing.T) {
	if folder := os.Getenv(folderVariable); folder != "" {
		t.Chdir(folder)
		os.Exit(s.Main(os.Args[slices.Index(os.Args, "--")+1:]))
	}
	if signal.Ignored(os.Interrupt) { // as in a shell's background job; the children would inherit that
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	test := t.Name()
	for _, out := range s.Outputs {
		t.Run(out.Command+" "+out.Flag, func(t *testing.T) {
			t.Parallel()
			line, ok := s.Lines[out.Command+" "+out.Flag]
			if !ok {
				line, ok = s.Lines[out.Command]
			}
			if !ok {
				t.Fatalf("%q writes --%s, and has no example. Add a line on which it succeeds to Lines in %s; internal/testoutputs/folder.go lists the files that it may name", out.Command, out.Flag, test)
			}
			line = strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool { return strings.HasPrefix(word, "--"+out.Flag+"=") }), " ")
			for _, f := range faults {
				if _, stops := s.StopsAt[out.Command]; stops && !f.beforeWork || out.Descriptor && !f.descriptors {
					continue
				}
				t.Run(f.name, func(t *testing.T) { f.try(newTrial(t, s, test, out, line)) })
			}
		})
	}
}
