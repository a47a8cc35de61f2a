package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/build"
)

// A ruleKind is one reason why a rule takes no effect, and the checked rules that it holds for.
type ruleKind struct {
	Kind     check.RuleKind `json:"kind"`
	Title    string         `json:"title"`
	Meaning  string         `json:"meaning"`
	Advice   string         `json:"advice"`
	Command  string         `json:"command"`
	Packages []rulePackage  `json:"packages"` // the app's own first, and then those with most
}

type rulePackage struct {
	Name  string     `json:"name"`
	Own   bool       `json:"own"`
	Rules []ruleLine `json:"rules"`
}

type ruleLine struct {
	Place string `json:"place"`
	Rule  string `json:"rule"`
	Now   string `json:"now,omitempty"` // the method's name in this build
}

func (r Report) ruleKinds() []ruleKind {
	kinds := []ruleKind{
		{Kind: check.Dead, Title: "Dead", Meaning: "The code is gone: it was deleted, renamed, or removed by R8 as unused.",
			Advice: "Libraries bring rules for code that an app does not use. To drop the dead rules from a file of yours:", Command: r.command("tidy RULES -w --prune --apk", "")},
		{Kind: check.NotShipped, Title: "Not shipped", Meaning: "The code exists, but the app's profile lacks it.",
			Advice: "See that the build reads the rule file. To list what the profile holds:", Command: r.showCommand()},
		{Kind: check.RuleKind(stale.Inlined), Title: "Inlined", Meaning: "R8 copied the code into its callers and removed it, so it is compiled if they are."},
		{Kind: check.RuleKind(stale.Synthetic), Title: "Synthetic", Meaning: "A compiler made the name up, and does so afresh in each build. Such code follows the method that it was made for."},
		{Kind: check.RuleKind(stale.Array), Title: "Array", Meaning: "No dex file defines an array or a primitive type, so Gradle skips the rule."},
		{Kind: check.RuleKind(stale.Resource), Title: "R class", Meaning: "Only an app's build makes the R classes."},
	}
	for i := range kinds {
		kinds[i].Packages = r.rulePackages(kinds[i].Kind)
	}
	return kinds
}

func (r Report) rulePackages(kind check.RuleKind) []rulePackage {
	packages := []rulePackage{}
	if r.Check.Rules == nil {
		return packages
	}
	type place struct {
		file string
		line int
	}
	renamed := map[place]string{}
	for _, rename := range r.Check.Rules.Renamed {
		renamed[place{rename.File, rename.Line}] = rename.Now
	}
	local := r.Check.WithoutFolders()
	for _, p := range r.Check.Rules.Packages {
		var lines []ruleLine
		for _, rule := range p.Rules {
			if rule.Kind == kind {
				at := fmt.Sprintf("%s:%d", local.Replace(rule.File), rule.Line)
				lines = append(lines, ruleLine{term.Safe(at), term.Safe(rule.Rule), term.Safe(renamed[place{rule.File, rule.Line}])})
			}
		}
		if lines != nil {
			packages = append(packages, rulePackage{term.Safe(p.Name), p.Owner == build.Own, lines})
		}
	}
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(packages, func(a, b rulePackage) int {
		return cmp.Or(cmp.Compare(rank[a.Own], rank[b.Own]), cmp.Compare(len(b.Rules), len(a.Rules)))
	})
	return packages
}
