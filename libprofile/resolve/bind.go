package resolve

import (
	"fmt"
	"iter"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Binding is a profile entry and the DEX file that it describes. Every index in
// the entry has a name in that file.
type Binding struct {
	Entry      *profile.Entry
	Dex        *app.Dex // nil if the entry matches none
	Annotation string

	profile  *profile.Profile
	siblings []Binding // by position, for cached types in other entries
}

// Bind pairs each entry of p with the first of dexes that has its key and
// checksum, as ART does. The result has a binding for every entry, in order. It
// loads nothing.
//
// It is an error if an entry matches a file whose counts it contradicts. The
// bindings are returned even so, with that entry unmatched.
func Bind(p *profile.Profile, dexes []*app.Dex) (bindings []Binding, err error) {
	bindings = make([]Binding, len(p.Entries()))
	for i, e := range p.Entries() {
		bindings[i] = Binding{Entry: e, profile: p, siblings: bindings}
		for _, d := range dexes {
			annotation, ok := d.Matches(e)
			if !ok {
				continue
			}
			if misfit := checkFit(e, d); misfit == nil {
				bindings[i].Dex, bindings[i].Annotation = d, annotation
			} else if err == nil {
				err = fmt.Errorf("entry %q has the checksum of %s, but %w", e.Key, d.Location, misfit)
			}
			break
		}
	}
	return bindings, err
}

// BindPairs is [Bind] for entries that the caller has paired already: dexes[i],
// which may be nil, is the file of p's entry i, whatever their keys.
func BindPairs(p *profile.Profile, dexes []*app.Dex) ([]Binding, error) {
	bindings := make([]Binding, len(p.Entries()))
	for i, e := range p.Entries() {
		_, _, annotation := e.Key.Parts()
		bindings[i] = Binding{e, dexes[i], annotation, p, bindings}
		if dexes[i] == nil {
			continue
		}
		if misfit := checkFit(e, dexes[i]); misfit != nil {
			return nil, fmt.Errorf("entry %q has the checksum of %s, but %w", e.Key, dexes[i].Location, misfit)
		}
	}
	return bindings, nil
}

func checkFit(e *profile.Entry, d *app.Dex) error {
	if e.NumMethods != profile.Unknown && e.NumMethods != d.NumMethods {
		return fmt.Errorf("counts %d methods where that file has %d", e.NumMethods, d.NumMethods)
	}
	if end := e.Methods(profile.AllFlags).End(); end > d.NumMethods {
		return fmt.Errorf("names method %d where that file has only %d", end-1, d.NumMethods)
	}
	if end := max(e.Classes.End(), e.NoPreload.End()); end > d.NumTypes {
		return fmt.Errorf("names type %d where that file has only %d", end-1, d.NumTypes)
	}
	return nil
}

// NamesData reports whether the entry holds a class or a method, and has a DEX
// file to name it.
func (b Binding) NamesData() bool { return b.Dex != nil && b.Entry.HasData() }

// Classes yields the descriptors of the entry's classes. f is b.Dex, loaded.
func (b Binding) Classes(f *dex.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for t := range b.ClassIDs(f).All() {
			if !yield(f.Type(t)) {
				return
			}
		}
		for i := range b.Entry.ExtraClasses.All() {
			if !yield(b.profile.Descriptors()[i]) {
				return
			}
		}
	}
}

// ClassIDs returns the entry's classes that have a type id, even if it comes
// from format 001, which numbers them otherwise. f is b.Dex, loaded.
func (b Binding) ClassIDs(f *dex.File) profile.Set[dex.TypeIndex] {
	var ids profile.Set[dex.TypeIndex]
	ids.Union(b.Entry.Classes)
	for i := range b.Entry.ClassDefs.All() {
		if int(i) < f.NumClasses() {
			ids.Add(f.Class(i).Type)
		}
	}
	return ids
}

// nameCache spells a cache's types. If the DEX file of one is not at hand, the
// result is missing types.
func (b Binding) nameCache(c profile.Cache) (rules.Cache, error) {
	named := rules.Cache{Megamorphic: c.Kind() == profile.Megamorphic, MissingTypes: c.Kind() == profile.MissingTypes}
	for _, t := range c.Types() {
		if i, extra := t.Extra(); extra {
			named.Types = append(named.Types, b.profile.Descriptors()[i])
			continue
		}
		position, index := t.ID()
		home := b.siblings[position].Dex
		if home == nil || int(index) >= home.NumTypes {
			return rules.Cache{MissingTypes: true}, nil
		}
		f, err := home.Load()
		if err != nil {
			return named, err
		}
		named.Types = append(named.Types, f.Type(index))
	}
	return named, nil
}

// ExplainUnmatched says why an entry matches none of dexes, and what to do.
func ExplainUnmatched(e *profile.Entry, dexes []*app.Dex) string {
	for _, d := range dexes {
		if d.Checksum == e.Checksum {
			return fmt.Sprintf("it was made under another key: entry %q has the checksum of %s, whose key here is %q",
				e.Key, d.Name, d.Key)
		}
	}
	for _, d := range dexes {
		if _, ok := e.Key.Names(d.Key); ok {
			return fmt.Sprintf("it is for another build: entry %q has checksum %08x, but that dex file has %08x",
				e.Key, e.Checksum, d.Checksum)
		}
	}
	return fmt.Sprintf("it is for another app or build: no dex file has the key or the checksum of entry %q (%08x)", e.Key, e.Checksum)
}
