package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/artprof/artprof/libprofile/analysis/stale"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

func (c *checker) libraries() error {
	if what := c.needsApp(); what != "" {
		return fmt.Errorf("%s is a library, so only its rules can be checked; %s needs an app", c.App, what)
	}
	if len(c.o.Rules) == 0 {
		if err := c.readOwnRules(); err != nil {
			return err
		}
	}
	switch {
	case len(c.o.Rules) > 0:
		c.startJudging()
		return c.rules()
	case !slices.ContainsFunc(c.build.Libraries, func(f *input.File) bool { return f.Kind == input.AAR }):
		return fmt.Errorf("%s: a JAR holds none, so %w", c.App, ErrNoRules)
	}
	c.fail(NoProfile, byHand("Put the rules in the library's src/main/baseline-prof.txt."), "%s has no profile: it lacks baseline-prof.txt.", c.App)
	return nil
}

// needsApp names an option that would have no effect on libraries, or returns "".
func (c *checker) needsApp() string {
	for _, option := range []struct {
		given bool
		what  string
	}{
		{c.build.MappingGiven(), "a mapping"},
		{c.o.API != 0, "an API level"},
		{len(c.o.Own) > 0, "a choice of own packages"},
		{c.o.MinOwn > 0, "a goal for own code"},
		{c.o.DM != nil, "a .dm"},
		{c.o.Beside != nil, "a binary profile"},
		{c.o.Old != nil, "a comparison of builds"},
		{len(c.o.Startup) > 0, "a startup profile"},
		{len(c.o.Recordings) > 0, "a recording"},
	} {
		if option.given {
			return option.what
		}
	}
	return ""
}

func (c *checker) readOwnRules() error {
	for _, library := range c.build.Libraries {
		if library.Kind != input.AAR {
			continue
		}
		if file, err := library.Rules(rules.Standard); err != nil {
			return err
		} else if file != nil {
			c.o.Rules, c.Inputs = append(c.o.Rules, file), append(c.Inputs, file.Name)
		}
	}
	return rules.BadLines(c.o.Rules...)
}

// startJudging matches the rules while the checker goes on, since parts of both
// jobs use only one core.
func (c *checker) startJudging() {
	b, files := c.build, c.o.Rules
	c.judging = sync.OnceValues(func() (*stale.Judgement, error) { return stale.Judge(b, files) })
	if len(files) > 0 {
		go c.judging()
	}
}

func (c *checker) rules() (err error) {
	if len(c.o.Rules) == 0 {
		if c.o.MinMatch > 0 {
			return fmt.Errorf("a share of the rules must match, but %w", ErrNoRules)
		}
		return nil
	}
	if c.fates, err = c.judging(); err != nil {
		return err
	}
	if s := c.fates.Selection; s != nil && s.BlindWildcards && s.WrongNames == "" && c.o.MinMatch > 0 {
		return fmt.Errorf("%s %w, so what the wildcards match is unknown", c.App, ErrNeedsMapping)
	}
	var held baseline.Outcomes
	if entries := c.shippedEntries(); entries != nil && c.fates.WrongNames == "" {
		index, err := c.build.Index()
		if err != nil {
			return err
		}
		held = index.Held(c.fates.Selection, entries)
		c.rulesShipped(entries)
	}
	c.gradleFaults(c.o.Rules)
	c.Rules = tally(c.o.Rules, c.fates.Fates, held, c.ruleOwner)
	c.judgeRules()
	return nil
}

// ruleOwner takes every rule for the own where libraries themselves are checked.
func (c *checker) ruleOwner(r *rules.Rule) build.Owner {
	if c.build.App == nil || c.system {
		return build.Own
	}
	mapping, _ := c.build.Mapping() // it was read for the table
	return c.owners.Of(dex.ToUTF8(mapping.OriginalClass(classOf(r))))
}

// classOf returns a descriptor for a rule's class, which may be an array or a
// pattern without a semicolon.
func classOf(r *rules.Rule) string {
	class := dex.ElementType(r.Class)
	if !strings.HasSuffix(class, ";") {
		class += ";"
	}
	return class
}

