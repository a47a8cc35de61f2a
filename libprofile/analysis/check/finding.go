package check

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/android"
)

// Code names a kind of finding or note, for machines.
type Code string

// The codes. docs/check.md describes each.
const (
	NoProfile       Code = "no-profile"
	EmptyProfile    Code = "empty-profile"
	CorruptProfile  Code = "corrupt-profile"
	DeflatedProfile Code = "deflated-profile"
	WrongFormat     Code = "wrong-format"
	InlineCaches    Code = "inline-caches"
	TooLarge        Code = "too-large"

	StaleChecksum Code = "stale-checksum"
	WrongCount    Code = "wrong-count"
	WrongKey      Code = "wrong-key"
	NoSuchDex     Code = "no-such-dex"
	IndexRange    Code = "index-out-of-range"

	MissingProfm     Code = "missing-profm"
	DeflatedProfm    Code = "deflated-profm"
	DisagreeingProfm Code = "disagreeing-profm"

	BundleConflict Code = "bundle-conflict"
	DMName         Code = "dm-name"
	DMFormat       Code = "dm-format"
	FewRulesMatch  Code = "few-rules-match"

	// These are only ever notes.
	NoInstaller     Code = "no-installer"
	BundleAssetOnly Code = "bundle-asset-only"
	UnreachableDex  Code = "unreachable-dex"
	RulesNotShipped Code = "rules-not-shipped"
	RulesNeedNames  Code = "rules-need-mapping"
)

// Finding is something that keeps a profile from taking effect, and the way
// out. Its text holds names from the input as they are.
type Finding struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

func finding(code Code, fix, format string, args ...any) Finding {
	return Finding{code, fmt.Sprintf(format, args...), fix}
}

// fail adds a finding.
func (r *Result) fail(code Code, fix, format string, args ...any) {
	r.Findings = append(r.Findings, finding(code, fix, format, args...))
}

// note adds something that is worth knowing, but does not fail the check.
func (r *Result) note(code Code, fix, format string, args ...any) {
	r.Notes = append(r.Notes, finding(code, fix, format, args...))
}

// apiRange spells the levels from first to last.
func apiRange(first, last int) string {
	if first == last {
		return android.Release{API: first}.String()
	}
	return fmt.Sprintf("%s to %s", android.Release{API: first}, android.Release{API: last})
}
