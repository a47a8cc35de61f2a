package migrate

import (
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/r8map"
)

// trust is which names mean the same in both builds.
type trust struct {
	plain    bool // such as a person writes
	short    bool // such as an obfuscator gives out
	numbered bool // with a compiler's counter in them
	mapped   bool // classes and methods go by their original names
}

// judgeNames finds out which names mean the same in both builds. Without
// mappings it pairs the code without any names, and sees whether they agree. A
// patched app passes; one that was obfuscated again does not.
func judgeNames(old, next *graph) (trust, error) {
	// An original name and an obfuscated one cannot be compared.
	readable := func(g *graph) bool { return g.names.Mapped() || !g.obfuscated }
	switch {
	case slices.EqualFunc(old.dexes, next.dexes, func(a, b *app.Dex) bool { return a.SameDex(b.DexID) }):
		return trust{plain: true, short: true, numbered: true}, nil
	case (old.names.Mapped() || next.names.Mapped()) && readable(old) && readable(next):
		// A short original name may be that of a library that came obfuscated.
		return trust{plain: true, mapped: true}, nil
	}
	if err := match(old, next, trust{}); err != nil {
		return trust{}, err
	}
	oldID, nextID := baseline.MapID(old.files), baseline.MapID(next.files)
	e := weigh(old, next)
	e.ranR8Again = oldID != nextID && oldID != "" && nextID != ""
	plain := e.trustsPlain()
	return trust{plain: plain, short: plain && e.trustsShort()}, nil
}

// trustsShort is the rule for names such as "a" and "zzab".
func (e evidence) trustsShort() bool {
	const fewNames = 20
	obfuscated := 10*e.shortMethods >= e.methods
	switch {
	case e.shortRenamed, obfuscated && e.ranR8Again:
		return false
	case obfuscated || e.shortMethods >= fewNames:
		return 4*e.shortUnchanged >= 3*e.shortMethods
	}
	return true
}

// trustsPlain is the rule for all other names. People rename code too, but only
// an obfuscator with a dictionary hands the old names on to other code.
func (e evidence) trustsPlain() bool {
	const fewReuses = 4
	return e.plainReused < fewReuses || 200*e.plainReused < e.paired
}

// evidence is what a match without names says about the names.
type evidence struct {
	paired, plainReused      int // classes and methods
	shortRenamed, ranR8Again bool
	// Of the methods with code, those that have a short name or class, and of
	// those, the ones that have the same shape under the same name in both builds.
	methods, shortMethods, shortUnchanged int
}

func weigh(old, next *graph) (e evidence) {
	type named struct{ class, name string }
	type shaped struct {
		named
		shape hash
	}
	nameOf := func(n *node) named {
		if n.kind == class {
			return named{class: n.name}
		}
		return named{n.class.name, n.name}
	}
	names, shapes := map[named]bool{}, map[*graph]map[shaped]bool{old: {}, next: {}}
	for g, own := range shapes {
		for n := range g.nodes {
			if n.kind != field && g == next {
				names[nameOf(n)] = true
			}
			if n.kind == method && (n.isShort() || n.class.isShort()) {
				own[shaped{nameOf(n), n.shape}] = true
			}
		}
	}
	// Code that has a short name in its class now, and did not have that before.
	arrived := map[shaped]bool{}
	for s := range shapes[next] {
		if r8map.IsObfuscatedName(s.name) && !shapes[old][s] {
			arrived[shaped{named{class: s.class}, s.shape}] = true
		}
	}

	for n := range old.nodes {
		if n.kind != field && n.partner != nil {
			e.paired++
			reused := nameOf(n)
			if n.kind == method {
				reused.class = n.partner.class.name
			}
			switch {
			case n.name == n.partner.name:
			case n.isShort() && n.partner.isShort():
				e.shortRenamed = true
			case !n.isShort() && r8map.Unnumbered(n.name) == n.name && names[reused]:
				e.plainReused++
			}
		}
		// The methods of generated classes are "m" in any build.
		if n.kind != method || !n.def.HasCode() || r8map.IsSynthetic(n.class.name, "") {
			continue
		}
		if e.methods++; n.isShort() || n.class.isShort() {
			if e.shortMethods++; shapes[next][shaped{nameOf(n), n.shape}] {
				e.shortUnchanged++
			} else if n.isShort() && arrived[shaped{named{class: n.class.name}, n.shape}] {
				e.shortRenamed = true // though its class has changed, and has no partner
			}
		}
	}
	return e
}