func (c *checker) gradleFaults(files []*rules.File) {
	if c.system { // whose rules go to ART's profman, and not to Gradle
		return
	}
	for _, file := range files {
		if file.Encoding != "" {
			c.note(GradleEncoding, fix{"Save it as UTF-8 without a byte-order mark.", Tidy},
				"%s is in %s. Google's profgen, with which Gradle reads rules, refuses such a file.", file.Name, file.Encoding)
		}
		for _, fault := range file.GradleFaults() {
			code, verb, way := GradleDrops, "silently drops", fix{"Cut off the inline caches.", Tidy}
			if fault.Fault.Refused() {
				code, verb, way = GradleRefuses, "refuses", fix{"One such line fails the release build of every app that has these rules. Rewrite it.", Tidy}
			}
			f := finding(code, way, "%s:%d: Gradle %s a line with %s: %.200s", file.Name, fault.Line, verb, fault.Fault.Noun(), fault.Text)
			f.File, f.Line = file.Name, fault.Line
			c.Findings = append(c.Findings, f)
		}
	}
}

func (c *checker) judgeRules() {
	r, cause := c.Rules, c.fates.WrongNames
	if cause != "" {
		r.OtherNames = true
		c.note(RulesNeedNames, likelyCause(cause), "The rules cannot be judged, because the app has other names for their code.")
	} else if c.fates.Selection != nil {
		cause = c.fates.Selection.Diagnosis
	}
	gated, whose := r.Gated(), "the rules"
	if gated.Total < r.Total {
		whose = "the app's own rules"
	}
	way := fix{"Generate the rules again, or delete the dead ones.", Prune}
	if cause != "" {
		way = likelyCause(cause)
	} else if gated.NotShipped > gated.Dead {
		way = fixNotShipped
	}
	switch {
	case r.Total == 0:
		c.fail(FewRulesMatch, byHand("Generate the rules again."), "There are no rules.")
	case r.Matched == 0:
		c.fail(FewRulesMatch, way, "No rule matches %s.", c.App)
	case below(gated.Matched-gated.NotShipped, gated.Matched+gated.Dead, c.o.MinMatch):
		shipped := ""
		if gated.NotShipped > 0 {
			shipped = " and are in its profile"
		}
		c.fail(FewRulesMatch, way, "Only %g%% of %s match %s%s, fewer than %g%%.", gated.Percent, whose, c.App, shipped, c.o.MinMatch)
	}
	if len(r.Renamed) > 0 {
		first := r.Renamed[0]
		c.note(VariantSuffix, fix{"Kotlin appends the build variant to internal members, so generating the rules again does not help. Rename them.", Prune},
			"%s:%d: %s exists as %s. Rules that differ only by that suffix: %d.", first.File, first.Line, first.Name, first.Now, len(r.Renamed))
	}
}

func likelyCause(cause string) fix { return byHand("Likely cause: " + cause + ".") }

var fixNotShipped = fix{"See that the build reads these files.", ByHand}

// rulesShipped notes a sound profile that was made from other rules. It counts
// methods, since one method is enough for a wildcard to be in the profile.
func (c *checker) rulesShipped(shipped []*profile.Entry) {
	if len(c.Findings) > 0 {
		return
	}
	total, missing := 0, 0
	for i, e := range c.selected(c.fates.Selection) {
		for m := range cmp.Or(e, new(profile.Entry)).Methods(profile.AppFlags).All() {
			if total++; shipped[i] == nil || shipped[i].Flags(m) == 0 {
				missing++
			}
		}
	}
	// A mapping tells what R8 selected only to within a few percent.
	if missing > total/10 {
		c.note(RulesNotShipped, fixNotShipped, "The app's profile lacks %d of the %d methods that the rules select.", missing, total)
	}
}

// selected returns the entries of a selection by DEX file.
func (c *checker) selected(s *baseline.Selection) (entries []*profile.Entry) {
	for _, d := range c.file.App.Dex {
		entries = append(entries, s.Profile.Find(profile.Key(d.Name)))
	}
	return entries
}
