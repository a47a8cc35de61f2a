package migrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// identity is what a node's name says about it, under some trust.
type identity struct {
	name string // original if the names are mapped
	stem hash   // as much of the name and the signature as is trusted
	// home stands for the class in the source, if its name is trusted. R8 may
	// have moved the member to another.
	home hash
	// named is set if the stem, within the node's class, is proof enough.
	named bool
	// nameless is set if nothing of the name is trusted.
	nameless bool
	// vague is set if the signature has a class whose name is not trusted.
	vague bool
	// generated is set if the mapping says that R8 made the node.
	generated bool
}

func (n *node) isShort() bool {
	if n.kind == class {
		return r8map.HasObfuscatedPart(n.name)
	}
	return r8map.IsObfuscatedName(n.name)
}

// stemOf returns as much of a name as is trusted, and whether that is all of it.
func (t trust) stemOf(name string, isShort func(string) bool) (stem string, whole bool) {
	switch {
	case t.numbered:
		return name, true
	case !t.plain || !t.short && isShort(name):
		return "", false
	}
	stem = r8map.Unnumbered(name)
	return stem, stem == name
}

// memberStem is stemOf for a method or a field. Nothing renames a constructor.
func (t trust) memberStem(name string) (stem string, whole bool) {
	if name == "<init>" || name == "<clinit>" {
		return name, true
	}
	return t.stemOf(name, r8map.IsObfuscatedName)
}

// labelClasses gives each class its identity, and forgets any pairing.
func (g *graph) labelClasses(t trust) {
	g.open = nil
	for n := range g.nodes {
		n.partner, n.detail = nil, nil
	}
	for _, c := range g.classes {
		name := g.descriptor(c)
		if g.mapped(t) {
			name = g.index.ClassName(c.dex, c.position)
		}
		stem, whole := t.stemOf(name, r8map.HasObfuscatedPart)
		c.label = identity{name: name, stem: hashOf(stem), named: whole, nameless: stem == "", generated: g.mapped(t) && r8map.IsSynthetic(name, "")}
	}
}

// mapped reports whether this build's names go through its mapping.
func (g *graph) mapped(t trust) bool { return t.mapped && g.index != nil }

// pairInPlace pairs the classes that have one name, and in them the members that do.
func pairInPlace(old, next *graph, t trust) {
	pairByKey(old.namedClasses(), next.namedClasses())
	const classesPerCore = 500
	parallel.Runs(len(old.classes), classesPerCore, func(start, end int) (_ struct{}) {
		var before, after []keyedNode
		for _, c := range old.classes[start:end] {
			if c.partner != nil {
				before, after = old.namedMembers(before[:0], c, t), next.namedMembers(after[:0], c.partner.class, t)
				pairByKey(before, after)
			}
		}
		return
	})
}

type keyedNode struct {
	key  hash
	node *node
}

// pairByKey pairs the nodes that are alone in their lists with a key. It sorts
// the lists, as a map of every class of a large app would not fit the CPU's cache.
func pairByKey(before, after []keyedNode) {
	byKey := func(a, b keyedNode) int { return cmp.Compare(a.key, b.key) }
	slices.SortFunc(before, byKey)
	slices.SortFunc(after, byKey)
	for len(before) > 0 && len(after) > 0 {
		key := min(before[0].key, after[0].key)
		i, j := countLeading(before, key), countLeading(after, key)
		if i == 1 && j == 1 {
			before[0].node.partner, after[0].node.partner = after[0].node, before[0].node
		}
		before, after = before[i:], after[j:]
	}
}

func countLeading(list []keyedNode, key hash) (n int) {
	for n < len(list) && list[n].key == key {
		n++
	}
	return n
}

// namedClasses returns the classes whose names are proof enough.
func (g *graph) namedClasses() []keyedNode {
	list := make([]keyedNode, 0, len(g.classes))
	for _, c := range g.classes {
		if c.label.named {
			list = append(list, keyedNode{c.label.stem, &c.node})
		}
	}
	return list
}

