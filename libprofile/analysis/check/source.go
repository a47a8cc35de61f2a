package check

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/profile"
)

// Via is what brings a profile to ART.
type Via string

// The ways.
const (
	ViaDM         Via = "dm"               // the .dm that was checked
	ViaStore      Via = "store"            // a .dm that a store makes of the app's profile
	ViaARTProfile Via = "art-profile"      // ART reads it from the APK
	ViaInstaller  Via = "profileinstaller" // after the first launch, so it is compiled later
	ViaBeside     Via = "beside"           // it lies beside a system JAR
)

// A source is one profile on one way to ART.
type source struct {
	via      Via
	summary  *Profile         // nil if it cannot be read
	entries  []*profile.Entry // those that fit, by DEX file; nil if it cannot be read
	refusals []refusal
}

// sources are the ways that an app's profile can take. One that it lacks is nil.
type sources struct {
	dm, store, artProfile, installer, beside *source
	dmBarsARTProfile                         bool // by its config.pb
}

// A refusal is why some releases get nothing from a source.
type refusal struct {
	code   Code
	reason string // a few words, for a cell of the table
	on     func(android.Release) bool
}

func always(android.Release) bool { return true }

func never(android.Release) bool { return false }

func from(api int) func(android.Release) bool {
	return func(r android.Release) bool { return r.API >= api }
}

func before(api int) func(android.Release) bool {
	return func(r android.Release) bool { return r.API < api }
}

func (s *source) refuse(on func(android.Release) bool, code Code, format string, args ...any) {
	s.refusals = append(s.refusals, refusal{code, fmt.Sprintf(format, args...), on})
}

// refusalOn returns the first refusal that holds on a release, or nil.
func (s *source) refusalOn(r android.Release) *refusal {
	if at := slices.IndexFunc(s.refusals, func(f refusal) bool { return f.on(r) }); at >= 0 {
		return &s.refusals[at]
	}
	return nil
}

func (s *source) worksOn(r android.Release) bool { return s != nil && s.refusalOn(r) == nil }

func (s *source) hasEntries() bool {
	return slices.ContainsFunc(s.entries, func(e *profile.Entry) bool { return e != nil })
}

// as returns the same profile on another way.
func (s *source) as(via Via) *source {
	return &source{via, s.summary, s.entries, slices.Clone(s.refusals)}
}

// shippedEntries returns the entries of the profile that goes with the build,
// whether or not a device takes it, or nil if there is none.
func (s sources) shippedEntries() []*profile.Entry {
	for _, way := range []*source{s.beside, s.dm, s.store, s.artProfile} {
		if way != nil && way.entries != nil { // a .dm may hold only its config.pb
			return way.entries
		}
	}
	return nil
}
