package baseline

import (
	"slices"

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
	set, replaced := s.table.newSet(), x.replacedClasses()
	set.matchAll(x.classes, func(set *ruleSet, c *class) {
		entry := held[c.in]
		if entry == nil {
			return
		}
		if entry.Classes.Has(c.Type) {
			set.class(c.residual, Matched)
			for _, name := range slices.Concat(c.names(), replaced[c]) {
				set.class(name, Matched)
			}
		}
		for j := range c.methods {
			if m := &c.methods[j]; entry.Flags(m.Index) != 0 {
				if set.method(m.residual(), Matched); x.mapping != nil {
					m.flagsByName(set)
					set.hit(set.exactMethod(m.name()), Matched) // a listing has made-up names too
					if len(c.merged) > 0 || !m.hasOrigins() {
						m.flagsAsMemberOf(set, c.names()...)
					}
					for _, name := range replaced[c] {
						m.flagsInPlaceOf(set, name)
					}
					if m.residualName() == "<init>" && len(c.merged)+len(replaced[c]) > 0 {
						// It may stand for any constructor of the classes that R8 merged.
						for _, name := range slices.Concat(c.names(), replaced[c]) {
							set.constructorFlags(name, m, Matched)
						}
					}
				}
			}
		}
	})
	return set.outcomes()
}

// MadeByR8 reports whether a DEX file says that R8 wrote it.
func MadeByR8(file *dex.File) bool { return len(r8Markers(file)) > 0 }
