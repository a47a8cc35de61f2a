// Package aosp is the command line of AOSP's profman: its flags, exit codes and
// output, from Android 16 or, with --compat=android11, from Android 11.
package aosp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/app"
)

// AOSP's exit codes, on which installd, artd and build scripts rely.
const (
	exitSuccess = 0
	exitUsage   = 100
	exitFailure = 255

	exitCompile           = 1
	exitSmallChange       = 2
	exitBadProfiles       = 3
	exitIO                = 4
	exitCannotLock        = 5
	exitDifferentVersions = 6
	exitEmptyProfiles     = 7

	exitKeysUnmatched = 21
	exitKeyCollision  = 22
	exitKeysNotSaved  = 23
	exitKeysNotLoaded = 24

	exitKeyCollision11  = 255
	exitKeysNotSaved11  = 254
	exitKeysNotLoaded11 = 253

	exitBootNoProfiles = 255
	exitBootNoDex      = 254
	exitBootOther      = 252
)

// exitError ends a run with a code. Without a cause it is a result, such as
// "compile", and not a failure.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

func (e *exitError) Unwrap() error { return e.cause }

func result(code int) error { return &exitError{code: code} }

// withCode gives err an exit code, unless it is nil or has one.
func withCode(code int, err error) error {
	if _, coded := errors.AsType[*exitError](err); coded || err == nil {
		return err
	}
	return &exitError{code, err}
}

func usagef(format string, args ...any) error {
	return &exitError{exitUsage, fmt.Errorf(format+"\nRun 'profman --help-aosp' for the flags.", args...)}
}

// command is one run.
type command struct {
	merging bool // the output takes in what it held
	options
	stdout io.Writer
	stderr *bufio.Writer
	apps   []*app.App // to close
}

// Main runs the command line args, without the program's name, and returns the
// exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	c := &command{stdout: stdout, stderr: bufio.NewWriter(stderr)}
	defer c.stderr.Flush()
	err := c.parse(args)
	if err == nil {
		err = c.run()
	}
	for _, a := range c.apps {
		a.Close()
	}
	exit, failed := errors.AsType[*exitError](withCode(exitFailure, err))
	if !failed {
		return exitSuccess
	}
	if exit.cause != nil {
		fmt.Fprintln(c.stderr, "profman:", term.SafeLines(exit.cause.Error()))
	}
	return exit.code
}

// run picks the first mode that applies, in AOSP's order.
func (c *command) run() error {
	switch {
	case c.help:
		return writeHelp(c.stdout)
	case c.testProfile != "":
		return c.generateTestProfile()
	case c.dumpOnly:
		return c.dump(c.dumpEverything)
	case c.dumpRules:
		return c.dump(c.dumpAsRules)
	case c.dumpClasses:
		return c.dump(c.dumpClassList)
	case c.rulesPath != "" || c.android11 && c.outputType == bprofOutput:
		return c.create()
	case c.bootImage:
		return withCode(exitBootOther, c.generateBootImage())
	case c.updateKeys:
		return c.copyAndUpdateKeys()
	}
	return c.merge()
}

// collectLate is for the modes that keep nearly all that they allocate. It puts
// off the first collection, which would find nothing, until the heap has 64 MiB.
var collectLate = sync.OnceFunc(func() {
	usual := debug.SetGCPercent(1600) // the first is due at 4 MiB for each 100
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
})

func (c *command) warnf(format string, args ...any) {
	fmt.Fprintln(c.stderr, "profman: warning:", term.Safe(fmt.Sprintf(format, args...)))
}
