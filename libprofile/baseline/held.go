package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Held matches rules against the part of the app that a profile holds, under
// both its names. A rule is [Matched] if the profile has anything that it names.
// entries has an entry or nil for each DEX file.
func (x *Index) Held(files []*rules.File, entries []*profile.Entry) Outcomes {
	set := newRuleSet(files)
	for i, d := range x.dexes {
		entry := entries[i]
		for k := 0; entry != nil && k < len(d.classes); k++ {
			c := &d.classes[k]
			if entry.Classes.Has(c.Type) {
				set.class(c.residual, Matched)
				for _, name := range c.names() {
					set.class(name, Matched)
				}
			}
			for j := range c.methods {
				if m := &c.methods[j]; entry.Flags(m.Index) != 0 {
					if set.method(m.residual(), Matched); x.mapping != nil {
						m.flagsByName(set)
						if len(c.merged) > 0 || !m.hasOrigins() {
							m.flagsAsMemberOf(set, c.names()...)
						}
					}
				}
			}
		}
	}
	return set.outcomes()
}

// MadeByR8 reports whether a DEX file says that R8 wrote it.
func MadeByR8(file *dex.File) bool { return len(r8Markers(file)) > 0 }
