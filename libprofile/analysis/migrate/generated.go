package migrate

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// fillGenerated flags the unpaired code of a new build that has a mapping, as
// R8 would have if it had been given the source methods that were carried over.
// That finds the constructors, outlines and bridges that no name leads to.
func (c *carrier) fillGenerated(s *section) error {
	if !c.next.mapped(c.trust) || !slices.ContainsFunc(c.next.open, func(n *node) bool { return n.kind != field }) {
		return nil
	}
	var classes []string
	methods := map[sourceName]profile.Flags{}
	add := func(name sourceName, flags profile.Flags) {
		if name.Name == "" {
			classes = append(classes, name.Class)
		} else if flags &= profile.AppFlags; flags != 0 {
			methods[name] |= flags
		}
	}
	for _, item := range s.items {
		if item.partner != nil {
			for _, name := range c.next.sourceNames(item.partner, c.trust) {
				add(name, item.flags)
			}
		}
		for _, h := range item.heirs {
			add(h.as, item.flags)
		}
		if item.kind == method && c.old.mapped(c.trust) {
			for name := range c.old.index.Definition(item.class.dex, item.def.Index).Inlined {
				if len(c.families().outOfLine(name)) > 0 {
					add(name, item.flags)
				}
			}
		}
	}
	selected, err := c.next.index.SelectSource(classes, methods)
	if err != nil {
		return err
	}
	entries := make([]*profile.Entry, len(c.next.dexes))
	for d := range entries {
		id, err := c.next.dexes[d].ShippedID()
		if err != nil {
			return err
		}
		entries[d] = selected.Find(id.Key)
	}
	for _, n := range c.next.open {
		switch e := entries[n.class.dex]; {
		case e == nil:
		case n.kind == class && len(classes) > 0 && e.Classes.Has(dex.TypeIndex(n.index)):
			err = c.place(s, n, 0)
		case n.kind == method && e.Flags(n.def.Index) != 0:
			err = c.place(s, n, e.Flags(n.def.Index))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// regenerated returns the old code that R8 generated for code that was carried
// over. Whatever R8 has made in its place, [carrier.fillGenerated] has flagged.
func (c *carrier) regenerated(s *section) map[*node]bool {
	if !c.next.mapped(c.trust) {
		return nil
	}
	reached := map[*node]bool{}
	var queue []*node
	reach := func(n *node) {
		if n.partner == nil && n.generated && !reached[n] {
			reached[n], queue = true, append(queue, n)
		}
	}
	for _, item := range s.items {
		if item.detail != nil && (item.partner != nil || len(item.heirs) > 0) {
			queue = append(queue, item.node)
		}
	}
	for len(queue) > 0 {
		n := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		reach(&n.class.node)
		for _, ref := range n.refs {
			reach(ref)
			reach(&ref.class.node)
		}
		// A lambda's entry point is called through its interface.
		for i := 0; n.kind == class && i < len(n.class.members); i++ {
			reach(&n.class.members[i])
		}
	}
	return reached
}
