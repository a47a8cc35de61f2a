package r8map

import (
	"slices"
	"strings"
)

// A Class is one class of the app, as the mapping describes it.
type Class struct {
	Original, Residual string
	// Synthesized is set for a class that the compiler made, such as a lambda's.
	Synthesized bool
	// FieldOrigins lists the other original classes whose fields now live here.
	FieldOrigins []string
	// Members lists the class's methods in file order. R8 leaves out those that
	// kept their names and have no line numbers.
	Members []*Member

	bySignature map[signature]*Member
}

type signature struct{ name, proto string }

// A Member is one method of a residual class.
type Member struct {
	// Name and Proto are residual. Unless the mapping states Proto, it is the
	// original one with its classes renamed.
	Name, Proto string
	// Original is the outermost frame: the method that this one was before R8.
	// If R8 made the method, it is the name that R8 gave it.
	Original Method
	// Synthesized is set for a method that the compiler made: a lambda's entry
	// point, an outline, a bridge, or the switch over merged methods.
	Synthesized bool
	// Origins lists the source methods that this one stands for. That is
	// Original alone, unless the compiler made the method: then it is the
	// methods inlined directly into it, of which there may be none.
	Origins []Method
	// Inlined lists the other source methods that have code in this one.
	Inlined []Method
}

// Removed reports whether the class is gone from the app. R8 lists such a
// class only to name the source file of code inlined from it.
func (c *Class) Removed() bool { return strings.HasPrefix(c.Residual, "LR8$$REMOVED$$CLASS$$") }

// Member returns the method with a residual name and proto, or nil. The class
// may be nil.
func (c *Class) Member(name, proto string) *Member {
	if c == nil {
		return nil
	}
	return c.bySignature[signature{name, proto}]
}

// Bind returns the member for each of the methods that the class declares in
// its dex file, or nil where there is none. The class may be nil.
//
// It knows more than [Class.Member], because a mapping alone does not always
// give a method's residual proto, nor say where its lines end.
func (c *Class) Bind(declared []Method) []*Member {
	bound := make([]*Member, len(declared))
	if c == nil {
		return bound
	}
	position := make(map[*Member]int, len(declared))
	unbound := make(map[string][]int) // by residual name
	for i, d := range declared {
		if bound[i] = c.Member(d.Name, d.Proto); bound[i] != nil {
			position[bound[i]] = i
		} else {
			unbound[d.Name] = append(unbound[d.Name], i)
		}
	}
	current := -1 // the method that the previous member went to
	copied := make([]bool, len(declared))
	for _, member := range c.Members {
		if i, ok := position[member]; ok {
			current = i
		} else if i, ok := takeClosest(unbound, declared, member); ok {
			// R8 changed the proto, and the format is too old to say so.
			bound[i], current = member, i
		} else if current >= 0 && declared[current].Name == member.Name {
			// No such overload exists, so these lines continue a merged method.
			if !copied[current] {
				copied[current], bound[current] = true, bound[current].clone()
			}
			bound[current].absorb(member)
		}
	}
	return bound
}

// maxOverloadsCompared keeps takeClosest's work constant.
const maxOverloadsCompared = 32

// takeClosest removes from unbound the overload of member's name whose proto is
// most like member's.
func takeClosest(unbound map[string][]int, declared []Method, member *Member) (int, bool) {
	candidates := unbound[member.Name]
	if len(candidates) == 0 {
		return 0, false
	}
	best, bestScore := 0, -1
	for k, i := range candidates[:min(len(candidates), maxOverloadsCompared)] {
		if score := sharedEnds(declared[i].Proto, member.Proto); score > bestScore {
			best, bestScore = k, score
		}
	}
	candidates[0], candidates[best] = candidates[best], candidates[0]
	unbound[member.Name] = candidates[1:]
	return candidates[0], true
}

// sharedEnds counts the bytes that a and b share at their starts and ends.
func sharedEnds(a, b string) int {
	limit := min(len(a), len(b))
	n := 0
	for n < limit && a[n] == b[n] {
		n++
	}
	for back := 1; n < limit && a[len(a)-back] == b[len(b)-back]; back++ {
		n++
	}
	return n
}

func (m *Member) clone() *Member {
	c := *m
	c.Origins, c.Inlined = slices.Clone(m.Origins), slices.Clone(m.Inlined)
	return &c
}

// absorb adds the lines of other to m. Only a method that the compiler made
// can have more than one outermost frame.
func (m *Member) absorb(other *Member) {
	m.Synthesized = m.Synthesized || other.Original != m.Original
	m.Origins = append(m.Origins, other.Origins...)
	m.Inlined = append(m.Inlined, other.Inlined...)
}
