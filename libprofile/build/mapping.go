package build

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/r8map"
)

// HasMapping reports whether the build was given a mapping, or is an app bundle
// that holds one. It reads nothing.
func (b *Build) HasMapping() bool { return b.mapping.read != nil }

// MappingGiven reports whether the caller named the mapping.
func (b *Build) MappingGiven() bool { return b.mapping.given }

// Mapping returns the mapping, or nil if there is none. One that does not
// describe the DEX files is an error that matches [baseline.ErrWrongMapping].
// Without DEX files only its own hash is checked; see also [Build.CheckNames].
func (b *Build) Mapping() (*r8map.Mapping, error) { return b.checked() }

// Check returns an error if the mapping that the caller named is unreadable or
// does not fit. A job that may not need the mapping calls it, so that a wrong
// one does not go unnoticed.
func (b *Build) Check() (err error) {
	if b.MappingGiven() {
		_, err = b.Mapping()
	}
	return err
}

// CheckNames returns an error that matches [baseline.ErrWrongMapping] if the
// mapping does not describe methods that were recorded from a running build.
// It is for a mapping without its app. A class alone has an empty Name.
func (b *Build) CheckNames(recorded []r8map.Method) error {
	mapping, err := b.Mapping()
	if err != nil {
		return err
	}
	return b.nameMisfit(baseline.CheckNames(recorded, mapping))
}

func (b *Build) readMapping() (*r8map.Mapping, error) {
	if !b.HasMapping() {
		return nil, nil
	}
	// Whoever wants the mapping wants the DEX files next, and gets their error then.
	loaded := make(chan struct{})
	go func() {
		_, _ = b.files()
		close(loaded)
	}()
	defer func() { <-loaded }()
	return b.mapping.read()
}

func (b *Build) checkMapping() (*r8map.Mapping, error) {
	mapping, err := b.parsed()
	switch {
	case b.App == nil && mapping.Header().Integrity == r8map.Altered:
		return nil, b.nameMisfit(alteredError{})
	case b.App == nil || mapping == nil:
		return mapping, err
	}
	files, err := b.Dex()
	if err == nil && !baseline.Vouches(files, mapping) {
		_, err = b.Index()
	}
	if err != nil {
		return nil, err
	}
	return mapping, nil
}

// alteredError reports a mapping that fails its own hash, where there is no app
// to show that it lacks nothing.
type alteredError struct{}

func (alteredError) Error() string {
	return "the mapping was cut short or edited, as its hash shows; use the whole mapping.txt that was written with the app"
}

func (alteredError) Is(target error) bool { return target == baseline.ErrWrongMapping }

func (b *Build) nameMisfit(err error) error {
	if errors.Is(err, baseline.ErrWrongMapping) && b.mapping.name != "" {
		return fmt.Errorf("%s: %w", b.mapping.name, err)
	}
	return err
}
