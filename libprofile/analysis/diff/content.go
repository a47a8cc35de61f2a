package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// item is what a profile says about a method, or a class, which has no flags.
type item struct {
	flags  profile.Flags
	caches string
}

type items map[name]item

// compareContent finds the changes in classes, methods, flags and caches.
func (c *comparison) compareContent() error {
	hasRules := c.a.rules != nil || c.b.rules != nil
	builds, err := c.loadBuilds()
	switch c.builds = builds; {
	case err != nil:
		return err
	case builds != nil:
	case c.a.stored == nil && c.b.stored == nil:
		c.Changes = changesBetween(writtenItems(c.a.rules), writtenItems(c.b.rules))
		return nil
	case hasRules:
		return fmt.Errorf("one input is rules, and the other a binary profile: %w", ErrNeedsApp)
	}

	dead := map[*side][]rules.Rule{}
	for _, s := range c.sides() {
		if s.rules != nil {
			dead[s], err = s.compile(builds[s])
		} else if hasRules {
			err = s.checkFit(builds[s])
		}
		if err != nil {
			return err
		}
	}
	namers := c.alignNamers(builds, hasRules)
	c.noteObfuscation(namers)
	c.compareNoPreload(namers)
	var named [2]items
	parallel.Each(2, func(i int) { named[i] = itemsOf(c.sides()[i].profile, namers[i]) })
	if hasRules {
		for i, s := range c.sides() {
			c.accountForDead(s, dead[s], named[i], named[1-i])
		}
		if err := c.spellCachesAsRules(builds, named); err != nil {
			return err
		}
	}
	c.Changes = changesBetween(named[0], named[1])
	if len(c.Changes) > 0 && (c.a.estimated && c.b.stored != nil || c.b.estimated && c.a.stored != nil) {
		c.Notes = append(c.Notes, "a mapping only estimates what R8 makes of rules, so a few changes are normal if R8 built the profile")
	}
	return nil
}

// writtenItems takes rules as they are written, wildcards included. file may be nil.
func writtenItems(file *rules.File) items {
	var set rules.Set
	if file != nil {
		for _, r := range file.Rules {
			set.Add(r)
		}
	}
	all := make(items, set.Len())
	for text, r := range set.All() {
		all[name{text: text}] = item{r.Flags, string(rules.AppendCaches(nil, r.Caches))}
	}
	return all
}

// compile makes the side's profile from its rules, and returns those that
// select nothing.
func (s *side) compile(b *namedBuild) (dead []rules.Rule, err error) {
	selection, err := b.Select([]*rules.File{s.rules})
	if err != nil {
		return nil, err
	}
	if selection.WrongNames != "" {
		return nil, fmt.Errorf("%s against %s: %w", s.File.Name, b.Name, selection.Err())
	}
	if selection.BlindWildcards {
		return nil, fmt.Errorf("%s against %s: %w", s.File.Name, b.Name, ErrNeedsMapping)
	}
	s.profile, s.estimated = selection.Profile, selection.UsedMapping
	for i, outcome := range selection.Outcomes[0] {
		if outcome != baseline.Matched {
			dead = append(dead, s.rules.Rules[i])
		}
	}
	return dead, nil
}

// checkFit refuses a profile that cannot be named, as rules have no indexes to
// compare instead.
func (s *side) checkFit(b *namedBuild) error {
	if why := misfit(s.profile, b.App); why != "" {
		return fmt.Errorf("%s cannot be compared with rules through %s: %s", s.stored.Name, b.Name, why)
	}
	return nil
}

