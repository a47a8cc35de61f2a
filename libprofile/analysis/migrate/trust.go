package migrate

import (
	"slices"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/r8map"
)

// judgeNames finds out which names mean the same in both builds, by pairing the
// code without any and seeing whether the names agree. A patched app passes; one
// that was obfuscated again does not.
func judgeNames(old, next *graph) trust {
	t := trust{plain: true, short: true}
	// An original name and an obfuscated one cannot be compared.
	readable := func(g *graph) bool { return g.mapping != nil || !g.obfuscated }
	t.mapped = (old.mapping != nil || next.mapping != nil) && readable(old) && readable(next)
	if !t.mapped && slices.EqualFunc(old.dexes, next.dexes, func(a, b *app.Dex) bool { return a.SameDex(b.DexID) }) {
		return t
	}
	match(old, next, trust{mapped: t.mapped})
	e := weigh(old, next)

	const fewNames, fewReuses = 20, 4
	obfuscated := 10*e.shortMethods >= e.methods
	oldID, nextID := baseline.MapID(old.files), baseline.MapID(next.files)
	switch {
	case e.shortRenamed:
		t.short = false
	case obfuscated && !t.mapped && oldID != nextID && oldID != "" && nextID != "":
		t.short = false // R8 ran again
	case obfuscated || e.shortMethods >= fewNames:
		t.short = 4*e.shortUnchanged >= 3*e.shortMethods
	}
	// People rename code too, but only an obfuscator with a dictionary hands the
	// old names on to other code.
	if !t.mapped && e.plainReused >= fewReuses && 200*e.plainReused >= e.paired {
		t.plain, t.short = false, false
	}
	return t
}

// evidence is what a match without names says about the names.
type evidence struct {
	paired, plainReused int // classes and methods
	shortRenamed        bool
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
		return named{n.owner.name, n.name}
	}
	names, shapes := map[named]bool{}, map[*graph]map[shaped]bool{old: {}, next: {}}
	for g, own := range shapes {
		for _, n := range g.nodes {
			if n.kind != field && g == next {
				names[nameOf(n)] = true
			}
			if n.kind == method && (n.isShort() || n.owner.isShort()) {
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

	for _, n := range old.nodes {
		if n.kind != field && n.partner != nil {
			e.paired++
			reused := nameOf(n)
			if n.kind == method {
				reused.class = n.partner.owner.name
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
		if n.kind != method || !n.def.HasCode() || r8map.IsSynthetic(n.owner.name, "") {
			continue
		}
		if e.methods++; n.isShort() || n.owner.isShort() {
			if e.shortMethods++; shapes[next][shaped{nameOf(n), n.shape}] {
				e.shortUnchanged++
			} else if n.isShort() && arrived[shaped{named{class: n.owner.name}, n.shape}] {
				e.shortRenamed = true // though its class has changed, and has no partner
			}
		}
	}
	return e
}
