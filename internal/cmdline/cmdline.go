// Package cmdline is what the commands built on cobra share: exit codes, error
// messages, the files that they name, JSON, colour and a progress line.
package cmdline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/internal/version"
	"github.com/artprof/artprof/internal/wayout"
)

// The exit codes.
const (
	ExitOK      = 0
	ExitFinding = 1
	ExitError   = 2
)

// ErrFinding is what a command returns when it has done its job and reported a
// difference or a failed check. Nothing more is printed.
var ErrFinding = errors.New("finding")

// UsageError is a mistake in the command line. Its message is followed by the
// command's synopsis.
type UsageError struct{ error }

// Usagef returns a [UsageError].
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Args accepts from least to most arguments, or any number from least if most
// is negative. what names them for the message: "a profile".
func Args(least, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return Usagef("name %s", what)
		case most >= 0 && len(args) > most:
			return Usagef("unexpected argument %q; want only %s", args[most], what)
		}
		return nil
	}
}

// Run runs the command that args select under root, and returns the exit code.
// It adds --version, and shows progress if stderr is a terminal.
func Run(root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	root.Version, root.SilenceErrors, root.SilenceUsage = version.String(), true, true
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	var files outfile.Set
	defer files.Close()
	ctx := context.WithValue(context.Background(), filesKey{}, &files)
	if term.Is(stderr) && canRedraw() {
		status := startProgress(stderr, progressDelay)
		defer status.stop()
		stdout, stderr = status.endingAt(stdout), status.sharing(stderr)
		ctx = context.WithValue(ctx, progressKey{}, status)
	}
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	if cmd, _, err := root.Find(args); err == nil {
		countInputFlags(cmd)
	}
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), checkNoEmptyValue(cmd), checkNoInputDropped(cmd))
		if started = err == nil; started {
			err = planFiles(cmd, args)
		}
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil || errors.Is(err, ErrFinding) {
		err = cmp.Or(files.Commit(), err)
	}
	switch {
	case err == nil:
		return ExitOK
	case errors.Is(err, ErrFinding):
		return ExitFinding
	}
	fmt.Fprintf(stderr, "%s: %s\n", cmd.CommandPath(), term.SafeLines(wayout.Add(err).Error()))
	if _, usage := errors.AsType[UsageError](err); usage || !started {
		if cmd.Runnable() {
			fmt.Fprintf(stderr, "Usage: %s\n", cmd.UseLine())
		}
		fmt.Fprintf(stderr, "Run '%s --help' for more.\n", cmd.CommandPath())
	}
	return ExitError
}

// checkNoEmptyValue refuses --flag "", which an unset shell variable gives, and
// which would otherwise act as if the flag were absent.
func checkNoEmptyValue(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice() // a list split at commas takes "" as no value
		}
		if strings.HasPrefix(f.Value.Type(), "string") && (len(values) == 0 || slices.Contains(values, "")) {
			err = fmt.Errorf("--%s is given an empty value", f.Name)
		}
	})
	return err
}

// Warnf prints a warning on the command's stderr. Its arguments are made safe
// for a terminal.
func Warnf(cmd *cobra.Command, format string, args ...any) {
	remark(cmd, Caution("warning:"), format, args)
}

// Notef is [Warnf] for something that is worth knowing, and not wrong.
func Notef(cmd *cobra.Command, format string, args ...any) {
	remark(cmd, Heading("note:"), format, args)
}

func remark(cmd *cobra.Command, label Styled, format string, args []any) {
	p := NewPrinter(cmd.ErrOrStderr())
	p.Printf("%s "+format+"\n", append([]any{label}, args...)...)
	_ = p.Flush() // there is nowhere left to report it
}
