package migrate

import (
	"cmp"
	"slices"

	"github.com/artprof/artprof/internal/parallel"
)

// A matcher pairs the nodes of two builds. It pairs two only on evidence that
// fits no other node, so the order in which it meets them does not matter.
type matcher [2]*graph

// Deeper code than this is told apart by nothing but its colour.
const (
	maxDepth  = 64
	maxPasses = 16
)

// match pairs what is certainly the same in both builds, and forgets any earlier
// pairs. It leaves the rest in each graph's open list.
func match(old, next *graph, t trust) error {
	m := matcher{old, next}
	parallel.Each(2, func(side int) { m[side].labelClasses(t) })
	pairInPlace(old, next, t)
	var errs [2]error
	parallel.Each(2, func(side int) { errs[side] = m[side].openRest(t) })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return err
	}
	m.pairUnique(byName, false)
	settled := m.paint()
	unnamed := slices.Clone(old.open)
	m.pairByCode(settled)
	// Twins that nothing tells apart keep their names if everything else has.
	// With R8 something never has, and the names are the source's.
	renamed := slices.ContainsFunc(unnamed, func(n *node) bool { return n.partner != nil && n.partner.name != n.name })
	if t.mapped || t.plain && t.short && !renamed {
		for range 2 { // classes, then their members
			m.pairUnique(byNameAndUsers, true)
		}
		m.pairByCode(settled)
	}
	return nil
}

func (m matcher) open() [2][]*node { return [2][]*node{m[0].open, m[1].open} }

// inPlace adds a member's class to a key. It is 0 while the class is unpaired.
func (n *node) inPlace(key hash) hash {
	switch {
	case n.kind == class:
		return key
	case n.class.partner == nil:
		return 0
	}
	return key.with(n.class.id()).with(hash(n.kind))
}

// groups returns the nodes of both builds by key, leaving out those with key 0.
func groups(nodes [2][]*node, key func(*node) hash) map[hash]*[2][]*node {
	byKey := map[hash]*[2][]*node{}
	for side := range nodes {
		for _, n := range nodes[side] {
			if k := key(n); k != 0 {
				if byKey[k] == nil {
					byKey[k] = new([2][]*node)
				}
				byKey[k][side] = append(byKey[k][side], n)
			}
		}
	}
	return byKey
}

// unique returns the pairs of nodes that are alone in their builds with a key.
func unique(nodes [2][]*node, key func(*node) hash) (pairs [][2]*node) {
	type holders struct {
		nodes  [2]*node
		shared bool
	}
	byKey := make(map[hash]holders, len(nodes[0]))
	for side := range nodes {
		for _, n := range nodes[side] {
			if k := key(n); k != 0 {
				h := byKey[k]
				h.shared, h.nodes[side] = h.shared || h.nodes[side] != nil, n
				byKey[k] = h
			}
		}
	}
	for _, h := range byKey {
		if !h.shared && h.nodes[0] != nil && h.nodes[1] != nil {
			pairs = append(pairs, h.nodes)
		}
	}
	return pairs
}

func (m matcher) pairUnique(key func(*node) hash, proven bool) {
	m.pair(unique(m.open(), key), proven)
}

func (m matcher) pair(pairs [][2]*node, proven bool) {
	for _, pair := range pairs {
		for side, n := range pair {
			n.partner, n.proven = pair[1-side], proven
		}
	}
	for _, g := range m {
		g.open = slices.DeleteFunc(g.open, func(n *node) bool { return n.partner != nil })
	}
}

// byName finds the members that [pairInPlace] could not: those that R8 moved to
// another class, and those whose signature has a class without a trusted name.
func byName(n *node) hash {
	switch {
	case !n.named || n.kind == class:
		return 0
	case n.home != 0:
		return n.home.with(n.stem).with(hash(n.kind))
	}
	return n.inPlace(n.stem)
}

// hue is the colour of any node, whether or not it was painted.
func (n *node) hue() hash {
	if n.detail == nil || n.colour == 0 {
		return n.id()
	}
	return n.colour
}

