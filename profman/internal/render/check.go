package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/profman/internal/report"
)

// Check prints the result of a check: on one screen, unless all is set.
func Check(out *cmdline.Printer, r *check.Result, all bool) {
	printSections(out, checkSections(r, all), roomFor(all))
}

func roomFor(all bool) int {
	if all {
		return 0
	}
	return screenLines
}

func checkSections(r *check.Result, all bool) []*section {
	top := &section{head: []line{linef("%s: no findings", cmdline.Good("OK"))}, table: deviceRows(r)}
	if !r.OK {
		top.head[0] = linef("%s: %s", cmdline.Bad("FAILED"), cmdline.Plural(len(r.Findings), "finding"))
	}
	for _, sentence := range legend(r) {
		top.tail = append(top.tail, linef("  %s", sentence))
	}
	profiles := new(section)
	for _, p := range r.Profiles {
		profiles.head = append(profiles.head, linef("%s", describeProfile(p)))
	}
	return slices.Concat([]*section{top}, findingSections(r.Findings, r.Notes), []*section{profiles},
		ruleSections(r.Rules, all), layoutSections(r), changeSections(r.Since), missedSections(r.Recording))
}

func legend(r *check.Result) []string {
	sentences := report.NewDeviceTable(r).Legend
	if len(sentences) > 0 && r.Coverage != nil && r.Coverage.Verdict == coverage.NeedsMapping {
		return append(sentences, "The app is obfuscated. Add --mapping to see its own code apart from its libraries.")
	}
	return sentences
}

func describeProfile(p check.Profile) string {
	return fmt.Sprintf("%s: format %s, %s, in %s", p.Name, p.Format, Counts{Methods: p.Methods, Classes: p.Classes}, cmdline.Plural(p.DexFiles, "dex file"))
}

func deviceRows(r *check.Result) (rows [][]any) {
	t := report.NewDeviceTable(r)
	if len(t.Rows) == 0 {
		return nil
	}
	for _, texts := range append([][]string{t.Header}, t.Rows...) {
		row := make([]any, len(texts))
		for i, text := range texts {
			row[i] = text
		}
		rows = append(rows, row)
	}
	return rows
}

// Findings prints findings and then notes, each with its way out.
func Findings(out *cmdline.Printer, findings, notes []check.Finding) {
	printSections(out, findingSections(findings, notes), 0)
}

func findingSections(findings, notes []check.Finding) []*section {
	of := func(noun string, label cmdline.Styled, list []check.Finding) *section {
		s := &section{noun: noun}
		list = oneOfEachFirst(list)
		for i, f := range list {
			item := []line{linef("%s %s: %s", label, f.Code, f.Message)}
			if f.Line == 0 || i == 0 || list[i-1].Fix != f.Fix { // bad lines can be thousands
				item = append(item, linef("  %s", f.Fix))
			}
			s.items = append(s.items, item)
		}
		return s
	}
	return []*section{of("finding", cmdline.Bad("finding"), findings), of("note", cmdline.Caution("note"), notes)}
}

// oneOfEachFirst keeps many findings of one code from pushing the others off the screen.
func oneOfEachFirst(list []check.Finding) []check.Finding {
	var firsts, repeats []check.Finding
	for _, f := range list {
		if slices.ContainsFunc(firsts, func(first check.Finding) bool { return first.Code == f.Code }) {
			repeats = append(repeats, f)
		} else {
			firsts = append(firsts, f)
		}
	}
	return append(firsts, repeats...)
}

// ruleGroup is the own rules, or the libraries'.
type ruleGroup struct {
	title    string
	own      bool
	counts   check.RuleCounts
	packages []check.RulePackage
}

func ruleGroups(r *check.RuleResult) []ruleGroup {
	switch {
	case r == nil:
		return nil
	case r.Libraries.Total == r.Libraries.Skipped:
		return []ruleGroup{{"Rules", true, r.RuleCounts, r.Packages}}
	}
	own := slices.IndexFunc(r.Packages, func(p check.RulePackage) bool { return p.Owner != build.Own })
	if own < 0 {
		own = len(r.Packages)
	}
	libraries := ruleGroup{"Other rules", false, r.Libraries, r.Packages[own:]}
	if r.Own.Total == 0 {
		libraries.title = "Rules, none known to be the app's own"
		return []ruleGroup{libraries}
	}
	if !slices.ContainsFunc(libraries.packages, func(p check.RulePackage) bool { return p.Owner == build.Obfuscated }) {
		libraries.title = "Libraries' rules"
	}
	return []ruleGroup{{"Own rules", true, r.Own, r.Packages[:own]}, libraries}
}

