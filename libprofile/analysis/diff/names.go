package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A build is an app that gives indexes their names.
type build struct {
	file    *input.File
	mapping *r8map.Mapping
	index   *baseline.Index // only with a mapping
	dexes   []*dex.File
}

// loadBuilds returns each side's build, or nil for both if there is no app.
func (c *comparison) loadBuilds() (builds map[*side]*build, err error) {
	appA, appB := cmp.Or(c.a.App, c.b.App), cmp.Or(c.b.App, c.a.App)
	if appA == nil {
		return nil, nil
	}
	a, b := &build{file: appA, mapping: c.a.Mapping}, &build{file: appB, mapping: c.b.Mapping}
	list := []*build{a, b}
	if slices.EqualFunc(appA.App.Dex, appB.App.Dex, func(x, y *app.Dex) bool { return x.SameDex(y.DexID) }) {
		if a.mapping = cmp.Or(a.mapping, b.mapping); appB.HasMapping() {
			a.file = appB
		}
		b, list = a, list[:1]
	}
	// Original names on one side alone would make every name differ.
	useOwn := !slices.ContainsFunc(list, func(b *build) bool { return b.mapping == nil && !b.file.HasMapping() })
	errs := make([]error, len(list))
	parallel.Each(len(list), func(i int) { errs[i] = list[i].load(useOwn) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return map[*side]*build{c.a: a, c.b: b}, nil
}

func (b *build) load(ownMapping bool) (err error) {
	if b.mapping == nil && ownMapping {
		if b.mapping, err = b.file.Mapping(); err != nil {
			return err
		}
	}
	if b.dexes, err = app.LoadAll(b.file.App.Dex); err == nil && b.mapping != nil {
		b.index, err = baseline.NewIndex(b.file.App.Dex, b.mapping)
	}
	return err
}

func (b *build) lacksMapping() bool { return b.mapping == nil && baseline.LooksObfuscated(b.dexes) }

// A namer names the indexes of one entry: by its DEX file, or as numbers.
type namer struct {
	label      string // the entry's, the same on both sides
	annotation string // "{package}", or ""
	build      *build // nil if the DEX file is not at hand
	number     int
}

// namersOf finds each entry's DEX file in the first of builds that has it.
func namersOf(p *profile.Profile, builds ...*build) []namer {
	namers := make([]namer, len(p.Entries()))
	for i, e := range p.Entries() {
		namers[i].label = string(e.Key)
		if _, _, annotation := e.Key.Parts(); annotation != "" {
			namers[i].annotation = "{" + annotation + "}"
		}
	}
	for _, b := range builds {
		if b == nil {
			continue
		}
		for i, pair := range b.file.App.Pair(p) {
			if pair.Fit == app.Exact && namers[i].build == nil {
				namers[i].build, namers[i].number = b, slices.Index(b.file.App.Dex, pair.Dex)
			}
		}
	}
	return namers
}

// A name is what an item is called, in modified UTF-8.
type name struct {
	text string
	// dex is the entry's label if text holds an index, and "" if it is a rule.
	dex string
}

func (n *namer) numbered(what string, index int) name {
	return name{fmt.Sprintf("%s: %s %d", n.label, what, index), n.label}
}

func (n *namer) method(i dex.MethodIndex) name {
	switch {
	case n.build == nil || int(i) >= n.build.dexes[n.number].NumMethods():
		return n.numbered("method", int(i))
	case n.build.index != nil:
		return name{text: n.annotation + n.build.index.MethodName(n.number, i).String()}
	}
	return name{text: n.annotation + n.build.dexes[n.number].MethodName(i)}
}

func (n *namer) class(t dex.TypeIndex) name {
	if n.build == nil || int(t) >= n.build.dexes[n.number].NumTypes() {
		return n.numbered("type", int(t))
	}
	return n.descriptor(n.build.dexes[n.number].Type(t))
}

func (n *namer) classDef(i dex.ClassIndex) name {
	if n.build == nil || int(i) >= n.build.dexes[n.number].NumClasses() {
		return n.numbered("class definition", int(i))
	}
	return n.class(n.build.dexes[n.number].Class(i).Type)
}

func (n *namer) descriptor(descriptor string) name {
	if n.build != nil {
		descriptor = n.build.mapping.OriginalClass(descriptor)
	}
	return name{text: n.annotation + descriptor}
}

// itemsOf names everything in p. An item that several entries hold gets the
// flags and caches of all.
func itemsOf(p *profile.Profile, namers []namer) items {
	size := p.Counts()
	all := make(items, size.Methods+size.Classes)
	for i, e := range p.Entries() {
		n := &namers[i]
		for t := range e.Classes.All() {
			all[n.class(t)] = item{}
		}
		if e.Classes.Empty() {
			for position := range e.ClassDefs.All() {
				all[n.classDef(position)] = item{}
			}
		}
		for extra := range e.ExtraClasses.All() {
			all[n.descriptor(p.Descriptors()[extra])] = item{}
		}
		for m := range e.Methods(profile.AllFlags).All() {
			key := n.method(m)
			it := all[key]
			it.flags |= e.Flags(m)
			var sites []string
			if it.caches != "" {
				sites = append(sites, it.caches)
			}
			for _, cache := range e.MethodCaches(m) {
				sites = append(sites, fmt.Sprintf("pc %d: %s", cache.PC, receivers(p, cache, n, namers)))
			}
			it.caches = strings.Join(sites, " | ")
			all[key] = it
		}
	}
	return all
}

func receivers(p *profile.Profile, cache profile.Cache, own *namer, namers []namer) string {
	var types []string
	for _, t := range cache.Types() {
		if extra, ok := t.Extra(); ok {
			types = append(types, strings.TrimPrefix(own.descriptor(p.Descriptors()[extra]).text, own.annotation))
		} else {
			position, index := t.ID()
			types = append(types, strings.TrimPrefix(namers[position].class(index).text, namers[position].annotation))
		}
	}
	slices.Sort(types)
	return cmp.Or(strings.Join(types, ", "), cache.Kind().String())
}
