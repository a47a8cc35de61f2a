package device

import (
	"errors"
	"fmt"
	"strings"
)

// Problem is why a job on a device could not be done.
type Problem string

// The problems.
const (
	NoADB        Problem = "no adb"
	NoDevice     Problem = "no device"
	ManyDevices  Problem = "several devices"
	Unauthorized Problem = "unauthorized"
	NoPermission Problem = "no permission" // of the user on this computer, for the USB device
	Disconnected Problem = "disconnected"
	TimedOut     Problem = "timed out"
	TooOld       Problem = "too old" // the device's Android version
	NeedsRoot    Problem = "needs root"
	RootRefused  Problem = "root refused"

	NotAPKs       Problem = "not APKs" // a file that cannot be installed as it is
	NotInstalled  Problem = "not installed"
	NeverCompiled Problem = "never compiled" // the app's manifest forbids it
	OtherSigner   Problem = "other signer"   // or a newer version, which an install cannot replace either
	NoProfile     Problem = "no profile"
	NotCompiled   Problem = "not compiled" // as was asked for
	NoLauncher    Problem = "no launcher"
	Crashed       Problem = "crashed"
	NotDrawn      Problem = "not drawn"
	NotCold       Problem = "not cold"
	RuntimeImage  Problem = "runtime image" // one may exist, and cannot be removed

	Obfuscated  Problem = "obfuscated"   // and without a mapping
	CannotReset Problem = "cannot reset" // without erasing the app's data
	Seeded      Problem = "seeded"       // an installed profile outlives a reset
	Unstoppable Problem = "unstoppable"  // the app installs its own profile
	CannotFlush Problem = "cannot flush"
	EmptyDump   Problem = "empty dump"

	// Unexpected is an answer that Android's source does not lead one to expect.
	Unexpected Problem = "unexpected"
)

// Error is a [Problem] with its particulars.
type Error struct {
	Problem Problem
	Message string
}

func (e *Error) Error() string { return e.Message }

// ProblemOf returns the problem of the [*Error] in err, or "".
func ProblemOf(err error) Problem {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Problem
	}
	return ""
}

func fail(problem Problem, format string, args ...any) error {
	return &Error{problem, fmt.Sprintf(format, args...)}
}

func unexpected(command, answer string) error {
	return fail(Unexpected, "%s answered: %s", command, excerpt(answer))
}

// excerpt puts the start of an answer on one line, without a Java stack.
func excerpt(answer string) string {
	answer, _, _ = strings.Cut(answer, "\n\tat ")
	if words := strings.Fields(answer); len(words) > 0 {
		return fmt.Sprintf("%.400s", strings.Join(words, " "))
	}
	return "nothing"
}
