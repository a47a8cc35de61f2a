package wildcard

// A Matcher finds the patterns of a [Set] that match a name. It is not safe for
// concurrent use: make one for each goroutine. The slices that it returns are
// valid until its next call.
type Matcher struct {
	nodes         []node
	active, spare []int32
	seen          []uint64 // the step at which each node last became active
	step          uint64
	matches       []ID

	// Callers ask about a class's methods one after another, so the states
	// after the last class are kept.
	class      string
	hasClass   bool
	afterClass []int32
}

// Matcher returns a matcher for s, to which nothing may be added afterwards.
func (s *Set) Matcher() *Matcher {
	return &Matcher{nodes: s.nodes, seen: make([]uint64, len(s.nodes))}
}

// Class returns the class patterns that match a descriptor.
func (m *Matcher) Class(descriptor string) []ID {
	m.start(descriptor)
	return m.accepted()
}

// CoversMethodsOf reports whether the class part of any method pattern matches
// a descriptor. If none does, the caller can skip the class's methods.
func (m *Matcher) CoversMethodsOf(descriptor string) bool {
	m.start(descriptor)
	m.endPart()
	return len(m.active) > 0
}

// Method returns the method patterns that match a method.
func (m *Matcher) Method(class, name, params, result string) []ID {
	m.start(class)
	for _, part := range [...]string{name, params, result} {
		m.endPart()
		m.read(part)
	}
	return m.accepted()
}

func (m *Matcher) start(class string) {
	if m.hasClass && class == m.class {
		m.active = append(m.active[:0], m.afterClass...)
		return
	}
	m.advance()
	if len(m.nodes) > 0 {
		m.enter(0)
	}
	m.read(class)
	m.class, m.hasClass, m.afterClass = class, true, append(m.afterClass[:0], m.active...)
}

// advance empties the active states, and returns what they were.
func (m *Matcher) advance() []int32 {
	m.step++
	m.active, m.spare = m.spare[:0], m.active
	return m.spare
}

// enter makes a node active, with the stars after it, which may match nothing.
func (m *Matcher) enter(at int32) {
	if m.seen[at] == m.step {
		return
	}
	m.seen[at] = m.step
	m.active = append(m.active, at)
	n := &m.nodes[at]
	if n.star != 0 {
		m.enter(n.star)
	}
	if n.doubleStar != 0 {
		m.enter(n.doubleStar)
	}
}

func (m *Matcher) read(text string) {
	for i := 0; i < len(text) && len(m.active) > 0; i++ {
		c, need := text[i], needs[text[i]]
		for _, at := range m.advance() {
			n := &m.nodes[at]
			if n.repeats >= need {
				m.enter(at)
			}
			if n.one != 0 && need == reachWord {
				m.enter(n.one)
			}
			for child := n.child; child != 0; child = m.nodes[child].sibling {
				if m.nodes[child].label == c {
					m.enter(child)
					break
				}
			}
		}
	}
}

func (m *Matcher) endPart() {
	for _, at := range m.advance() {
		if next := m.nodes[at].nextPart; next != 0 {
			m.enter(next)
		}
	}
}

func (m *Matcher) accepted() []ID {
	m.matches = m.matches[:0]
	for _, at := range m.active {
		if id := m.nodes[at].accepts; id != 0 {
			m.matches = append(m.matches, id-1)
		}
	}
	return m.matches
}
