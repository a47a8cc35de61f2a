package migrate

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// trust is which names mean the same in both builds. A name with a compiler's
// counter in it never does.
type trust struct {
	plain  bool // such as a person writes
	short  bool // such as an obfuscator gives out
	mapped bool // classes and methods go by their original names
}

// identity is what a node's name says about it, under some trust.
type identity struct {
	name string // original if the names are mapped
	stem hash   // as much of the name and the signature as is trusted
	// named is set if the stem, within the node's class, is proof enough.
	named bool
	// nameless is set if nothing of the name is trusted.
	nameless bool
	// home stands for the class in the source, if its name is trusted. R8 may
	// have moved the member to another.
	home hash
}

func (n *node) isShort() bool {
	if n.kind == class {
		return r8map.HasObfuscatedPart(n.name)
	}
	return r8map.IsObfuscatedName(n.name)
}

// stemOf returns as much of a name as is trusted, and whether that is all of it.
func (t trust) stemOf(name string, short bool) (stem string, whole bool) {
	if name == "<init>" || name == "<clinit>" {
		return name, true
	}
	if short && !t.short || !short && !t.plain {
		return "", false
	}
	stem = r8map.Unnumbered(name)
	return stem, stem == name
}

// identify gives each node its identity, and forgets any pairing.
func (g *graph) identify(t trust) {
	for _, n := range g.nodes {
		n.identity, n.pairing = identity{name: n.residual}, pairing{}
		switch {
		case n.kind == class:
			if t.mapped {
				n.name = g.mapping.OriginalClass(n.residual)
			}
			stem, whole := t.stemOf(n.name, n.isShort())
			n.stem, n.named, n.nameless = hashOf(stem), whole, stem == ""
		case n.kind == field && t.mapped:
			n.nameless = true // a mapping's fields are not kept, so they go by their use
		default:
			g.identifyMember(n, t)
		}
	}
}

func (g *graph) identifyMember(n *node, t trust) {
	original := r8map.Method{Class: n.owner.name, Name: n.residual, Proto: n.signature}
	var member *r8map.Member
	if t.mapped && g.mapping != nil {
		member = g.index.Member(n.dex, n.def.Index)
		original = member.Original
	}
	n.name = original.Name
	stem, _ := t.stemOf(n.name, n.isShort())
	n.nameless = stem == ""
	if member != nil && member.Synthesized {
		// R8's names for its own methods hold residual ones. Such a method is
		// known by the source methods in it, if there are any.
		var origins []hash
		n.named = len(member.Origins) > 0 && n.owner.named
		for _, origin := range member.Origins {
			classStem, wholeClass := t.stemOf(origin.Class, r8map.HasObfuscatedPart(origin.Class))
			nameStem, wholeName, wholeTypes := g.memberStem(origin, t)
			origins, n.named = append(origins, hashOf(classStem).with(nameStem)), n.named && wholeClass && wholeName && wholeTypes
		}
		slices.Sort(origins)
		n.stem = hashOf(stem)
		for _, origin := range slices.Compact(origins) {
			n.stem = n.stem.with(origin)
		}
		return
	}
	var wholeTypes bool
	if n.stem, n.named, wholeTypes = g.memberStem(original, t); !wholeTypes {
		n.stem = n.stem.with(n.shape) // or it might pass for another overload
	}
	if home, whole := t.stemOf(original.Class, r8map.HasObfuscatedPart(original.Class)); whole {
		n.home = hashOf(home)
	} else if original.Class != n.owner.name {
		n.stem, n.named = n.stem.with(hashOf(home)), false
	}
}

func (g *graph) memberStem(m r8map.Method, t trust) (stem hash, wholeName, wholeTypes bool) {
	name, wholeName := t.stemOf(m.Name, r8map.IsObfuscatedName(m.Name))
	stem, wholeTypes = hashOf(name), true
	for rest := m.Proto; rest != ""; {
		start := strings.IndexByte(rest, 'L')
		end := strings.IndexByte(rest, ';') + 1
		if start < 0 || end <= start {
			return stem.with(hashOf(rest)), wholeName, wholeTypes
		}
		descriptor := rest[start:end]
		// The platform's names are the same everywhere.
		if t.mapped || g.classes[dex.ElementType(descriptor)] != nil {
			var whole bool
			descriptor, whole = t.stemOf(descriptor, r8map.HasObfuscatedPart(descriptor))
			wholeTypes = wholeTypes && whole
		}
		stem, rest = stem.with(hashOf(rest[:start])).with(hashOf(descriptor)), rest[end:]
	}
	return stem, wholeName, wholeTypes
}
