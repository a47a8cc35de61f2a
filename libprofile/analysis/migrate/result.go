package migrate

import (
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/profile"
)

// Result is a migrated profile, and what it lacks.
type Result struct {
	// Profile is for the new build, under the bare names of its DEX files and
	// sorted by them. Package convert gives it a format and installed keys.
	Profile *profile.Profile `json:"-"`
	// InstalledAs is the name that the old profile's keys give the app's main APK,
	// or "" if they are bare.
	InstalledAs string `json:"-"`
	Methods     Count  `json:"methods"`
	Classes     Count  `json:"classes"`
	Caches      Count  `json:"inline_caches"`
	// NoPreload is the classes that Android 17 must not preload.
	NoPreload Count `json:"no_preload,omitzero"`
	// Renamed is how many of the kept methods and classes have another name now.
	Renamed int `json:"renamed"`
	// Approximate is how many of them have no certain counterpart, and went to
	// all the code that may have taken their place.
	Approximate int    `json:"approximate"`
	Lost        []Loss `json:"lost"`
	// NeedsMappings is set if the builds are obfuscated in different ways, so that
	// only code that did not change could be placed.
	NeedsMappings bool `json:"needs_mappings"`
}

// LeaveOut takes entries of the new profile that could not be written off the counts.
func (r *Result) LeaveOut(entries []app.Pair) {
	for _, pair := range entries {
		n := pair.Entry.Counts()
		r.Methods.Kept = max(r.Methods.Kept-n.Methods, 0)
		r.Classes.Kept = max(r.Classes.Kept-n.Classes, 0)
		r.Caches.Kept -= n.Caches
		r.NoPreload.Kept = max(r.NoPreload.Kept-pair.Entry.NoPreload.Len(), 0)
	}
}

// Keeps reports whether at least a share of all that the profile held was kept.
func (r *Result) Keeps(share aggregate.Share) bool {
	var all Count
	for _, c := range []Count{r.Methods, r.Classes, r.Caches, r.NoPreload} {
		all.Total, all.Kept = all.Total+c.Total, all.Kept+c.Kept
	}
	return all.Kept >= share.Of(all.Total)
}

// Count is how many things of one kind the profile had, and how many were kept.
type Count struct {
	Total int `json:"total"`
	Kept  int `json:"kept"`
}

// A Loss is something that has no place in the new build.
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
	LostMethod    LossKind = "method"
	LostClass     LossKind = "class"
	LostCache     LossKind = "inline_cache"
	LostNoPreload LossKind = "no_preload" // a class that must not be preloaded
	LostEntry     LossKind = "entry"
)

// Reason is why something was lost.
type Reason string

// The reasons.
const (
	Removed   Reason = "removed"   // the new build has nothing of its name
	Inlined   Reason = "inlined"   // the new build has it only as part of its callers
	Changed   Reason = "changed"   // its name proves nothing, and its code is not in the new build
	Ambiguous Reason = "ambiguous" // its name proves nothing, and other code is just like it
	SiteMoved Reason = "call_site" // the call is gone, or cannot be told from another
	TypeLost  Reason = "receiver"  // one of the cache's types has no place
	NotForOld Reason = "other_app" // the entry is not for the old build
)
