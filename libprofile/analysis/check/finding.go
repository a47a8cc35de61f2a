package check

import (
	"fmt"
	"slices"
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

	DuplicateEntry   Code = "duplicate-entry"
	NeverCompiled    Code = "never-compiled"
	NothingCompiled  Code = "nothing-compiled"
	ARTProfileUnread Code = "art-profile-unread"
	BundleConflict   Code = "bundle-conflict"
	DMName           Code = "dm-name"
	DMFormat         Code = "dm-format"

	FewRulesMatch Code = "few-rules-match"
	GradleRefuses Code = "gradle-refuses"
	GradleDrops   Code = "gradle-drops"
	LittleOwnCode Code = "little-own-code"
	StartupSpill  Code = "startup-spill"

	// These are notes, unless [Options.FailOn] has them.
	NoInstaller       Code = "no-installer"
	InstallerTooOld   Code = "installer-too-old"
	FewHotMethods     Code = "few-hot-methods"
	FeatureModuleCode Code = "feature-module-code"
	BundleAssetOnly   Code = "bundle-asset-only"
	UnreachableDex    Code = "unreachable-dex"
	DexRewritten      Code = "dex-rewritten"
	WrongMapping      Code = "wrong-mapping"
	RulesNotShipped   Code = "rules-not-shipped"
	RulesNeedNames    Code = "rules-need-mapping"
	VariantSuffix     Code = "variant-suffix"
	StartupOverflow   Code = "startup-overflow"
	Regenerate        Code = "regenerate"
	MissedCode        Code = "missed-code"
	GradleEncoding    Code = "gradle-encoding"
	LibrariesOnly     Code = "libraries-only"
)

// NoteCodes returns every code that a note can have.
func NoteCodes() []Code {
	return []Code{
		NoInstaller, InstallerTooOld, FewHotMethods, FeatureModuleCode, BundleAssetOnly, UnreachableDex, DexRewritten, WrongMapping,
		RulesNotShipped, RulesNeedNames, VariantSuffix, StartupOverflow, Regenerate, MissedCode, GradleEncoding, LibrariesOnly,
		NothingCompiled, TooLarge, NoSuchDex, MissingProfm, DeflatedProfm, DisagreeingProfm, DMFormat,
	}
}

// AboutProfile reports whether a finding with this code keeps the shipped
// profile from taking effect, as opposed to being about rules, layout or a goal.
func (c Code) AboutProfile() bool {
	return !slices.Contains([]Code{
		FewRulesMatch, GradleRefuses, GradleDrops, LittleOwnCode, StartupSpill, StartupOverflow,
		RulesNotShipped, RulesNeedNames, VariantSuffix, Regenerate, MissedCode, WrongMapping, DexRewritten, GradleEncoding, LibrariesOnly,
	}, c)
}

// Finding is something that is wrong, and the way out. Its text holds names
// from the input as they are.
type Finding struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// File and Line are set for a finding about one line of rules.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Remedy lets a front end add its own command to Fix.
	Remedy Remedy `json:"-"`
}

// Remedy is the job that carries out a fix.
type Remedy uint8

// The remedies.
const (
	ByHand          Remedy = iota
	Compile                // make the profile from rules
	CompileAndEmbed        // and put it into the app
	Migrate                // compile, or carry a profile over from another build
	Embed                  // embed the app's own profile again
	Convert                // write the profile for an API level
	MakeDM                 // the same, as a .dm
	CheckRules             // check the rules against the app
	Tidy                   // rewrite rules as Gradle takes them
	MakeHot                // flag start-up methods as hot
	Prune                  // drop or rename stale rules
	GiveMapping            // name the build's mapping
	Import                 // make rules from recordings
)

// fix is a way out, in words that suit any front end.
type fix struct {
	text   string
	remedy Remedy
}

func byHand(text string) fix { return fix{text, ByHand} }

var (
	fixRebuild = fix{"Make it again from the rules, against this very build.", Compile}
	fixStale   = fix{"Something changed the dex after the profile was made, or the profile is from another build. Make it again, or carry it over.", Migrate}
	fixEmbed   = fix{"To repair this file, embed its own profile again.", Embed}
	fixStore   = fix{"Whatever repacked the APK must store it uncompressed. To repair this file, embed its own profile again.", Embed}
	fixSize    = fix{"Drop rules, wildcards first, for code that does not run at startup or in common use.", ByHand}
	fixHot     = fix{"Give the H flag to the rules for start-up methods.", MakeHot}
)

func finding(code Code, way fix, format string, args ...any) Finding {
	return Finding{Code: code, Message: fmt.Sprintf(format, args...), Fix: way.text, Remedy: way.remedy}
}

// fail adds a finding.
func (r *Result) fail(code Code, way fix, format string, args ...any) {
	r.Findings = append(r.Findings, finding(code, way, format, args...))
}

// note adds something that is worth knowing, but does not fail the check.
func (r *Result) note(code Code, way fix, format string, args ...any) {
	r.Notes = append(r.Notes, finding(code, way, format, args...))
}

// conclude makes findings of the notes that have one of the codes, and gives the verdict.
func (r *Result) conclude(failOn []Code) *Result {
	r.Notes = slices.DeleteFunc(r.Notes, func(note Finding) bool {
		fails := slices.Contains(failOn, note.Code)
		if fails {
			r.Findings = append(r.Findings, note)
		}
		return fails
	})
	r.OK = len(r.Findings) == 0
	return r
}
