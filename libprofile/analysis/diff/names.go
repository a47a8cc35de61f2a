package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// A namer names the indexes of one entry: by its DEX file, or as numbers.
type namer struct {
	label      string      // the entry's, the same on both sides
	annotation string      // "{package}", or ""
	build      *namedBuild // nil if the DEX file is not at hand
	number     int
}

// namersOf finds each entry's DEX file in the first of builds that has it.
func namersOf(p *profile.Profile, builds ...*namedBuild) []namer {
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
		for i, pair := range b.App.Pair(p) {
			if pair.Fit == app.Exact && namers[i].build == nil {
				namers[i].build, namers[i].number = b, slices.Index(b.App.Dex, pair.Dex)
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
	if n.build == nil || int(i) >= n.build.names.Files[n.number].NumMethods() {
		return n.numbered("method", int(i))
	}
	return name{text: n.annotation + n.build.names.Method(n.number, i).String()}
}

func (n *namer) class(t dex.TypeIndex) name {
	if n.build == nil || int(t) >= n.build.names.Files[n.number].NumTypes() {
		return n.numbered("type", int(t))
	}
	return n.descriptor(n.build.names.Files[n.number].Type(t))
}

func (n *namer) classDef(i dex.ClassIndex) name {
	if n.build == nil || int(i) >= n.build.names.Files[n.number].NumClasses() {
		return n.numbered("class definition", int(i))
	}
	return n.class(n.build.names.Files[n.number].Class(i).Type)
}

func (n *namer) descriptor(descriptor string) name {
	if n.build != nil {
		descriptor = n.build.names.OriginalClass(descriptor)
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
