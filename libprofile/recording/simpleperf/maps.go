package simpleperf

import "math/rand/v2"

// mapping is a range of a process's memory, and the root of a treap of them. Nodes
// are never changed, so a fork shares its parent's at no cost.
type mapping struct {
	start, end uint64
	offset     uint64 // of start in the file
	file       *symbolFile
	// absolute says that the file's symbols are at addresses in memory, as the JIT's are.
	absolute bool

	priority    uint32
	left, right *mapping
}

// find returns the mapping that holds an address, or nil.
func (m *mapping) find(address uint64) *mapping {
	for m != nil && (address < m.start || address >= m.end) {
		if address < m.start {
			m = m.left
		} else {
			m = m.right
		}
	}
	return m
}

// with returns the mappings after one more has replaced whatever it overlaps.
func (m *mapping) with(added mapping) *mapping {
	added.priority = rand.Uint32()
	return join(join(m.below(added.start), &added), m.from(added.end))
}

// below returns the part of the mappings that lies before an address.
func (m *mapping) below(address uint64) *mapping {
	switch {
	case m == nil:
		return nil
	case m.start >= address:
		return m.left.below(address)
	}
	part := *m
	part.end, part.right = min(m.end, address), m.right.below(address)
	return &part
}

// from returns the part of the mappings that lies at an address and after.
func (m *mapping) from(address uint64) *mapping {
	switch {
	case m == nil:
		return nil
	case m.end <= address:
		return m.right.from(address)
	case m.start >= address:
		part := *m
		part.left = m.left.from(address)
		return &part
	}
	// The pieces of one mapping must not share its priority, or many would form a list.
	rest := mapping{start: address, end: m.end, offset: m.offset + address - m.start, file: m.file, absolute: m.absolute, priority: rand.Uint32()}
	return join(&rest, m.right)
}

// join puts together mappings, of which all in a come before all in b.
func join(a, b *mapping) *mapping {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.priority > b.priority:
		root := *a
		root.right = join(a.right, b)
		return &root
	}
	root := *b
	root.left = join(a, b.left)
	return &root
}
