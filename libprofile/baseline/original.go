package baseline

import (
	"maps"
	"slices"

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
	return x.pickSource(table)
}

// pickSource reads rules as R8 does, even if they are a listing of this build.
func (x *Index) pickSource(table *ruleTable) (picks, *ruleSet, error) {
	p, set := x.newPicks(), table.newSet()
	replaced := x.replacedClasses()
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
		for _, name := range replaced[c] {
			p.takeOver(set, c, name)
		}
	})
	x.matchInlined(set)
	if err := x.pickGenerated(p, set, replaced); err != nil {
		return picks{}, nil, err
	}
	if x.mapping.Header().CompilerAtLeast(8, 6, 14) {
		if err := x.addHoldersAndSupertypes(p); err != nil {
			return picks{}, nil, err
		}
	}
	return p, set, nil
}

// matchInlined finds the rules for code that R8 inlined.
func (x *Index) matchInlined(set *ruleSet) {
	// A class has to pass the wildcards only once if its methods come together.
	byClass := make(map[string][]r8map.Method)
	for m := range x.mapping.Inlinings() {
		methods, seen := byClass[m.Class]
		if !seen {
			set.class(m.Class, Inlined)
		}
		if methods != nil || !seen && set.coversMethodsOf(m.Class) {
			methods = append(methods, m)
		}
		byClass[m.Class] = methods
	}
	for _, methods := range byClass {
		for _, m := range methods {
			set.method(m, Inlined)
		}
	}
}

// replacedClasses lists, by the class that took their place, the classes that
// left no code in the app.
func (x *Index) replacedClasses() map[*class][]string {
	replaced := make(map[*class][]string)
	residuals := x.mapping.ReplacedClasses()
	for _, original := range slices.Sorted(maps.Keys(residuals)) {
		if c := x.byName[residuals[original]]; c != nil {
			replaced[c] = append(replaced[c], original)
		}
	}
	return replaced
}

// takeOver gives c the rules for a class that it replaced, such as its interface.
// A wildcard is no use for methods, as nothing shows which ones that class had.
func (p picks) takeOver(set *ruleSet, c *class, replaced string) {
	p.classes[c.id] = set.class(replaced, Matched) || p.classes[c.id]
	for i := 0; i < len(c.methods) && set.coversMethodsOf(replaced); i++ {
		p.flags[c.methods[i].id] |= c.methods[i].flagsInPlaceOf(set, replaced)
	}
}

// flagsInPlaceOf returns the flags of the rules that spell m out as a method of a
// class that its own replaced.
func (m *method) flagsInPlaceOf(set *ruleSet, replaced string) profile.Flags {
	if !m.isInstanceMethod() {
		return 0
	}
	return set.hit(set.exactMethod(m.asMemberOf(replaced)), Matched)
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
	if name := m.name(); set.coversMethodsOf(name.Class) && !r8map.IsSynthetic(name.Class, name.Name) {
		flags |= set.hit(set.exactMethod(name), Matched)
	}
	return flags
}

// flagsAsMemberOf joins the flags of the methods with m's signature in some
// original classes. A source method without line numbers leaves no other trace
// in the method that R8 merges it into.
func (m *method) flagsAsMemberOf(set *ruleSet, classes ...string) (flags profile.Flags) {
	if m.isInstanceMethod() && !r8map.IsSynthetic("", m.original().Name) {
		for _, class := range classes {
			name := m.asMemberOf(class)
			if flags |= set.method(name, Matched); set.asked != nil {
				set.asked(m, name)
			}
		}
	}
	return flags
}

func (m *method) asMemberOf(class string) r8map.Method {
	name := m.original()
	name.Class = class
	return name
}

func (m *method) isInstanceMethod() bool { return m.Access&(dex.Static|dex.Constructor) == 0 }

// addHoldersAndSupertypes picks the class of each picked method, and every
// supertype of a picked class.
func (x *Index) addHoldersAndSupertypes(p picks) error {
	for id, flags := range p.flags {
		if flags != 0 {
			p.classes[x.methods[id].owner.id] = true
		}
	}
	var queue []*class
	for _, c := range x.classes {
		if p.classes[c.id] {
			queue = append(queue, c)
		}
	}
	for len(queue) > 0 {
		supers, err := x.supertypes(queue[len(queue)-1])
		if err != nil {
			return err
		}
		queue = queue[:len(queue)-1]
		for _, super := range supers {
			if !p.classes[super.id] {
				p.classes[super.id] = true
				queue = append(queue, super)
			}
		}
	}
	return nil
}

// supertypes returns those of c's superclass and interfaces that the app defines.
func (x *Index) supertypes(c *class) (supers []*class, err error) {
	add := func(t dex.TypeIndex) {
		if super := x.byName[c.in.file.Type(t)]; super != nil {
			supers = append(supers, super)
		}
	}
	if c.HasSuper {
		add(c.Super)
	}
	interfaces, err := c.in.file.Interfaces(c.Class)
	if err != nil {
		return nil, c.in.Wrap(err)
	}
	for i := range interfaces.Len() {
		add(interfaces.At(i))
	}
	return supers, nil
}
