package migrate

import (
	"maps"
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A sourceName is that of a method, or without a Name and a Proto, of a class.
type sourceName = r8map.Method

// sourceNames returns the classes or methods of the source that a node stands for.
// R8 may have merged several into one.
func (g *graph) sourceNames(n *node, t trust) (names []sourceName) {
	switch {
	case n.kind == class:
		for _, name := range g.classNames(n.class, t) {
			names = append(names, sourceName{Class: name})
		}
	case g.mapped(t):
		names = slices.Collect(g.index.Definition(n.class.dex, n.def.Index).Origins)
		fallthrough
	default:
		if own := g.original(n, t); !slices.Contains(names, own) {
			names = append(names, own)
		}
	}
	// R8 names its own code after any one of its users.
	return slices.DeleteFunc(names, func(name sourceName) bool { return g.mapped(t) && r8map.IsSynthetic(name.Class, name.Name) })
}

// classNames returns a class's name, then those of the classes that R8 merged into it.
func (g *graph) classNames(c *classDef, t trust) []string {
	if !g.mapped(t) {
		return []string{c.label.name}
	}
	return g.index.ClassNames(c.dex, dex.TypeIndex(c.index))
}

// A family is the unpaired source names that differ only in their numbers.
type family struct {
	old  map[sourceName]bool
	next map[sourceName][]*node // with the nodes that hold each
}

// An heir is new code that may have taken the place of some old code.
type heir struct {
	*node
	as sourceName
}

// families finds the heirs of unpaired nodes.
type families struct {
	old    *graph
	trust  trust
	byStem map[string]*family
}

func newFamilies(old, next *graph, t trust) *families {
	f := &families{old, t, map[string]*family{}}
	for _, g := range []*graph{old, next} {
		for n := range g.nodes {
			for _, name := range f.unpairedNames(g, n) {
				stem := r8map.Unnumbered(name.String())
				if f.byStem[stem] == nil {
					f.byStem[stem] = &family{map[sourceName]bool{}, map[sourceName][]*node{}}
				}
				if members := f.byStem[stem]; g == old {
					members.old[name] = true
				} else {
					members.next[name] = append(members.next[name], n)
				}
			}
		}
	}
	return f
}

// unpairedNames returns those of a node's source names that its pairing does not
// account for, and that say anything about the other build.
func (f *families) unpairedNames(g *graph, n *node) []sourceName {
	switch {
	case n.kind == field:
		return nil
	case n.partner == nil && (f.trust.mapped || !n.nameless && !n.class.label.nameless):
		return g.sourceNames(n, f.trust)
	case n.kind == class && g.mapped(f.trust) && !n.pairedByCode():
		if merged := g.sourceNames(n, f.trust); len(merged) > 0 {
			return merged[1:]
		}
	}
	return nil
}

func (f *families) of(name sourceName) *family { return f.byStem[r8map.Unnumbered(name.String())] }

// maxFamily is the most names among which one's flags are shared.
const maxFamily = 16

// heirs returns the heirs of an old node. If a family has the numbers that it
// had, each keeps its own. If not, any of them may have become any other.
func (f *families) heirs(n *node) (heirs []heir) {
	for _, name := range f.unpairedNames(f.old, n) {
		members := f.of(name)
		names := []sourceName{name}
		if len(members.next) <= maxFamily && members.renumbered() {
			names = slices.Collect(maps.Keys(members.next))
		}
		for _, name := range names {
			holders := members.next[name]
			for _, holder := range holders[:min(len(holders), maxFamily)] {
				heirs = append(heirs, heir{holder, name})
			}
		}
	}
	return heirs
}

func (f *family) renumbered() bool {
	return !maps.EqualFunc(f.old, f.next, func(bool, []*node) bool { return true })
}

// outOfLine returns the new methods for a source method that the old build had
// only as part of its callers.
func (f *families) outOfLine(name sourceName) []*node {
	if members := f.of(name); members != nil && !members.old[name] {
		return members.next[name]
	}
	return nil
}
