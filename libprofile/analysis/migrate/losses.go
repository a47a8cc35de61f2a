package migrate

import "github.com/artprof/artprof/libprofile/dex"

// account counts each item of a section as kept, or lists it as lost.
func (c *carrier) account(s *section) {
	regenerated := c.regenerated(s)
	for _, item := range s.items {
		count := &c.Methods
		if item.kind == class {
			count = &c.Classes
		}
		switch {
		case item.partner != nil:
			if count.Kept++; item.renamed() {
				c.Renamed++
			}
		case len(item.heirs) > 0 || regenerated[item.node]:
			count.Kept++
			c.Approximate++
		case item.kind == class:
			c.loseClass(LostClass, c.old.descriptor(item.class), c.whyLost(item.node))
		default:
			name := dex.ToUTF8(c.old.names.Method(item.class.dex, item.def.Index).String())
			c.Lost = append(c.Lost, Loss{Kind: LostMethod, Reason: c.whyLost(item.node), Name: item.flags.String() + name})
		}
	}
}

// renamed reports whether a node's partner has another name.
func (n *node) renamed() bool {
	return n.pairedByCode() && (n.name != n.partner.name || n.home == 0 && n.class.label.name != n.partner.class.label.name)
}

// whyLost says why an old node has no partner.
func (c *carrier) whyLost(n *node) Reason {
	switch {
	case c.wasInlined(n):
		return Inlined
	case n.twin:
		return Ambiguous
	case n.named && (n.kind == class || n.home != 0):
		return Removed
	case n.kind != class && n.class.partner == nil:
		return c.whyLost(n.owner())
	case n.named:
		return Removed
	}
	return Changed
}

// wasInlined reports whether R8 copied an old method, or one of an old class, into
// its callers in the new build.
func (c *carrier) wasInlined(n *node) bool {
	if !c.next.mapped(c.trust) {
		return false
	}
	if c.inlined == nil {
		c.inlined = map[sourceName]bool{}
		for _, n := range c.old.open {
			if n.kind != field {
				c.inlined[c.old.firstName(n, c.trust)] = false
			}
		}
		for m := range c.next.mapping.Inlinings() {
			for _, name := range []sourceName{m, {Class: m.Class}} {
				if _, wanted := c.inlined[name]; wanted {
					c.inlined[name] = true
				}
			}
		}
	}
	return !n.generated && c.inlined[c.old.firstName(n, c.trust)]
}

func (g *graph) firstName(n *node, t trust) sourceName {
	if n.kind == class {
		return sourceName{Class: n.name}
	}
	return g.original(n, t)
}

func (c *carrier) loseClass(kind LossKind, descriptor string, reason Reason) {
	c.Lost = append(c.Lost, Loss{Kind: kind, Reason: reason, Name: dex.ToUTF8(c.old.names.OriginalClass(descriptor))})
}

// methodRule spells a method id as a rule does, in original names if there are any.
func (c *carrier) methodRule(s source, m dex.MethodIndex) string {
	return s.Flags(m).String() + dex.ToUTF8(c.old.names.Method(s.dex, m).String())
}
