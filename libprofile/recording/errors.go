package recording

import (
	"errors"
	"fmt"
)

// ErrNothingRan says that recordings show none of the app's code.
var ErrNothingRan = errors.New("none of the app's methods ran")

// EmptyError is [ErrNothingRan] with the names of the files.
type EmptyError struct{ Recording, Build string }

func (e *EmptyError) Error() string {
	return fmt.Sprintf("%s shows none of the code of %s", e.Recording, e.Build)
}

func (*EmptyError) Unwrap() error { return ErrNothingRan }

// MismatchError is a recording of another app or build than the one at hand.
type MismatchError struct {
	Recording, Build string
	Evidence         string // completes "which ...", said of the build
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("%s is not a recording of %s, which %s", e.Recording, e.Build, e.Evidence)
}

// CutShortError is a recording that lacks the end of its run, where a whole one
// is needed. [Options.Partial] accepts it.
type CutShortError struct{ Recording, Reason string }

func (e *CutShortError) Error() string {
	return fmt.Sprintf("%s is cut short (%s), so it may show only part of what ran", e.Recording, e.Reason)
}

// ObfuscatedError says that names which a shrinker made up would be taken for the
// source's. They mean other code in the next build.
type ObfuscatedError struct {
	Example string // "" if only the rest of the app shows it
	// Mapped says that there is a mapping, which lacks the example. Only the app
	// could show whether it is the right one.
	Mapped bool
}

func (e *ObfuscatedError) Error() string {
	if e.Mapped {
		return fmt.Sprintf("the mapping does not name all the obfuscated code that ran, such as %s, so it may be for another build", e.Example)
	}
	if e.Example == "" {
		return "the build is obfuscated, so its names may mean nothing to the next build"
	}
	return fmt.Sprintf("the code that ran has obfuscated names, such as %s, which mean nothing to the next build", e.Example)
}

// NeedsAppError is something that can be used only with the app's DEX files.
type NeedsAppError struct {
	Name   string
	Reason string // such as "holds numbers in place of names"
}

func (e *NeedsAppError) Error() string { return e.Name + " " + e.Reason }

// ForeignMappingError is a mapping that has none of the classes that ran.
type ForeignMappingError struct{ Example string }

func (e *ForeignMappingError) Error() string {
	return fmt.Sprintf("the mapping is for another app: it has none of the classes that ran, such as %s", e.Example)
}

// ProfileMismatchError is a profile in which no entry fits the build.
type ProfileMismatchError struct{ Profile, Build string }

func (e *ProfileMismatchError) Error() string {
	return fmt.Sprintf("the profile in %s is for another app or build than %s: no DEX checksum matches, so ART would compile nothing", e.Profile, e.Build)
}
