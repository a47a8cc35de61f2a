package convert

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// A class that an entry's DEX file has no id for is an extra descriptor from
// format 015 on, and before that a type id in the DEX file of another entry.

// mapCaches is [profile.Entry.MapCacheTypes], counting the caches that it spoils.
func (c *converter) mapCaches(e *profile.Entry, translate func(profile.Type) (profile.Type, bool)) {
	missing := func() (n int) {
		for _, cache := range e.Caches() {
			if cache.Kind() == profile.MissingTypes {
				n++
			}
		}
		return n
	}
	before := missing()
	e.MapCacheTypes(translate)
	c.losses[CachedTypes] += missing() - before
}

// localizeTypes replaces each cached type that lies in another entry by the
// entry's own id for it, or else by an extra descriptor.
func (c *converter) localizeTypes() (err error) {
	load := func(e *profile.Entry) *dex.File {
		if c.pairs[e].Fit != app.Exact {
			return nil
		}
		file, loadErr := c.pairs[e].Dex.Load()
		err = cmp.Or(err, loadErr)
		return file
	}
	for _, e := range c.p.Entries() {
		c.mapCaches(e, func(t profile.Type) (profile.Type, bool) {
			position, index := t.ID()
			if _, extra := t.Extra(); extra || position == e.Position() {
				return t, true
			}
			own, other := load(e), load(c.p.Entries()[position])
			if own == nil || other == nil {
				return 0, false
			}
			descriptor := other.Type(index)
			if id, ok := own.FindType(descriptor); ok {
				return e.Type(id), true
			}
			if !dex.ValidDescriptor(descriptor) {
				return 0, false
			}
			i, full := c.p.AddDescriptor(descriptor)
			return profile.ExtraType(i), full == nil && e.NumTypes+int(i) <= profile.MaxTypeIndex
		})
	}
	return err
}

// placeExtras replaces each extra descriptor by a type id in one of the app's
// DEX files, where any has one.
func (c *converter) placeExtras(v codec.Version) error {
	homes, err := c.findHomes()
	if err != nil {
		return err
	}
	type place struct {
		dex        *app.Dex
		annotation string
	}
	entries := map[place]*profile.Entry{}
	for _, e := range c.p.Entries() {
		if _, _, annotation := e.Key.Parts(); c.pairs[e].Fit == app.Exact {
			entries[place{c.pairs[e].Dex, annotation}] = e
		}
	}
	// locate returns the entry and the id for a descriptor that from uses.
	locate := func(from *profile.Entry, i profile.DescriptorIndex) (*profile.Entry, dex.TypeIndex) {
		if homes == nil || homes[i].dex == nil || c.pairs[from].Fit != app.Exact {
			return nil, 0
		}
		_, _, annotation := from.Key.Parts()
		at := place{homes[i].dex, annotation}
		if entries[at] == nil {
			entries[at] = c.addSibling(from, at.dex, v)
		}
		return entries[at], homes[i].index
	}

	for _, e := range slices.Clone(c.p.Entries()) {
		for i := range e.ExtraClasses.All() {
			home, index := locate(e, i)
			if home == nil {
				c.losses[ExtraClasses]++
				continue
			}
			home.Classes.Add(index)
			if position := homes[i].position; !homes[i].defined && v == codec.V001 {
				c.losses[UndefinedClasses]++
				home.Classes.Remove(index)
			} else if homes[i].defined && (v == codec.V001 || !home.ClassDefs.Empty()) {
				home.ClassDefs.Add(position)
			}
		}
		e.ExtraClasses.Clear()
		c.mapCaches(e, func(t profile.Type) (profile.Type, bool) {
			i, extra := t.Extra()
			if !extra {
				return t, true
			}
			if home, index := locate(e, i); home != nil {
				return home.Type(index), true
			}
			return 0, false
		})
	}
	return nil
}

// home is the DEX file that defines a class or, if none does, one that refers to it.
type home struct {
	dex      *app.Dex
	index    dex.TypeIndex
	defined  bool
	position dex.ClassIndex
}

// findHomes returns a home for each extra descriptor, or nil without the app.
func (c *converter) findHomes() ([]home, error) {
	if c.App == nil || len(c.p.Descriptors()) == 0 {
		return nil, nil
	}
	files, err := app.LoadAll(c.App.Dex)
	if err != nil {
		return nil, err
	}
	homes := make([]home, len(c.p.Descriptors()))
	for i, descriptor := range c.p.Descriptors() {
		for n := 0; n < len(files) && !homes[i].defined; n++ {
			if index, ok := files[n].FindType(descriptor); ok {
				if position, defined := files[n].FindClass(index); defined || homes[i].dex == nil {
					homes[i] = home{c.App.Dex[n], index, defined, position}
				}
			}
		}
	}
	return homes, nil
}

// addSibling adds an entry for d, keyed in the style of e's key. It returns nil
// if that key is taken.
func (c *converter) addSibling(e *profile.Entry, d *app.Dex, v codec.Version) *profile.Entry {
	apk, _, annotation := e.Key.Parts()
	id, name := d.DexID, d.Name
	if apk != "" && (d.Module != "" || c.pairs[e].Dex.Module != "") {
		apk, name, _ = d.Key.Parts()
	}
	id.Key = profile.JoinKey(apk, name, v.KeySeparator()).Annotated(annotation)
	added, err := c.p.AddEntry(id)
	if err != nil {
		return nil
	}
	c.pairs[added] = app.Pair{Entry: added, Dex: d, Fit: app.Exact}
	return added
}
