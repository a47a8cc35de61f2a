package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/rules"
)

// RuleResult is what became of the rules.
type RuleResult struct {
	RuleCounts
	// Own and Libraries divide the rules by whose code they name. Libraries
	// bring rules for code that an app may not use, so many of those are dead.
	Own       RuleCounts `json:"own"`
	Libraries RuleCounts `json:"libraries"`
	// Packages has the rules that take no effect: the app's own packages first,
	// and then those with most.
	Packages []RulePackage `json:"packages"`
	// Renamed has the dead rules that differ from a method only by Kotlin's variant suffix.
	Renamed []Rename `json:"renamed"`
	// OtherNames is set if the app and the rules name code differently, so that
	// the rules that count as dead may well be alive.
	OtherNames bool `json:"-"`
}

// RuleCounts counts rules by what became of them.
type RuleCounts struct {
	Total      int `json:"total"`
	Matched    int `json:"matched"`
	NotShipped int `json:"not_shipped"` // of the matched
	Dead       int `json:"dead"`
	Synthetic  int `json:"synthetic"`
	Inlined    int `json:"inlined"`
	Skipped    int `json:"skipped"` // arrays, and a library's R classes
	// Percent is the share of the matched and the dead that match and are shipped,
	// rounded down to a tenth. The others say nothing of whether rules are out of date.
	Percent float64 `json:"percent"`
}

// Gated returns the counts that [Options.MinMatch] applies to: those of the own
// rules, if any of them matches or is dead, and else all.
func (r *RuleResult) Gated() RuleCounts {
	if r.Own.Matched+r.Own.Dead > 0 {
		return r.Own
	}
	return r.RuleCounts
}

// Summary says it all in a sentence.
func (n RuleCounts) Summary() string {
	text := fmt.Sprintf("%d matching", n.Matched-n.NotShipped)
	if n.NotShipped > 0 {
		text += fmt.Sprintf(", %d not in the shipped profile", n.NotShipped)
	}
	if text += fmt.Sprintf(" and %d dead", n.Dead); n.Matched+n.Dead > 0 {
		text += fmt.Sprintf(" (%g%% match)", n.Percent)
	}
	text += "."
	var apart []string
	for i, count := range []int{n.Synthetic, n.Inlined, n.Skipped} {
		if count > 0 {
			apart = append(apart, fmt.Sprint(count, [...]string{" for lambdas and other synthetics", " inlined by R8", " for arrays and R classes"}[i]))
		}
	}
	if apart != nil {
		text += " Counted apart: " + strings.Join(apart, ", ") + "."
	}
	return text
}

// RulePackage is the rules for one package that take no effect, in the order given.
type RulePackage struct {
	Name  string      `json:"name"`
	Owner build.Owner `json:"owner"`
	Rules []DeadRule  `json:"rules"`
}

// DeadRule is a rule that takes no effect.
type DeadRule struct {
	File string   `json:"file"`
	Line int      `json:"line"`
	Kind RuleKind `json:"kind"`
	Rule string   `json:"rule"`
}

// Rename is a rule whose method has another name in this build.
type Rename struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
	Now  string `json:"now"`
}

// RuleKind is why a rule takes no effect: one of these, or a [stale.Kind] that is no fault.
type RuleKind string

// The kinds that count against the rules.
const (
	Dead                = RuleKind(stale.Dead)
	NotShipped RuleKind = "not-shipped" // it matches code, which the app's profile lacks
)

// Counts reports whether rules of this kind lower [RuleCounts.Percent].
func (k RuleKind) Counts() bool { return k == Dead || k == NotShipped }

func (n *RuleCounts) add(kind RuleKind) {
	n.Total++
	switch kind {
	case NotShipped:
		n.NotShipped++
		n.Matched++
	case RuleKind(stale.Matched):
		n.Matched++
	case Dead:
		n.Dead++
	case RuleKind(stale.Synthetic):
		n.Synthetic++
	case RuleKind(stale.Inlined):
		n.Inlined++
	default:
		n.Skipped++
	}
	n.Percent = percent(n.Matched-n.NotShipped, n.Matched+n.Dead)
}

// tally sums up the fates. held is nil without a profile to look in.
func tally(files []*rules.File, fates [][]stale.Fate, held baseline.Outcomes, ownerOf func(*rules.Rule) build.Owner) *RuleResult {
	r := &RuleResult{Packages: []RulePackage{}, Renamed: []Rename{}}
	type key struct {
		name  string
		owner build.Owner
	}
	byPackage := map[key][]DeadRule{}
	for f, file := range files {
		var class string
		var owner build.Owner // rules for one class come in runs
		for i := range file.Rules {
			rule, fate := &file.Rules[i], fates[f][i]
			kind := RuleKind(fate.Kind)
			if fate.Kind == stale.Renamed {
				kind = Dead
				r.Renamed = append(r.Renamed, Rename{file.Name, rule.Line, dex.ToUTF8(rule.Name), dex.ToUTF8(fate.Now.Name)})
			} else if fate.Kind == stale.Matched && held != nil && held[f][i] != baseline.Matched {
				kind = NotShipped
			}
			if rule.Class != class {
				class, owner = rule.Class, ownerOf(rule)
			}
			if r.add(kind); owner == build.Own {
				r.Own.add(kind)
			} else {
				r.Libraries.add(kind)
			}
			if kind != RuleKind(stale.Matched) {
				k := key{dex.ToUTF8(dex.Package(classOf(rule))), owner}
				byPackage[k] = append(byPackage[k], DeadRule{file.Name, rule.Line, kind, dex.ToUTF8(rule.String())})
			}
		}
	}
	for k, list := range byPackage {
		r.Packages = append(r.Packages, RulePackage{k.name, k.owner, list})
	}
	slices.SortFunc(r.Packages, func(a, b RulePackage) int {
		return cmp.Or(ownFirst(a.Owner, b.Owner), cmp.Compare(len(b.Rules), len(a.Rules)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Owner, b.Owner))
	})
	return r
}

func ownFirst(a, b build.Owner) int {
	switch {
	case a == b:
		return 0
	case a == build.Own:
		return -1
	case b == build.Own:
		return 1
	}
	return 0
}
