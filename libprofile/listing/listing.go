// Package listing names what a binary profile holds, given the app that it was
// made for: as rules, or counted by package. It finds each entry's DEX file by
// checksum, so it needs no locations.
package listing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/resolve"
	"github.com/artprof/artprof/libprofile/rules"
)

// Listing is a profile and its app. Entries that fit no DEX file are left out
// of its results.
type Listing struct {
	pairs []app.Pair
	names *build.Names

	// The fitting part of the profile, and for each of its entries the number of
	// its file in dexes. Those are the files of index.
	fitting *profile.Profile
	numbers []int
	dexes   []*app.Dex
	index   *baseline.Index
}

// New loads the DEX files that p is for. a and mapping may be nil. It is an
// error if the mapping is for another build, or an index is out of range.
func New(p *profile.Profile, a *app.App, mapping *r8map.Mapping) (*Listing, error) {
	return Of(p, build.Of(a, mapping))
}

// Of is [New] for an opened build.
func Of(p *profile.Profile, b *build.Build) (*Listing, error) {
	a, mapped := b.App, b.App != nil && b.HasMapping()
	l := &Listing{pairs: a.Pair(p), fitting: p.Clone()}
	numbers := map[*app.Dex]int{}
	number := func(d *app.Dex) int {
		if _, ok := numbers[d]; !ok {
			numbers[d], l.dexes = len(l.dexes), append(l.dexes, d)
		}
		return numbers[d]
	}
	if mapped {
		// An original name depends on the rest of the app.
		for _, d := range a.Dex {
			number(d)
		}
	}
	for i, e := range l.fitting.Entries() {
		if pair := l.pairs[i]; pair.Fit == app.Exact {
			e.NumTypes, e.NumMethods = pair.Dex.NumTypes, pair.Dex.NumMethods
			if !e.Key.IsMember() { // such a key goes with its container's checksum
				e.Checksum = pair.Dex.Checksum
			}
			l.numbers = append(l.numbers, number(pair.Dex))
		}
	}
	l.fitting.Filter(func(e *profile.Entry) bool { return l.pairs[e.Position()].Fit == app.Exact })
	err := l.fitting.Validate()
	if err != nil {
		return nil, err
	}
	if !mapped {
		b = build.Of(&app.App{Dex: l.dexes}, nil) // only the files that p is for
	}
	if l.index, err = b.Index(); err == nil {
		l.names, err = b.Names()
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Pairs returns every entry of the profile, with its DEX file if it has one.
func (l *Listing) Pairs() []app.Pair { return l.pairs }

// Rules returns the profile as lines of UTF-8, sorted by bytes. They are what
// Gradle's profgen can read, unless forART is set: that adds inline caches,
// primitive types and the methods of arrays.
func (l *Listing) Rules(forART bool) ([]string, error) {
	list, err := l.index.Rules(l.fitting)
	if err != nil {
		return nil, err
	}
	var caches map[string][]rules.Cache
	if forART {
		if caches, err = l.Caches(); err != nil {
			return nil, err
		}
	}
	lines := make([]string, 0, len(list))
	for _, r := range list {
		if !forART && (dex.IsPrimitive(r.Class) || r.Kind == rules.MethodRule && !strings.HasPrefix(r.Class, "L")) {
			continue
		}
		if len(caches) > 0 {
			r.Caches = caches[r.Class+"->"+r.Name+"("+r.Params+")"+r.Return]
		}
		line := dex.ToUTF8(r.String())
		if strings.ContainsAny(line, "\r\n") {
			return nil, fmt.Errorf("the name in %.200q has a line break, which no rule can spell", line)
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines, nil
}

// Caches returns the inline caches, in original names, by their method's name.
func (l *Listing) Caches() (map[string][]rules.Cache, error) {
	paired := make([]*app.Dex, len(l.numbers))
	for i, d := range l.numbers {
		paired[i] = l.dexes[d]
	}
	bindings, err := resolve.BindPairs(l.fitting, paired)
	if err != nil {
		return nil, err
	}
	receivers := make([]resolve.Receivers, len(l.dexes))
	cached := make([]profile.Set[dex.MethodIndex], len(l.dexes))
	for i, b := range bindings {
		if err := receivers[l.numbers[i]].Add(b); err != nil {
			return nil, err
		}
		for _, c := range b.Entry.Caches() {
			cached[l.numbers[i]].Add(c.Method)
		}
	}
	byMethod := map[string][]rules.Cache{}
	for d := range l.dexes {
		for m := range cached[d].All() {
			byMethod[l.index.MethodName(d, m).String()] = l.names.OriginalCaches(receivers[d].Of(m))
		}
	}
	return byMethod, nil
}

// Package is how much of a profile lies in one package.
type Package struct {
	Name    string `json:"name"` // dotted, in UTF-8; "" for the unnamed package
	Methods int    `json:"methods"`
	Classes int    `json:"classes"`
}

// Packages returns the profile's packages under their original names, those
// with the most methods first.
func (l *Listing) Packages() ([]Package, error) {
	methods, classes := map[string]int{}, map[string]int{}
	for i, e := range l.fitting.Entries() {
		d := l.numbers[i]
		file, err := l.dexes[d].Load()
		if err != nil {
			return nil, err
		}
		for m := range e.Methods(profile.AllFlags).All() {
			methods[l.index.MethodName(d, m).Class]++
		}
		for t := range (resolve.Binding{Entry: e}).ClassIDs(file).All() {
			classes[l.index.ClassNames(d, t)[0]]++
		}
		for extra := range e.ExtraClasses.All() {
			classes[l.names.OriginalClass(l.fitting.Descriptors()[extra])]++
		}
	}
	return byPackage(methods, classes), nil
}

// byPackage sums counts that are keyed by class.
func byPackage(methods, classes map[string]int) []Package {
	byName := map[string]Package{}
	add := func(class string, methods, classes int) {
		name := dex.ToUTF8(dex.Package(class))
		byName[name] = Package{name, byName[name].Methods + methods, byName[name].Classes + classes}
	}
	for class, n := range methods {
		add(class, n, 0)
	}
	for class, n := range classes {
		add(class, 0, n)
	}
	packages := slices.AppendSeq([]Package{}, maps.Values(byName))
	slices.SortFunc(packages, func(a, b Package) int {
		return cmp.Or(b.Methods-a.Methods, b.Classes-a.Classes, cmp.Compare(a.Name, b.Name))
	})
	return packages
}
