package check

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// RuleResult is what became of the rules.
type RuleResult struct {
	Total     int `json:"total"`
	Matched   int `json:"matched"`
	Dead      int `json:"dead"`
	Synthetic int `json:"synthetic"`
	Inlined   int `json:"inlined"`
	// Percent is the matched share of the matched and the dead, rounded down to
	// a tenth. Every build renumbers lambdas and inlines afresh, so rules for
	// those say nothing of whether the file is out of date.
	Percent float64 `json:"percent"`
	// Packages has the rules that matched nothing, the package with most first.
	Packages []RulePackage `json:"packages"`
}

// RulePackage is the rules for one package that matched nothing, in the order given.
type RulePackage struct {
	Name  string     `json:"name"`
	Rules []DeadRule `json:"rules"`
}

// DeadRule is a rule that matched nothing.
type DeadRule struct {
	File string   `json:"file"`
	Line int      `json:"line"`
	Kind RuleKind `json:"kind"`
	Rule string   `json:"rule"`
}

// RuleKind is why a rule matched nothing.
type RuleKind string

// The kinds.
const (
	Dead      RuleKind = "dead"      // the code is gone or renamed
	Synthetic RuleKind = "synthetic" // it names a lambda, or other code that a compiler names
	Inlined   RuleKind = "inlined"   // R8 copied the code into its callers
)

// Summary says it all in a sentence.
func (r *RuleResult) Summary() string {
	return fmt.Sprintf("Rules: %d matching and %d dead (%g%% match). Counted apart: %d for lambdas and other synthetics, %d inlined by R8.",
		r.Matched, r.Dead, r.Percent, r.Synthetic, r.Inlined)
}

func (c *checker) library() error {
	if c.DM != nil {
		return fmt.Errorf("%s is a library, and a .dm goes with an APK", c.file.Name)
	}
	if len(c.Options.Rules) == 0 {
		if c.file.Kind == input.JAR {
			return fmt.Errorf("%s is a JAR, which holds no rules; give them with --rules", c.file.Name)
		}
		c.fail(NoProfile, "Put the rules in the library's src/main/baseline-prof.txt.", "%s has no profile: it lacks baseline-prof.txt.", c.file.Name)
		return nil
	}
	classes, err := c.file.Classes()
	if err != nil {
		return err
	}
	_, outcomes := baseline.Expand(classes, c.Options.Rules)
	c.judgeRules(outcomes, "")
	return nil
}

func (c *checker) appRules() error {
	if len(c.Options.Rules) == 0 {
		return nil
	}
	selection, err := baseline.Compile(c.file.App.Dex, c.Options.Rules, c.Mapping)
	if err != nil {
		return err
	}
	cause := cmp.Or(selection.WrongNames, selection.Diagnosis)
	c.judgeRules(selection.Outcomes, cause)
	if cause != "" && c.Result.Rules.Matched > 0 {
		c.note(RulesNeedNames, "Likely cause: "+cause+".", "Many rules look dead only because the app has other names for their code.")
		return nil // and what they select says little
	}
	c.rulesShipped(selection.Profile)
	return nil
}

func (c *checker) judgeRules(outcomes baseline.Outcomes, diagnosis string) {
	r := tally(c.Options.Rules, outcomes)
	c.Result.Rules = r
	fix := "Generate the rules again, or delete the dead ones."
	if diagnosis != "" {
		fix = "Likely cause: " + diagnosis + "."
	}
	switch {
	case r.Total == 0:
		c.fail(FewRulesMatch, "Generate the rules again.", "There are no rules.")
	case r.Matched == 0:
		c.fail(FewRulesMatch, fix, "No rule matches %s.", c.file.Name)
	case 100*float64(r.Matched)/float64(r.Matched+r.Dead) < c.MinMatch:
		c.fail(FewRulesMatch, fix, "Only %g%% of the rules match %s, fewer than %g%%.", r.Percent, c.file.Name, c.MinMatch)
	}
}

func tally(files []*rules.File, outcomes baseline.Outcomes) *RuleResult {
	r := &RuleResult{
		Total: outcomes.Total(), Matched: outcomes.Count(baseline.Matched), Dead: outcomes.Count(baseline.Unmatched),
		Synthetic: outcomes.Count(baseline.Synthetic), Inlined: outcomes.Count(baseline.Inlined), Packages: []RulePackage{},
	}
	r.Percent = math.Floor(1000*float64(r.Matched)/float64(max(r.Matched+r.Dead, 1))) / 10
	kinds := map[baseline.Outcome]RuleKind{baseline.Unmatched: Dead, baseline.Synthetic: Synthetic, baseline.Inlined: Inlined}
	byPackage := map[string][]DeadRule{}
	for f, file := range files {
		for i, rule := range file.Rules {
			if kind, unmatched := kinds[outcomes[f][i]]; unmatched {
				name := packageOf(rule.Class)
				byPackage[name] = append(byPackage[name], DeadRule{file.Name, rule.Line, kind, dex.ToUTF8(rule.String())})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byPackage)) {
		r.Packages = append(r.Packages, RulePackage{name, byPackage[name]})
	}
	slices.SortStableFunc(r.Packages, func(a, b RulePackage) int { return cmp.Compare(len(b.Rules), len(a.Rules)) })
	return r
}

// packageOf takes a descriptor or a pattern, which need not end in a semicolon.
func packageOf(class string) string {
	return dex.ToUTF8(dex.Package(strings.TrimSuffix(class, ";") + ";"))
}

// rulesShipped notes a sound profile that was made from other rules.
func (c *checker) rulesShipped(selected *profile.Profile) {
	if len(c.Profiles) == 0 || len(c.Findings) > 0 {
		return
	}
	total, missing := 0, 0
	for i, d := range c.file.App.Dex {
		if e := selected.Find(profile.Key(d.Name)); e != nil {
			for m := range e.Methods(profile.AppFlags).All() {
				if total++; c.Entries[i] == nil || c.Entries[i].Flags(m) == 0 {
					missing++
				}
			}
		}
	}
	// A mapping tells what R8 selected only to within a few percent.
	if missing > total/10 {
		c.note(RulesNotShipped, "See that the build reads these files.", "The app's profile lacks %d of the %d methods that the rules select.", missing, total)
	}
}
