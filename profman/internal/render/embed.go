package render

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/repack"
	"github.com/artprof/artprof/libprofile/ship"
)

// Embedded is what embed says. docs/check.md has its JSON.
type Embedded struct {
	Written
	OK          bool            `json:"ok"`
	Findings    []check.Finding `json:"findings"`
	Notes       []check.Finding `json:"notes"`
	Entries     []string        `json:"entries"`
	Losses      []convert.Loss  `json:"lost"`
	Signed      bool            `json:"was_signed"`
	Removed     []string        `json:"removed"`
	Rules       *stale.Counts   `json:"rules,omitempty"` // nil for a binary profile
	UsedMapping bool            `json:"used_mapping,omitempty"`

	kind       input.Kind
	artProfile string
}

// NewEmbedded returns the result of leaving an app of this kind as it is.
func NewEmbedded(kind input.Kind) *Embedded {
	return &Embedded{Entries: []string{}, Losses: []convert.Loss{}, Removed: []string{}, kind: kind}
}

// Describe makes e the result of carrying out plan at path. extras may be nil.
func (e *Embedded) Describe(path string, plan *repack.Plan, extras *ship.Extras) {
	e.OK, e.Written, e.artProfile = true, NewWritten(path, plan.Profile, codec.V010), plan.ARTProfile
	e.Losses, e.Signed, e.Removed = append(plan.Losses, extras.Lost()...), plan.Signed, append(e.Removed, plan.Remove...)
	for _, f := range plan.Put {
		e.Entries = append(e.Entries, f.Name)
	}
}

// Print writes the result for a person.
func (e *Embedded) Print(out *cmdline.Printer) error {
	if e.Rules != nil {
		printRuleCounts(out, *e.Rules, e.UsedMapping)
	}
	if !e.OK {
		Findings(out, e.Findings, nil)
		out.Printf("%s: nothing was written\n", cmdline.Bad("REFUSED"))
		return out.Flush()
	}
	e.Written.Print(out, "in "+e.Entries[0]+" and its .profm")
	if e.artProfile != "" {
		out.Printf("Also in format 015 in %s, for %s\n", e.artProfile, android.Span(android.FirstEmbeddedAPI, 0))
	}
	if others := slices.DeleteFunc(slices.Clone(e.Entries[2:]), func(name string) bool { return name == e.artProfile }); len(others) > 0 {
		out.Printf("Also replaced: %s\n", strings.Join(others, ", "))
	}
	Losses(out, e.Format, e.Losses, true)
	Findings(out, nil, e.Notes)
	signer := "apksigner"
	if e.kind == input.AAB {
		signer = "jarsigner"
	}
	if e.Signed {
		out.Printf("The old signature no longer holds and was removed. %s\n", cmdline.Heading("Sign it again, with "+signer+"."))
	} else {
		out.Printf("It is not signed. %s\n", cmdline.Heading("Sign it with "+signer+"."))
	}
	return out.Flush()
}
