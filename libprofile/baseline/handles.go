package baseline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A Handle is a name by which a rule reaches a class or a method of the app.
type Handle struct {
	// Name has only the Class for a class. A constructor whose parameters R8 lost has
	// no Proto, and any rule that spells out a constructor of its class reaches it.
	Name  r8map.Method
	Reach Reach
	// Dex and Index say where the app defines a method, unless it was inlined.
	Dex   int
	Index dex.MethodIndex
	// Class is the original name of the class that a class's handle leads to.
	Class string
}

// Reach says which rules use a [Handle].
type Reach uint8

// The reaches.
const (
	// AnyRule is for rules that spell the name out, and for wildcards.
	AnyRule Reach = iota + 1
	// ExactRule is only for rules that spell the name out.
	ExactRule
	// InlinedCode is a name that makes a rule [Inlined], as does its class. It selects nothing.
	InlinedCode
	// ResidualRule is for any rule in a file that has the DEX files' own names,
	// and not those of the mapping.
	ResidualRule
)

// Handles calls visit with each name that [Index.Select] holds rules against, so
// that a caller can match rules later without the app. A handle may come more
// than once, and the order is always the same. Generated code that merely follows
// a selected method has none.
func (x *Index) Handles(visit func(Handle)) error {
	x.ResidualHandles(visit)
	return x.OriginalHandles(visit)
}

// ResidualHandles is [Index.Handles] for those with the reach [ResidualRule].
func (x *Index) ResidualHandles(visit func(Handle)) {
	if x.mapping != nil {
		x.dexHandles(ResidualRule, visit)
	}
}

// OriginalHandles is [Index.Handles] for all the others.
func (x *Index) OriginalHandles(visit func(Handle)) error {
	if x.mapping == nil {
		x.dexHandles(AnyRule, visit)
		return nil
	}
	for name := range x.mapping.Inlinings() {
		visit(Handle{Name: name, Reach: InlinedCode})
	}
	return x.mappedHandles(visit)
}

// dexHandles goes the way of [Index.pickDirect].
func (x *Index) dexHandles(reach Reach, visit func(Handle)) {
	for d, code := range x.dexes {
		for i := range code.classes {
			c := &code.classes[i]
			visit(Handle{Name: r8map.Method{Class: c.residual}, Reach: reach, Class: c.name})
			for k := range c.methods {
				visit(Handle{Name: c.methods[k].residual(), Reach: reach, Dex: d, Index: c.methods[k].Index})
			}
		}
	}
}

// mappedHandles goes the way of [Index.pickOriginal].
func (x *Index) mappedHandles(visit func(Handle)) error {
	var d int
	member := func(m *method, name r8map.Method, reach Reach) {
		visit(Handle{Name: name, Reach: reach, Dex: d, Index: m.Index})
	}
	replaced := x.replacedClasses()
	t := &tracer{generatedCode: x.newGeneratedCode(replaced), set: newRuleSet(nil)}
	t.set.asked = func(m *method, name r8map.Method) { member(m, name, AnyRule) }
	for d = range x.dexes {
		for i := range x.dexes[d].classes {
			c := &x.dexes[d].classes[i]
			names := replaced[c]
			if !c.synthesized {
				names = append(c.names(), names...)
			}
			for _, name := range names {
				visit(Handle{Name: r8map.Method{Class: name}, Reach: AnyRule, Class: c.name})
			}
			for k := range c.methods {
				m := &c.methods[k]
				own, isOrigin := m.name(), false
				for origin := range m.origins {
					isOrigin = isOrigin || origin == own
					member(m, origin, AnyRule)
				}
				if !isOrigin && !r8map.IsSynthetic(own.Class, own.Name) {
					member(m, own, ExactRule)
				}
				for _, name := range replaced[c] {
					if m.isInstanceMethod() {
						member(m, m.asMemberOf(name), ExactRule)
					}
				}
			}
			if t.traceDefinitions(c); t.err != nil {
				return t.err
			}
		}
	}
	return t.constructorHandles(visit)
}

// constructorHandles is for the constructors of merged classes, which only their callers show.
func (t *tracer) constructorHandles(visit func(Handle)) error {
	if !slices.ContainsFunc(t.merged, func(c *mergedClass) bool { return c != nil }) {
		return nil
	}
	seen := make(map[Handle]bool)
	t.set.askedConstructors = func(class string, m *method, outcome Outcome) {
		h := Handle{Name: m.asMemberOf(class), Reach: InlinedCode}
		if outcome == Matched {
			h.Reach, h.Dex, h.Index = AnyRule, slices.Index(t.dexes, m.owner.in), m.Index
		}
		if !seen[h] {
			seen[h] = true
			visit(h)
			h.Name.Name, h.Name.Proto = "<init>", ""
			visit(h)
		}
	}
	t.findUses()
	for i := 0; i < len(t.classes) && t.err == nil; i++ {
		t.effects, t.ifShared = t.effects[:0], t.ifShared[:0] // which are of no use here
		t.traceUses(t.classes[i])
	}
	return t.err
}