// ruleSections lists only the rules that count against the match, unless all is set.
func ruleSections(r *check.RuleResult, all bool) (sections []*section) {
	const fewForLibraries = 3 // a sound app has thousands
	for _, group := range ruleGroups(r) {
		s := &section{head: []line{linef("%s: %s", cmdline.Heading(group.title), group.counts.Summary())}, noun: "rule"}
		if r.OtherNames && !all { // a list would send the reader to delete live rules
			sections = append(sections, s)
			continue
		}
		if !group.own {
			s.most = fewForLibraries
			if group.counts.Dead > 0 && !r.OtherNames {
				s.tail = []line{linef("  Libraries bring rules for code that an app may not use, so many of theirs are dead in a sound app.")}
			}
		}
		for _, p := range group.packages {
			if all {
				s.items = append(s.items, []line{linef("%s (%s)", cmdline.Heading(packageName(p.Name)), cmdline.Plural(len(p.Rules), "rule"))})
			}
			for _, rule := range p.Rules {
				if all || rule.Kind.Counts() {
					s.items = append(s.items, []line{linef("  %s", describeRule(rule))})
				}
			}
		}
		sections = append(sections, s)
	}
	return sections
}

func describeRule(r check.DeadRule) string {
	return fmt.Sprintf("%s:%d: %s: %s", r.File, r.Line, r.Kind, r.Rule)
}

func packageName(name string) string { return cmp.Or(name, "unnamed package") }

func layoutSections(r *check.Result) []*section {
	if r.Startup == nil {
		return nil
	}
	s := &section{head: []line{linef("%s: %s", cmdline.Heading("Start-up"), describeLayout(r))}, noun: "dex file"}
	for _, d := range r.Startup.Dex {
		s.items = append(s.items, []line{linef("  %s: %s of %s, %s of %s", d.Name,
			cmdline.Count(d.StartupClasses), cmdline.Plural(d.Classes, "class", "classes"), report.Size(d.StartupBytes), report.Size(d.Bytes))})
	}
	if others := describeOthers(r.Startup); others != "" {
		s.tail = []line{linef("  %s", others)}
	}
	return []*section{s}
}

func describeLayout(r *check.Result) string {
	text := fmt.Sprintf("%s of %s in classes.dex.", cmdline.Count(r.Startup.Classes-r.Startup.Outside), cmdline.Plural(r.Startup.Classes, "class", "classes"))
	if r.R8 == nil {
		return text
	}
	did, still := "had no startup profile to lay the dex files out by", "still have"
	if r.R8.LaidOut {
		did = "laid the dex files out by a startup profile"
	}
	if r.R8.Rewritten {
		still = "no longer have"
	}
	return fmt.Sprintf("%s R8 %s %s, and they %s its checksums.", text, r.R8.Version, did, still)
}

func describeOthers(l *check.Layout) string {
	const largest = 3
	var parts []string
	for _, p := range l.Others[:min(len(l.Others), largest)] {
		parts = append(parts, fmt.Sprintf("%s (%s)", packageName(p.Name), report.Size(p.Bytes)))
	}
	if left := len(l.Others) - largest; left > 0 {
		parts = append(parts, "and "+cmdline.Plural(left, "smaller package"))
	}
	if parts == nil {
		return ""
	}
	return "classes.dex also holds " + strings.Join(parts, ", ") + "."
}

func changeSections(c *check.Changes) []*section {
	if c == nil {
		return nil
	}
	died := &section{head: []line{linef("%s: %s", cmdline.Heading("Died since "+c.App), describeDeaths(c))}, noun: "rule"}
	for _, rule := range c.Died {
		died.items = append(died.items, []line{linef("  %s", describeDied(rule))})
	}
	added := &section{head: []line{linef("%s: %s", cmdline.Heading("New and uncovered"), describeGrowth(c))}, noun: "line"}
	for _, class := range c.New {
		added.items = append(added.items, []line{linef("  %s", describeNew(class))})
	}
	verdict, rule := regenerate(c)
	added.tail = []line{linef("%s %s", cmdline.Heading(verdict), rule)}
	return []*section{died, added}
}

func describeDeaths(c *check.Changes) string {
	return fmt.Sprintf("%s of %s (%g%%), and %s for libraries.",
		cmdline.Count(c.OwnDied), cmdline.Plural(c.OwnRules, "own rule"), c.DiedPercent, cmdline.Count(len(c.Died)-c.OwnDied))
}

func describeDied(r check.DiedRule) string {
	size, place := "", ""
	if r.Bytes > 0 {
		size = report.Size(r.Bytes)
	}
	if r.File != "" {
		place = fmt.Sprintf("%s:%d: ", r.File, r.Line)
	}
	return fmt.Sprintf("%8s  %s%s", size, place, r.Rule)
}

func describeGrowth(c *check.Changes) string {
	return fmt.Sprintf("%s of the %s of own code (%g%%).", report.Size(c.NewBytes), report.Size(c.OwnBytes), c.NewPercent)
}

func describeNew(c check.NewCode) string {
	return fmt.Sprintf("%8s  %s (%s)", report.Size(c.Bytes), c.Class, cmdline.Plural(c.Methods, "method"))
}

func regenerate(c *check.Changes) (verdict, rule string) {
	verdict = "No need to regenerate."
	if c.Regenerate {
		verdict = "Regenerate the profile."
	}
	return verdict, fmt.Sprintf("That is due once %d%% of the own rules have died, or %[1]d%% of the own code is new and uncovered.", check.RegenerateAt)
}
