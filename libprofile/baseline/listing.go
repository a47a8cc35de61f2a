package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

// Rules returns a profile's classes and methods as rules, in original names if
// the index has a mapping. They are sorted by their text and have no inline
// caches. Given to [Index.Select], they select the same again, but for anything
// that the app only refers to.
//
// Code that R8 merged or generated gets a rule under its own name and one for
// each source class or method in it, since only those mean anything to the next
// build.
//
// Entries are paired with DEX files by checksum and size, whatever their keys.
// It is an error if one that holds anything has no pair, or an index out of range.
func (x *Index) Rules(p *profile.Profile) ([]rules.Rule, error) {
	list := newListing()
	for _, e := range p.Entries() {
		if !e.HasData() {
			continue
		}
		d := slices.IndexFunc(x.dexes, func(d *dexCode) bool { return d.Fits(e) })
		if d < 0 {
			return nil, fmt.Errorf("the profile's entry %q (%s) fits none of the app's DEX files, so it is for another build", e.Key, e.Fingerprint())
		}
		code := x.dexes[d]
		methods := e.Methods(profile.AppFlags)
		if methods.End() > code.file.NumMethods() || e.Classes.End() > code.file.NumTypes() || e.ClassDefs.End() > len(code.classes) {
			return nil, fmt.Errorf("the profile's entry %q has an index that is out of range for %s", e.Key, code.Name)
		}
		for t := range e.Classes.All() {
			list.addClasses(x.ClassNames(d, t))
		}
		for position := range e.ClassDefs.All() {
			list.addClasses(code.classes[position].names())
		}
		for extra := range e.ExtraClasses.All() {
			list.addClasses([]string{x.mapping.OriginalClass(p.Descriptors()[extra])})
		}
		for i := range methods.All() {
			flags := e.Flags(i) & profile.AppFlags
			m := x.definition(code, i)
			if m == nil {
				list.methods[x.MethodName(d, i)] |= flags
				continue
			}
			list.methods[m.name()] |= flags
			for _, alias := range x.aliases(m) {
				list.methods[alias] |= flags
			}
		}
	}
	return list.rules(), nil
}

// aliases returns the source methods in m that are no other method's name.
// A rule for one of those would select the other method too.
func (x *Index) aliases(m *method) []r8map.Method {
	if x.mapping == nil {
		return nil
	}
	var aliases []r8map.Method
	for origin := range m.origins {
		if origin != m.name() && x.byOriginal.find(origin) == nil {
			aliases = append(aliases, origin)
		}
	}
	return aliases
}

// pickListed takes rules at their word if all of them could have come from
// [Index.Rules]. Those describe the app after R8, so there is nothing to infer.
func (x *Index) pickListed(table *ruleTable) (picks, *ruleSet, bool) {
	if len(table.patterns) > 0 {
		return picks{}, nil, false
	}
	p, set := x.newPicks(), table.newSet()
	set.matchAll(x.classes, func(set *ruleSet, c *class) {
		if p.classes[c.id] = set.exactClass(c.name) != noTarget; p.classes[c.id] {
			for _, name := range c.names() {
				set.hit(set.exactClass(name), Matched)
			}
		}
		for i := range c.methods {
			p.flags[c.methods[i].id] = set.hit(set.exactMethod(c.methods[i].name()), Matched)
		}
	})
	given := make(map[target]profile.Flags) // to aliases, as Rules would for p
	for id, flags := range p.flags {
		if flags != 0 {
			for _, alias := range x.aliases(x.methods[id]) {
				given[set.exactMethod(alias)] |= flags
			}
		}
	}
	for t, flags := range given {
		if set.flags[t]&^flags == 0 {
			set.hit(t, Matched)
		}
	}
	return p, set, !slices.Contains(set.hits[noTarget+1:], Unmatched)
}

// A listing collects names to be written as rules.
type listing struct {
	classes map[string]bool
	methods map[r8map.Method]profile.Flags
}

func newListing() *listing {
	return &listing{make(map[string]bool), make(map[r8map.Method]profile.Flags)}
}

func (l *listing) addClasses(names []string) {
	for _, name := range names {
		l.classes[name] = true
	}
}

// rules returns the rules in the order of their bytes in UTF-8.
func (l *listing) rules() []rules.Rule {
	// A rule is large, and so is sorted by way of what it is made from.
	type line struct {
		text  string
		name  r8map.Method
		flags profile.Flags // 0 for a class
	}
	ruleOf := func(l line) rules.Rule {
		if l.flags == 0 {
			return rules.Rule{Kind: rules.ClassRule, Class: l.name.Class}
		}
		return methodRule(l.name, l.flags)
	}
	lines := make([]line, 0, len(l.classes)+len(l.methods))
	for name := range l.classes {
		lines = append(lines, line{name: r8map.Method{Class: name}})
	}
	for m, flags := range l.methods {
		lines = append(lines, line{name: m, flags: flags})
	}
	for i := range lines {
		lines[i].text = dex.ToUTF8(ruleOf(lines[i]).String())
	}
	slices.SortFunc(lines, func(a, b line) int { return strings.Compare(a.text, b.text) })
	lines = slices.CompactFunc(lines, func(a, b line) bool { return a.text == b.text })
	sorted := make([]rules.Rule, len(lines))
	for i := range lines {
		sorted[i] = ruleOf(lines[i])
	}
	return sorted
}

func methodRule(m r8map.Method, flags profile.Flags) rules.Rule {
	sig := signatureOf(m)
	return rules.Rule{Kind: rules.MethodRule, Flags: flags, Class: m.Class, Name: sig.name, Params: sig.params, Return: sig.result}
}
