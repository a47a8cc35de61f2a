package r8map

import (
	"iter"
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
	// IDField is the residual name of the field in which a class that R8 merged
	// from several says which of them an instance is, or "".
	IDField string

	// The largest apps have millions of methods, so these tables hold no pointers.
	mapping     *Mapping
	runs        []run
	inner       []frameID
	spans       []span
	bySignature []uint32 // the first run of each method
}

// Removed reports whether the class is gone from the app. R8 lists such a
// class only to name the source file of code inlined from it.
func (c *Class) Removed() bool { return strings.HasPrefix(c.Residual, "LR8$$REMOVED$$CLASS$$") }

// Entries yields the class's methods in file order. R8 leaves out those that
// kept their names and have no line numbers. The class may be nil.
func (c *Class) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for next := uint32(0); c != nil && int(next) < len(c.runs); {
			e := c.entryAt(next)
			if next = e.end; !yield(e) {
				return
			}
		}
	}
}

// NumEntries returns how many methods [Class.Entries] yields.
func (c *Class) NumEntries() int { return len(c.bySignature) }

// Entry returns the method with a residual name and proto. The class may be nil.
func (c *Class) Entry(name, proto string) Entry {
	if c == nil {
		return Entry{}
	}
	at, found := slices.BinarySearchFunc(c.bySignature, 0, func(i uint32, _ int) int { return c.compareRun(i, name, proto) })
	if !found {
		return Entry{}
	}
	return c.entryAt(c.bySignature[at])
}

func (c *Class) entryAt(first uint32) Entry {
	end := first + 1
	for int(end) < len(c.runs) && c.runs[end].continues {
		end++
	}
	return Entry{c, first, end}
}

// BindEntries appends to bound the entry for each of the methods that the class
// declares in its dex file. The class may be nil.
//
// It knows more than [Class.Entry], because a mapping alone does not always
// give a method's residual proto, nor say where its lines end.
func (c *Class) BindEntries(bound []Entry, declared []Method) []Entry {
	start, listed := len(bound), 0
	for _, d := range declared {
		e := c.Entry(d.Name, d.Proto)
		if bound = append(bound, e); e.Listed() {
			listed++
		}
	}
	if c != nil && listed < len(c.bySignature) {
		c.bindRest(bound[start:], declared)
	}
	return bound
}

// bindRest places the entries whose signature the class does not declare.
func (c *Class) bindRest(bound []Entry, declared []Method) {
	position := make(map[Entry]int, len(declared))
	unbound := make(map[string][]int) // by residual name
	for i, d := range declared {
		if bound[i].Listed() {
			position[bound[i]] = i
		} else {
			unbound[d.Name] = append(unbound[d.Name], i)
		}
	}
	current := -1 // the method that the previous entry went to
	for e := range c.Entries() {
		if i, ok := position[e]; ok {
			current = i
		} else if i, ok := takeClosest(unbound, declared, e); ok {
			// R8 changed the proto, and the format is too old to say so.
			bound[i], current = e, i
		} else if current >= 0 && declared[current].Name == e.Name() {
			// No such overload exists, so these lines continue a merged method.
			bound[current].end = e.end
		}
	}
}

// maxOverloadsCompared keeps takeClosest's work constant.
const maxOverloadsCompared = 32

// takeClosest removes from unbound the overload of e's name whose proto is most
// like e's.
func takeClosest(unbound map[string][]int, declared []Method, e Entry) (int, bool) {
	candidates := unbound[e.Name()]
	if len(candidates) == 0 {
		return 0, false
	}
	best, bestScore := 0, -1
	for k, i := range candidates[:min(len(candidates), maxOverloadsCompared)] {
		if score := sharedEnds(declared[i].Proto, e.Proto()); score > bestScore {
			best, bestScore = k, score
		}
	}
	candidates[0], candidates[best] = candidates[best], candidates[0]
	unbound[e.Name()] = candidates[1:]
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
