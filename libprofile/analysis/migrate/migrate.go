// Package migrate carries a profile from one build of an app to another.
//
// Each class, method and field of a build is a node (node.go, graph.go). Then:
//
//  1. It decides which kinds of name mean the same in both builds (trust.go). A
//     name that a compiler or an obfuscator gave out may be other code now.
//  2. It pairs the nodes with such names (names.go). That settles most of an app,
//     and reads no code.
//  3. It pairs the rest by what they do and who uses them (match.go), where only
//     one pair is possible. Flags go to the partner (carry.go), and so do inline
//     caches (sites.go).
//  4. What is still unpaired was edited, or R8 merged it with other code. A
//     missing flag costs speed and a surplus one next to nothing, so its flags go
//     to its heirs: the unpaired new code that holds a source method of the same
//     name, or of that name with another number (heirs.go).
//  5. The unpaired code that R8 generated gets what compiling the carried source
//     methods would give it (generated.go).
//
// Whatever finds no place is left out and reported.
package migrate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Build is one build of an app. Mapping may be nil.
type Build struct {
	App     *app.App
	Mapping *r8map.Mapping
}

// ErrNotForOld matches a [*NotForOldError].
var ErrNotForOld = errors.New("the profile is not for the old build")

// A NotForOldError says that no entry of the profile fits the old build.
type NotForOldError struct {
	Misfit  string // why the first does not
	FitsNew bool   // one fits the new build
}

func (e *NotForOldError) Error() string { return ErrNotForOld.Error() + ": " + e.Misfit }

// Unwrap returns [ErrNotForOld].
func (*NotForOldError) Unwrap() error { return ErrNotForOld }

// Migrate returns what p, a profile for the build from, means in the build to.
// It does not change p.
func Migrate(p *profile.Profile, from, to Build) (*Result, error) {
	return Between(p, build.Of(from.App, from.Mapping), build.Of(to.App, to.Mapping))
}

// Between is [Migrate] for opened builds, which must have DEX files.
func Between(p *profile.Profile, from, to *build.Build) (*Result, error) {
	fits := func(pair app.Pair) bool { return pair.Fit == app.Exact }
	pairs := from.App.Pair(p)
	if p.HasData() && !slices.ContainsFunc(pairs, fits) {
		return nil, &NotForOldError{pairs[0].Misfit(), slices.ContainsFunc(to.App.Pair(p), fits)}
	}
	var graphs [2]*graph
	var errs [2]error
	parallel.Each(2, func(i int) { graphs[i], errs[i] = newGraph([]*build.Build{from, to}[i], i == 1) })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return nil, err
	}
	old, next := graphs[0], graphs[1]
	t, err := judgeNames(old, next)
	if err != nil {
		return nil, err
	}
	if err := match(old, next, t); err != nil {
		return nil, err
	}

	c := carrier{old: old, next: next, trust: t, Result: &Result{Profile: new(profile.Profile), Lost: []Loss{}, InstalledAs: installedName(pairs)}}
	c.NeedsMappings = !t.mapped && (!t.plain || !t.short && (old.obfuscated || next.obfuscated))
	if err := c.carry(p, pairs); err != nil {
		return nil, err
	}
	return c.Result, nil
}

func installedName(pairs []app.Pair) (name string) {
	for _, pair := range pairs {
		if apk, _, _ := pair.Entry.Key.Parts(); apk != "" && pair.Fit == app.Exact {
			if pair.Dex.Module == "" {
				return apk
			}
			name = app.BaseAPK
		}
	}
	return name
}