// namedMembers appends the members of c whose names are proof enough.
func (g *graph) namedMembers(list []keyedNode, c *classDef, t trust) []keyedNode {
	for i := range c.members {
		n := &c.members[i]
		if id := g.identify(n, t); id.named && !id.vague {
			list = append(list, keyedNode{id.home.with(id.stem).with(hash(n.kind)), n})
		}
	}
	return list
}

// openRest prepares the nodes that have no partner yet for pairing by code.
func (g *graph) openRest(t trust) error {
	for n := range g.nodes {
		if n.partner == nil {
			n.detail, g.open = &detail{identity: g.identify(n, t)}, append(g.open, n)
		}
	}
	err := g.link()
	for _, n := range g.open {
		if n.vague {
			n.stem = n.stem.with(n.shape) // or it might pass for another overload
		}
	}
	return err
}

// original returns a member's name: in the source, if the names are mapped.
func (g *graph) original(n *node, t trust) r8map.Method {
	if g.mapped(t) && n.kind == method {
		return g.index.Definition(n.class.dex, n.def.Index).Original()
	}
	name, signature := g.residual(n)
	return r8map.Method{Class: n.class.label.name, Name: name, Proto: signature}
}

func (g *graph) identify(n *node, t trust) identity {
	owner := &n.class.label
	switch {
	case n.kind == class:
		return *owner
	case n.kind == field && t.mapped:
		return identity{nameless: true} // a mapping's fields are not kept, so they go by their use
	}
	original := g.original(n, t)
	if g.mapped(t) && g.index.Definition(n.class.dex, n.def.Index).Synthesized() {
		return g.identifyGenerated(n, original.Name, t)
	}
	id := g.identifyName(original, t)
	if original.Class == owner.name {
		if owner.named {
			id.home = owner.stem
		}
	} else if home, whole := t.stemOf(original.Class, r8map.HasObfuscatedPart); whole {
		id.home = hashOf(home)
	} else {
		id.stem, id.named = id.stem.with(hashOf(home)), false
	}
	return id
}

// identifyGenerated knows one of R8's own methods by the source methods in it, if
// there are any. Its signature is no use, as that holds residual names.
func (g *graph) identifyGenerated(n *node, name string, t trust) identity {
	stem, _ := t.memberStem(name)
	id := identity{name: name, stem: hashOf(stem), nameless: stem == "", named: n.class.label.named, generated: true}
	var origins []hash
	for origin := range g.index.Definition(n.class.dex, n.def.Index).Origins {
		class, wholeClass := t.stemOf(origin.Class, r8map.HasObfuscatedPart)
		member := g.identifyName(origin, t)
		origins, id.named = append(origins, hashOf(class).with(member.stem)), id.named && wholeClass && member.named && !member.vague
	}
	id.named = id.named && len(origins) > 0
	slices.Sort(origins)
	for _, origin := range slices.Compact(origins) {
		id.stem = id.stem.with(origin)
	}
	return id
}

// identifyName returns what a member's name and signature say, without its class.
func (g *graph) identifyName(m r8map.Method, t trust) identity {
	name, whole := t.memberStem(m.Name)
	id := identity{name: m.Name, stem: hashOf(name), named: whole, nameless: name == ""}
	for rest := m.Proto; rest != ""; {
		start := strings.IndexByte(rest, 'L')
		end := strings.IndexByte(rest, ';') + 1
		if start < 0 || end <= start {
			id.stem = id.stem.with(hashOf(rest))
			break
		}
		descriptor := rest[start:end]
		// The platform's names are the same everywhere.
		if t.mapped || g.byName[dex.ElementType(descriptor)] != nil {
			descriptor, whole = t.stemOf(descriptor, r8map.HasObfuscatedPart)
			id.vague = id.vague || !whole
		}
		id.stem, rest = id.stem.with(hashOf(rest[:start])).with(hashOf(descriptor)), rest[end:]
	}
	return id
}
