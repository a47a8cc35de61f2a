package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Held matches the rules of a selection against the part of the app that a profile
// holds, under both its names. A rule is [Matched] if the profile has anything that
// it names. entries has an entry or nil for each DEX file.
func (x *Index) Held(s *Selection, entries []*profile.Entry) Outcomes {
	held := map[*dexCode]*profile.Entry{}
	for i, d := range x.dexes {
		held[d] = entries[i]
	}
	set := s.table.newSet()
	set.matchAll(x.classes, func(set *ruleSet, c *class) {
		entry := held[c.in]
		if entry == nil {
			return
		}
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
	})
	return set.outcomes()
}

// MadeByR8 reports whether a DEX file says that R8 wrote it.
func MadeByR8(file *dex.File) bool { return len(r8Markers(file)) > 0 }
