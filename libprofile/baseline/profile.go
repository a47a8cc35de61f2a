package baseline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// profileOf turns picks into the profile that Gradle would write for them.
func (x *Index) profileOf(picked picks) (*profile.Profile, error) {
	p := new(profile.Profile)
	listsReferences := slices.ContainsFunc(x.dexes, func(d *dexCode) bool { return pluginListsReferences(d.Dex) })
	for _, d := range x.dexes {
		flags := make([]profile.Flags, len(d.methods))
		for i, m := range d.methods {
			if m != nil {
				flags[i] = picked.flags[m.id]
			}
		}
		if listsReferences {
			x.flagReferences(d, picked, flags)
		}
		var classes []*class
		for i := range d.classes {
			if c := &d.classes[i]; picked.classes[c.id] {
				classes = append(classes, c)
			}
		}
		if len(classes) == 0 && !slices.ContainsFunc(flags, func(f profile.Flags) bool { return f != 0 }) {
			continue
		}
		id := d.DexID
		id.Key = profile.Key(d.Name)
		entry, err := p.AddEntry(id)
		if err != nil {
			return nil, d.Wrap(err)
		}
		for _, c := range classes {
			entry.Classes.Add(c.Type)
			entry.ClassDefs.Add(c.position)
		}
		for i, f := range flags {
			if f != 0 {
				entry.AddMethod(dex.MethodIndex(i), f)
			}
		}
	}
	p.Sort(func(a, b *profile.Entry) int { return cmp.Compare(a.Key, b.Key) })
	return p, nil
}

// pluginListsReferences reports whether the Android Gradle plugin that built d
// matches rules against every method id of a DEX file, and not just against the
// methods that the file defines. Version 8.13.2 does, and 9.0.0 does not.
func pluginListsReferences(d *app.Dex) bool {
	major, _, _ := strings.Cut(d.PluginVersion(), ".")
	n, err := strconv.Atoi(major)
	return err == nil && n < 9
}

// flagReferences fills in flags, by method id, for the methods that d only refers to.
func (x *Index) flagReferences(d *dexCode, picked picks, flags []profile.Flags) {
	var direct *ruleSet
	if picked.direct != nil {
		direct = picked.direct.newSet()
	}
	for i, defined := range d.methods {
		if defined != nil {
			continue
		}
		index := dex.MethodIndex(i)
		if m := x.definition(d, index); m != nil {
			flags[i] = picked.flags[m.id]
		} else if direct != nil && direct.coversMethodsOf(d.file.Type(d.file.Method(index).Class)) {
			flags[i] = direct.method(methodRef(d.file, index), Matched)
		}
	}
}
