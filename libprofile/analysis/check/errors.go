package check

import (
	"errors"

	"github.com/artprof/artprof/libprofile/input"
)

// What a check needs where it returns an [*input.KindError].
const (
	WantCode input.Want = "an APK, an AAB, or a library's AAR or JAR"
	WantDM   input.Want = "a .dm archive"
)

func isNot(file *input.File, want input.Want) error {
	return &input.KindError{Name: file.Name, Kind: file.Kind, Want: want}
}

// Errors that say what else a check would need.
var (
	// ErrNoRules is wrapped when there is nothing to check without rules.
	ErrNoRules = errors.New("there are no rules to check")
	// ErrNoOwnCode is wrapped when the check depends on the app's own code, and none was found.
	ErrNoOwnCode = errors.New("no code was recognised as the app's own")
	// ErrNeedsMapping is wrapped when the check depends on names that only a mapping has.
	ErrNeedsMapping = errors.New("is obfuscated, and has no mapping")
)