// alignNamers returns the namers of both sides. Two entries for one DEX file's
// place are named alike: if either lacks its file, both go by index.
func (c *comparison) alignNamers(builds map[*side]*namedBuild, hasRules bool) [2][]namer {
	a, b := namersOf(c.a.profile, builds[c.a], builds[c.b]), namersOf(c.b.profile, builds[c.b], builds[c.a])
	var unnamed []string
	for _, pair := range pairEntries(idsOf(c.a.profile), idsOf(c.b.profile)) {
		// A's entry of that key is paired with another, whose indexes these must not join.
		if pair.a < 0 && c.a.profile.Find(c.b.profile.Entries()[pair.b].Key) != nil {
			b[pair.b].label += " of B"
		}
		if pair.a < 0 || pair.b < 0 {
			continue
		}
		x, y := &a[pair.a], &b[pair.b]
		y.label = x.label
		entryA, entryB := c.a.profile.Entries()[pair.a], c.b.profile.Entries()[pair.b]
		switch otherDex := !entryA.SameDex(entryB.DexID) && !hasRules; {
		case x.build != nil && y.build != nil:
			if otherDex && c.Verdict == SameContent {
				c.Verdict = SameRules
			}
		case otherDex:
			c.Verdict, unnamed = SameIndexes, append(unnamed, x.label)
			fallthrough
		default:
			x.build, y.build = nil, nil
		}
	}
	if len(unnamed) > 0 {
		c.Notes = append(c.Notes, "without both builds, one index may be different code in each; compared by index: "+someOf(unnamed))
	}
	for i, namers := range [][]namer{a, b} {
		s := c.sides()[i]
		if hasRules {
			for k := range namers {
				namers[k].annotation = "" // as compiled rules have none
			}
		}
		if s.stored != nil && s.stored.Version == codec.V001 && c.A.Format != c.B.Format && builds == nil {
			c.Notes = append(c.Notes, "format 001 numbers classes in its own way, so without the app they all count as changed")
		}
	}
	return [2][]namer{a, b}
}

// noteObfuscation warns if names from different DEX files are compared, and an
// obfuscator gave them out.
func (c *comparison) noteObfuscation(namers [2][]namer) {
	var checksums [2]map[uint32]bool
	builds := map[*namedBuild]bool{}
	for i := range namers {
		checksums[i] = map[uint32]bool{}
		for _, n := range namers[i] {
			if n.build != nil {
				checksums[i][n.build.App.Dex[n.number].Checksum], builds[n.build] = true, true
			}
		}
	}
	if len(builds) > 1 && !maps.Equal(checksums[0], checksums[1]) && slices.ContainsFunc(slices.Collect(maps.Keys(builds)), (*namedBuild).lacksMapping) {
		c.Notes = append(c.Notes, "the builds seem to be obfuscated, so one name may be different code in each; give both mappings")
	}
}

// accountForDead reports the rules that select nothing. Those that name an item
// of the other side do count: a device also records what an app only refers to.
func (c *comparison) accountForDead(s *side, dead []rules.Rule, own, other items) {
	var lines []string
	for _, r := range dead {
		r.Annotation = ""
		key := name{text: r.Subject()}
		if _, there := other[key]; there && c.other(s).rules == nil {
			own[key] = item{flags: own[key].flags | r.Flags}
		} else {
			lines = append(lines, fmt.Sprint(r.Line))
		}
	}
	if len(lines) > 0 {
		c.differ(DeadRules, "rules of %s that select nothing in the app: %d of %d, by line %s", s.label, len(lines), len(s.rules.Rules), someOf(lines))
	}
}

// spellCachesAsRules replaces the caches of both sides by the form that rules
// have, which goes by the receiver's class and not by the call site.
func (c *comparison) spellCachesAsRules(builds map[*side]*namedBuild, named [2]items) error {
	var caches [2]map[string][]rules.Cache
	for i, s := range c.sides() {
		var err error
		if caches[i], err = s.cachesByName(builds[s]); err != nil {
			return err
		}
	}
	for i := range named {
		for key, it := range named[i] {
			own, other := caches[i][key.text], caches[1-i][key.text]
			if len(own) == 1 && own[0].Receiver == "" && len(other) == 1 {
				own[0].Receiver = other[0].Receiver // the short form, for a method's only site
			}
			if spelled := string(rules.AppendCaches(nil, own)); spelled != it.caches {
				named[i][key] = item{it.flags, spelled}
			}
		}
	}
	return nil
}

// cachesByName returns the side's caches as rules have them, whatever their annotations.
func (s *side) cachesByName(b *namedBuild) (map[string][]rules.Cache, error) {
	var set rules.Set
	if s.rules != nil {
		for _, r := range s.rules.Rules {
			if r.Annotation = ""; len(r.Caches) > 0 {
				set.Add(r)
			}
		}
	} else if s.profile.Counts().Caches > 0 {
		list, err := listing.Of(s.profile, b.Build)
		if err != nil {
			return nil, err
		}
		listed, err := list.Caches()
		for name, caches := range listed {
			listed[name] = rules.JoinCaches(caches)
		}
		return listed, err
	}
	byName := map[string][]rules.Cache{}
	for name, r := range set.All() {
		byName[name] = r.Caches
	}
	return byName, nil
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
