// Package migrate carries a profile from one build of an app to another.
//
// A class or a method goes by its name, wherever its DEX file is. But a name
// that a compiler or an obfuscator gave out may be other code in the next build,
// so such code goes by what it does and by who uses it. Whatever has no certain
// place is left out and reported.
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

// Result is a migrated profile, and what it lacks.
type Result struct {
	// Profile is for the new build, under the bare names of its DEX files and
	// sorted by them. Package convert gives it a format and installed keys.
	Profile *profile.Profile `json:"-"`
	Methods Count            `json:"methods"`
	Classes Count            `json:"classes"`
	Caches  Count            `json:"inline_caches"`
	// Renamed is how many of the kept methods and classes have another name now.
	Renamed int    `json:"renamed"`
	Lost    []Loss `json:"lost"`
	// NeedsMappings is set if the builds are obfuscated in different ways, so that
	// only code that did not change could be placed.
	NeedsMappings bool `json:"needs_mappings"`
}

// Count is how many things of one kind the profile had, and how many were kept.
type Count struct {
	Total int `json:"total"`
	Kept  int `json:"kept"`
}

// A Loss is something that has no certain place in the new build.
type Loss struct {
	Kind   LossKind `json:"kind"`
	Reason Reason   `json:"reason"`
	// Name is a rule, in UTF-8 and in original names if the old build has a
	// mapping. For an entry it says why that does not fit.
	Name string `json:"name"`
	PC   *int   `json:"pc,omitempty"` // of an inline cache
}

// LossKind is what was lost.
type LossKind string

// The kinds of loss. A lost method takes its caches with it, and an entry all
// that it holds.
const (
	LostMethod LossKind = "method"
	LostClass  LossKind = "class"
	LostCache  LossKind = "inline_cache"
	LostEntry  LossKind = "entry"
)

// Reason is why something was lost.
type Reason string

// The reasons.
const (
	Removed   Reason = "removed"   // the new build has nothing of its name
	Changed   Reason = "changed"   // its name proves nothing, and its code is not in the new build
	Ambiguous Reason = "ambiguous" // its name proves nothing, and other code is just like it
	SiteMoved Reason = "call_site" // the call is gone, or cannot be told from another
	TypeLost  Reason = "receiver"  // one of the cache's types has no place
	NotForOld Reason = "other_app" // the entry is not for the old build
)

// ErrNotForOld is returned if no entry of the profile fits the old build.
var ErrNotForOld = errors.New("the profile is not for the old build")

// Migrate returns what p, a profile for the build from, means in the build to.
// It does not change p.
func Migrate(p *profile.Profile, from, to Build) (*Result, error) {
	return Between(p, build.Of(from.App, from.Mapping), build.Of(to.App, to.Mapping))
}

// Between is [Migrate] for opened builds, which must have DEX files.
func Between(p *profile.Profile, from, to *build.Build) (*Result, error) {
	pairs := from.App.Pair(p)
	if p.HasData() && !slices.ContainsFunc(pairs, func(pair app.Pair) bool { return pair.Fit == app.Exact }) {
		return nil, ErrNotForOld
	}
	var graphs [2]*graph
	var errs [2]error
	parallel.Each(2, func(i int) { graphs[i], errs[i] = newGraph([]*build.Build{from, to}[i]) })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return nil, err
	}
	old, next := graphs[0], graphs[1]
	t := judgeNames(old, next)
	match(old, next, t)

	c := carrier{old: old, next: next, mapped: t.mapped, Result: Result{Profile: new(profile.Profile), Lost: []Loss{}}}
	c.NeedsMappings = !t.mapped && (!t.plain || !t.short && (old.obfuscated || next.obfuscated))
	if err := c.carry(p, pairs); err != nil {
		return nil, err
	}
	return &c.Result, nil
}
