package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// pickOriginal matches rules against original names. R8 carries a profile
// through each of its steps; this estimates the result from their traces.
func (x *Index) pickOriginal(table *ruleTable) (picks, *ruleSet, error) {
	if p, set, ok := x.pickListed(table); ok {
		return p, set, nil
	}
	p, set := x.newPicks(), table.newSet()
	set.matchAll(x.classes, func(set *ruleSet, c *class) {
		// R8 applies rules before it makes any class, so none can name one.
		if !c.synthesized {
			for _, name := range c.names() {
				p.classes[c.id] = set.class(name, Matched) || p.classes[c.id]
			}
		}
		for i := range c.methods {
			p.flags[c.methods[i].id] = c.methods[i].flagsByName(set)
		}
	})
	for m := range x.mapping.Inlinings() {
		set.class(m.Class, Inlined)
		set.method(m, Inlined)
	}
	if err := x.pickGenerated(p); err != nil {
		return picks{}, nil, err
	}
	// R8 8.5 does not do this, and 8.7 does.
	if x.mapping.Header().CompilerAtLeast(8, 6) {
		if err := x.addHoldersAndSupertypes(p); err != nil {
			return picks{}, nil, err
		}
	}
	return p, set, nil
}

// flagsByName joins the flags of the source methods that m stands for. Those
// merely inlined into it do not count, as they do not for R8.
func (m *method) flagsByName(set *ruleSet) profile.Flags {
	var flags profile.Flags
	for origin := range m.origins {
		flags |= set.method(origin, Matched)
	}
	// Index.Rules names a method that R8 reshaped, and its output may have been
	// edited since. Only a name that each build numbers afresh is not trusted.
	if name := m.name(); !r8map.IsSynthetic(name.Class, name.Name) {
		flags |= set.hit(set.exactMethod(name), Matched)
	}
	// Source methods without line numbers leave no trace in the method that R8
	// merges them into, but they had its signature.
	guess := m.original()
	if !m.hasOrigins() && !m.owner.synthesized && m.isInstanceMethod() && !r8map.IsSynthetic("", guess.Name) {
		for _, guess.Class = range m.owner.names() {
			flags |= set.method(guess, Matched)
		}
	}
	return flags
}

func (m *method) hasOrigins() bool {
	for range m.origins {
		return true
	}
	return false
}

func (m *method) isInstanceMethod() bool { return m.Access&(dex.Static|dex.Constructor) == 0 }

// addHoldersAndSupertypes picks the class of each picked method, and every
// supertype of a picked class.
func (x *Index) addHoldersAndSupertypes(p picks) error {
	for _, m := range x.methods {
		if p.flags[m.id] != 0 {
			p.classes[m.owner.id] = true
		}
	}
	var queue []*class
	for _, c := range x.classes {
		if p.classes[c.id] {
			queue = append(queue, c)
		}
	}
	for len(queue) > 0 {
		c := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		add := func(t dex.TypeIndex) {
			if super := x.byName[c.in.file.Type(t)]; super != nil && !p.classes[super.id] {
				p.classes[super.id] = true
				queue = append(queue, super)
			}
		}
		if c.HasSuper {
			add(c.Super)
		}
		interfaces, err := c.in.file.Interfaces(c.Class)
		if err != nil {
			return c.in.Wrap(err)
		}
		for i := range interfaces.Len() {
			add(interfaces.At(i))
		}
	}
	return nil
}
