// Package convert changes a profile so that another format can hold it. Facts
// that the new format needs come from the app or the .profm, and are never
// guessed; whatever it has no room for is reported.
package convert

import (
	"errors"
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Facts are the sources of what a profile's format leaves out. Either may be
// nil. An entry's own DEX file outranks the .profm.
type Facts struct {
	App  *app.App
	Meta *codec.Meta
}

// To changes p so that format v can hold it, and returns what had to go. Keys
// change only in their separator. After an error, p is partly changed.
//
// With the app, cached types are translated between the formats' two ways of
// naming a class from another DEX file, which may add entries to p.
func To(p *profile.Profile, v codec.Version, facts Facts) ([]Loss, error) {
	c, err := newConverter(p, facts)
	if err != nil {
		return nil, err
	}
	if err := c.complete(needs{methodCount: v.HasFlags(), typeCount: v.HasSections(), classDefs: v == codec.V001, classTypes: v != codec.V001}); err != nil {
		return nil, fmt.Errorf("format %s %w", v, err)
	}
	c.fitFlags(v)
	if v == codec.V001 {
		c.dropCaches()
		c.countUndefinedClasses()
	}
	if v.HasSections() {
		err = c.localizeTypes()
	} else {
		c.dropNoPreload()
		err = c.placeExtras(v)
	}
	if err != nil {
		return nil, err
	}
	return c.losses.list(), p.Rekey(func(e *profile.Entry) profile.Key {
		apk, name, _ := e.Key.Parts()
		if apk == "" || name == dex.EntryName(1) {
			return e.Key
		}
		return e.Key.Renamed(apk, name, v.KeySeparator())
	})
}

// ToShipped changes p into what an app ships: format 010 without inline caches,
// under the bare names of a's DEX files and sorted by them. Every entry must
// have its DEX file in a. Entries for one file are merged.
func ToShipped(p *profile.Profile, a *app.App) ([]Loss, error) {
	c, err := newConverter(p, Facts{App: a})
	if err != nil {
		return nil, err
	}
	c.dropNoPreload()
	p.Filter((*profile.Entry).HasData)
	for _, e := range p.Entries() {
		if c.pairs[e].Fit != app.Exact {
			return nil, errors.New(c.pairs[e].Misfit())
		}
	}
	c.fitFlags(codec.V010)
	c.dropCaches()
	if err := c.placeExtras(codec.V010); err != nil {
		return nil, err
	}
	if err := c.complete(needs{classDefs: true, classTypes: true}); err != nil {
		return nil, err
	}
	c.countUndefinedClasses()

	shipped := new(profile.Profile)
	for _, from := range p.Entries() {
		d := c.pairs[from].Dex
		id, err := d.ShippedID()
		if err != nil {
			return nil, err
		}
		file, err := d.Load()
		if err != nil {
			return nil, err
		}
		to, err := shipped.AddEntry(id)
		if err != nil {
			return nil, err
		}
		// Only defined classes stay, so that the .profm lists the same ones.
		for position := range from.ClassDefs.All() {
			to.ClassDefs.Add(position)
			to.Classes.Add(file.Class(position).Type)
		}
		for flag := range profile.AppFlags.Each {
			to.With(flag).Union(*from.With(flag))
		}
	}
	shipped.Filter((*profile.Entry).HasData)
	SortByKey(shipped)
	*p = *shipped
	return c.losses.list(), nil
}

// SortByKey puts p's entries in the order that profgen writes them in.
func SortByKey(p *profile.Profile) {
	p.Sort(func(a, b *profile.Entry) int { return strings.Compare(string(a.Key), string(b.Key)) })
}

// Meta returns the .profm that goes with p, and fills in p's type counts and
// class definitions on the way.
func Meta(p *profile.Profile, facts Facts) (*codec.Meta, error) {
	c, err := newConverter(p, facts)
	if err != nil {
		return nil, err
	}
	if err := c.complete(needs{typeCount: true, classDefs: true}); err != nil {
		return nil, fmt.Errorf("a .profm %w", err)
	}
	return codec.MetaOf(p), nil
}

// Install gives p the keys that format v has on a device where the app's APK is
// named apk, which is nearly always [app.BaseAPK]. a may be nil; if not, a DEX
// file's real name outranks the one in its key.
func Install(p *profile.Profile, v codec.Version, apk string, a *app.App) error {
	pairs := a.Pair(p)
	return p.Rekey(func(e *profile.Entry) profile.Key {
		_, name, _ := e.Key.Parts()
		file := apk
		if pair := pairs[e.Position()]; pair.Fit == app.Exact {
			if name = pair.Dex.Name; pair.Dex.Module != "" {
				file, name, _ = pair.Dex.Key.Parts()
			}
		}
		return e.Key.Renamed(file, name, v.KeySeparator())
	})
}

// Encode returns an app's profile with the bytes that profgen and
// profileinstaller write, or a boot profile with ART's. A limit of 0 means the
// format's own.
func Encode(p *profile.Profile, v codec.Version, limit int) ([]byte, error) {
	return codec.Encoder{Version: v, SizeLimit: limit, EmptyRecords: !v.IsBoot()}.Encode(p)
}
