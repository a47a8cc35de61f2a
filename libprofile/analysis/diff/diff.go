// Package diff compares two profiles, in whatever files they come: rule text,
// binary profiles, .dm archives, APKs and app bundles.
//
// It says what was added, removed and reflagged, by name where a DEX file is at
// hand, and then how else the files differ. Files whose bytes differ always get
// at least one [Change] or [Difference].
package diff

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/input"
)

// Input is one of the two things to compare.
type Input struct {
	File *input.File
	// App names the profile's indexes. If it is nil, File's own DEX files do,
	// or else those of the other input.
	App *input.File
	// Mapping is App's. If it is nil, an app bundle's own is used where that
	// gives both inputs original names.
	Mapping *input.File
}

// Verdict is how two inputs relate.
type Verdict string

// The verdicts, from the closest.
const (
	Identical Verdict = "identical" // byte for byte
	// SameContent means the same classes, methods, flags and inline caches,
	// stored differently.
	SameContent Verdict = "same_content"
	// SameRules is the same by name, for different DEX files.
	SameRules Verdict = "same_rules_different_dex"
	// SameIndexes is the same by index, for different DEX files that are not at
	// hand. Whether the indexes mean the same in both is unknown.
	SameIndexes Verdict = "same_indexes_different_dex"
	// Misfit takes the place of the three above if a profile is not for the DEX
	// files beside it. It then has no effect, whatever it holds.
	Misfit    Verdict = "profile_does_not_fit"
	Different Verdict = "different"
)

// Equivalent reports whether both inputs have the same effect on a device.
func (v Verdict) Equivalent() bool { return v == Identical || v == SameContent || v == SameRules }

// Result is everything in which two inputs differ. Its texts call them A and B.
type Result struct {
	A           File         `json:"a"`
	B           File         `json:"b"`
	Verdict     Verdict      `json:"verdict"`
	Totals      Tally        `json:"totals"`
	Packages    []Package    `json:"packages"`
	Flips       []Flip       `json:"flag_flips"`
	Changes     []*Change    `json:"changes"`
	Differences []Difference `json:"differences"`
	// Notes says what limits the comparison.
	Notes []string `json:"notes"`
}

// File describes an input.
type File struct {
	Name   string        `json:"name"`
	Kind   input.Kind    `json:"kind"`
	Format codec.Version `json:"format,omitempty"`
	// Misfit says why an app's profile is not for its DEX files.
	Misfit string `json:"misfit,omitempty"`
}

// A Difference is one that is not in the classes and methods.
type Difference struct {
	Kind Aspect `json:"kind"`
	Text string `json:"text"`
}

// Aspect is what a [Difference] is in.
type Aspect string

// The aspects.
const (
	Container   Aspect = "container" // the kind of file, or the profile's place in it
	Format      Aspect = "format"
	Checksum    Aspect = "checksum" // with the counts of ids
	DexList     Aspect = "dex_list"
	DexOrder    Aspect = "dex_order"
	Keys        Aspect = "keys"
	Compression Aspect = "compression"
	Layout      Aspect = "layout"
	Metadata    Aspect = "profm"
	Archive     Aspect = "archive"
	Text        Aspect = "text"
	DeadRules   Aspect = "dead_rules"
	NoPreload   Aspect = "no_preload" // makes the verdict [Different]
)

// ErrNeedsApp is wrapped by the error for rules against a profile that no DEX
// file names.
var ErrNeedsApp = errors.New("only the app can give the profile's indexes names")

// ErrNeedsMapping is wrapped by the error for wildcards over an obfuscated app.
var ErrNeedsMapping = errors.New("the app is obfuscated, and only its mapping can tell what the wildcards select")

// comparison is the state of one call to [Compare].
type comparison struct {
	a, b   *side
	builds map[*side]*namedBuild // nil without an app
	Result
	buffers [2][chunk]byte // an archive has thousands of entries to compare
}

func (c *comparison) differ(kind Aspect, format string, args ...any) {
	c.Differences = append(c.Differences, Difference{kind, fmt.Sprintf(format, args...)})
}

// contrast reports a property if the inputs disagree on it.
func (c *comparison) contrast(kind Aspect, what string, a, b any) {
	if a != b {
		c.differ(kind, "%s: %v in A, %v in B", what, a, b)
	}
}

// explained returns a number that grows whenever anything is reported.
func (c *comparison) explained() int { return len(c.Changes) + len(c.Differences) }

// Compare returns how b differs from a.
func Compare(a, b Input) (*Result, error) {
	c := &comparison{Result: Result{Verdict: SameContent,
		Packages: []Package{}, Flips: []Flip{}, Changes: []*Change{}, Differences: []Difference{}, Notes: []string{}}}
	if err := c.load(a, b); err != nil {
		return nil, err
	}
	at, err := c.firstDifference(a.File.Bytes(), b.File.Bytes())
	if err != nil {
		return nil, err
	}
	if at < 0 {
		// No name is needed, but a wrong mapping must not pass for a right one.
		if a.Mapping != nil || b.Mapping != nil {
			if _, err := c.loadBuilds(); err != nil {
				return nil, err
			}
		}
		c.Verdict = Identical
		return &c.Result, nil
	}
	if c.a.File.Kind != c.b.File.Kind {
		c.differ(Container, "A is %s, and B is %s", c.a.File.Kind.Noun(), c.b.File.Kind.Noun())
	}
	for _, step := range []func() error{c.compareContent, c.compareText, c.compareProfiles, c.compareMetas, c.compareArchives} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if c.explained() == 0 {
		c.differ(Layout, "bytes that no reader uses, from offset %#x", at)
	}
	if len(c.Changes) > 0 {
		owners, err := c.owners()
		if err != nil {
			return nil, err
		}
		c.Verdict = Different
		c.summarize(owners)
	} else if c.Verdict != Different && (c.A.Misfit != "" || c.B.Misfit != "") {
		c.Verdict = Misfit
	}
	return &c.Result, nil
}