// paint colours the open nodes, each round looking one reference further, until
// that tells no more of them apart. It reports whether it came to that end.
func (m matcher) paint() (settled bool) {
	for _, g := range m {
		for _, n := range g.open {
			n.colour = n.stem.with(n.shape).with(hash(n.kind))
		}
	}
	const roundsPerCount = 4
	colours, distinct := make([]hash, 0, len(m[0].open)+len(m[1].open)), 0
	for range maxDepth / roundsPerCount {
		parallel.Each(2, func(side int) {
			for range roundsPerCount {
				repaint(m[side].open)
			}
		})
		colours = colours[:0]
		for _, g := range m {
			for _, n := range g.open {
				colours = append(colours, n.colour)
			}
		}
		slices.Sort(colours)
		before := distinct
		if distinct = len(slices.Compact(colours)); distinct == before {
			return true
		}
	}
	return false
}

func repaint(nodes []*node) {
	for _, n := range nodes {
		var around hash // in no order
		if n.kind == class {
			for i := range n.class.members {
				around += n.class.members[i].hue()
			}
		} else {
			around = n.class.hue()
		}
		n.nextColour = n.withRefs(n.colour.with(around))
	}
	for _, n := range nodes {
		n.colour = n.nextColour
	}
}

func (n *node) withRefs(h hash) hash {
	for _, ref := range n.refs {
		h = h.with(ref.hue())
	}
	return h
}

// pairByCode pairs nodes of one colour. Where there are several, their users
// tell them apart, but only if the colours are settled: else they may differ
// further down.
func (m matcher) pairByCode(settled bool) {
	bodies := map[*node]hash{}
	// byPlace wants the same users, with the same code, at the same instructions.
	byPlace := func(n *node) (key hash) {
		for _, u := range n.users {
			if bodies[u.by] == 0 {
				bodies[u.by] = u.by.withRefs(u.by.shape)
			}
			key += cmp.Or(u.by.id(), u.by.colour).with(bodies[u.by]).with(hash(u.position))
		}
		return key
	}
	for range maxPasses {
		var pairs [][2]*node
		for _, group := range groups(m.open(), func(n *node) hash { return n.inPlace(n.colour) }) {
			for _, nodes := range group {
				for _, n := range nodes {
					n.twin = n.twin || len(nodes) > 1
				}
			}
			switch {
			case len(group[0]) == 0 || len(group[1]) == 0:
			case !group[0][0].twin && !group[1][0].twin:
				if a, b := group[0][0], group[1][0]; a.kind != class && a.class.pairedByCode() || shareUser(a, b) {
					pairs = append(pairs, [2]*node{a, b})
				}
			case settled:
				found := unique(*group, byPlace)
				if len(found) == 0 {
					found = unique(*group, byPairedUsers)
				}
				pairs = append(pairs, found...)
			}
		}
		if m.pair(pairs, true); len(pairs) == 0 {
			return
		}
	}
}

// byNameAndUsers wants the same code, name and uses.
func byNameAndUsers(n *node) hash {
	var uses hash
	for _, u := range n.users {
		uses += u.by.hue().with(u.by.shape).with(hashOf(u.by.name)).with(hash(u.position))
	}
	return n.inPlace(n.colour.with(hashOf(n.name)).with(uses))
}

// byPairedUsers wants the same users, whatever became of their code.
func byPairedUsers(n *node) (key hash) {
	for i, u := range n.users {
		if i == 0 || u.by != n.users[i-1].by {
			key += u.by.id()
		}
	}
	return key
}

// shareUser keeps apart equal code that serves unrelated ends, such as an empty
// lambda that left one method and another that came to the next.
func shareUser(a, b *node) bool {
	place := func(n *node) hash {
		owner := n.class
		switch {
		case n.partner != nil:
			return n.id()
		case owner.partner == nil && owner.label.nameless:
			return n.colour
		case n.kind == class:
			return n.stem
		case n.nameless:
			return n.shape.with(cmp.Or(owner.id(), owner.label.stem))
		}
		return n.stem.with(cmp.Or(owner.id(), owner.label.stem))
	}
	places := make(map[hash]bool, len(a.users))
	for _, u := range a.users {
		places[place(u.by)] = true
	}
	return len(a.users)+len(b.users) == 0 || slices.ContainsFunc(b.users, func(u use) bool { return places[place(u.by)] })
}
