// Package wayout adds to the library's errors what a user of the commands can
// do about them. The library itself names no flag and no command.
package wayout

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/analysis/diff"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/device"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/tidy"
)

// Add returns err with its way out, if there is one to add.
func Add(err error) error {
	if advice := adviceFor(err); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

func adviceFor(err error) string {
	if e, ok := errors.AsType[*input.KindError](err); ok {
		return forKind(e)
	}
	if problem := device.ProblemOf(err); problem != "" {
		return forDevice(problem)
	}
	switch {
	case errors.Is(err, app.ErrNotSplits):
		return "name one APK, and run the command once for each"
	case errors.Is(err, input.ErrPipeTooLong):
		return "save it as a file"
	case errors.Is(err, diff.ErrNeedsApp):
		return "add --apk"
	case errors.Is(err, diff.ErrNeedsMapping), errors.Is(err, tidy.ErrNeedsMapping):
		return "add --mapping"
	case errors.Is(err, tidy.ErrOtherApp):
		return "give the app that they are for, or drop that package with --exclude"
	case errors.Is(err, tidy.ErrOtherBuild):
		return "give the build that was recorded, and its mapping"
	case errors.Is(err, tidy.ErrDump):
		return `"profman import" makes rules from it`
	}
	return forRecording(err)
}

func forKind(e *input.KindError) string {
	wantsProfile := e.Want == input.WantProfile || e.Want == input.WantRules
	switch {
	case e.Want == input.WantApp:
		return "name an APK or an AAB"
	case wantsProfile && e.Kind.IsRecording():
		return `"profman import" makes rules from it`
	case wantsProfile && e.Kind == input.Bprof:
		return `"profman show" lists its methods`
	case e.Want == input.WantProfile && e.Kind == input.Metadata:
		return "name the .prof that it goes with"
	case e.Want == input.WantProfile && (e.Kind == input.Rules || e.Kind == input.AAR):
		return `"profman compile" makes one from rules`
	case e.Want == input.WantRules && (e.Kind == input.Profile || e.Kind.ProfileEntries() != nil):
		return `"profman show --rules" prints a profile's rules`
	}
	return ""
}
