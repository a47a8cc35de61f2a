package input

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Compile returns what rules select in f, an app with DEX files. If mapping is
// nil, an app bundle's own is used where the rules need it.
func (f *File) Compile(files []*rules.File, mapping *r8map.Mapping) (*baseline.Selection, error) {
	if !f.HasDex() {
		return nil, f.CheckApp()
	}
	dexes, err := f.App.Shipped()
	if err != nil {
		return nil, err
	}
	if mapping != nil {
		index, err := baseline.NewIndex(dexes, mapping)
		if err != nil {
			return nil, err
		}
		return index.Select(files)
	}
	if f.HasMapping() {
		return baseline.Compile(dexes, files, f.Mapping)
	}
	return baseline.Compile(dexes, files, nil)
}

// ProfileFor returns the profile that f stands for: the one that it is or holds
// or, for rule text and an AAR, what [File.Compile] selects in target. Bad
// lines are an error, and so is a [baseline.Selection.Err] of any rules. Use
// [app.App.Pair] to find each entry's DEX file.
func (f *File) ProfileFor(target *File, mapping *r8map.Mapping) (*profile.Profile, error) {
	if target == nil {
		return f.ProfileIn("", nil)
	}
	return f.ProfileIn(target.Name, func(files []*rules.File) (*baseline.Selection, error) { return target.Compile(files, mapping) })
}

// ProfileIn is [File.ProfileFor] for a target that the caller has opened in its
// own way. compile is nil if there is none.
func (f *File) ProfileIn(target string, compile func([]*rules.File) (*baseline.Selection, error)) (*profile.Profile, error) {
	if f.Kind != Rules && f.Kind != AAR {
		stored, err := f.Profile()
		if err != nil {
			return nil, err
		}
		return stored.Profile, nil
	}
	file, err := f.Rules(rules.Standard)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return nil, fmt.Errorf("%s %w: it has no %s", f.Name, ErrNoProfile, aarRules)
	case len(file.Errors) > 0:
		return nil, rules.BadLines(file)
	case compile == nil:
		return nil, errors.New(f.Name + " holds rules, which make a profile only together with an app")
	}
	selection, err := compile([]*rules.File{file})
	if err != nil {
		return nil, err
	}
	if err := selection.Err(); err != nil && len(file.Rules) > 0 {
		return nil, fmt.Errorf("%s against %s: %w", f.Name, target, err)
	}
	return selection.Profile, nil
}
