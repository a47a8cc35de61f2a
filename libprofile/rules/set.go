package rules

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// A Set is a union of rules. They are compared as text, so a wildcard stays one
// rule. The zero value is empty.
type Set struct {
	bySubject map[string]*Joined
}

// Joined is all the rules for one class, method or pattern, as one. Its Line is
// that of the first, and its Caches are sorted by receiver.
type Joined struct {
	Rule
	member string // the subject's end, after the class
	plain  bool   // some rule for it has no caches
}

// Add joins r to the set, and keeps no reference to r's text.
func (s *Set) Add(r Rule) *Joined {
	subject := r.Subject()
	j := s.bySubject[subject]
	if j == nil {
		if s.bySubject == nil {
			s.bySubject = map[string]*Joined{}
		}
		j = newJoined(subject, r)
		s.bySubject[subject] = j
	}
	j.Flags, j.plain = j.Flags|r.Flags, j.plain || len(r.Caches) == 0
	for _, c := range r.Caches {
		j.addCache(c)
	}
	return j
}

// newJoined cuts the names out of subject, so that r's file can be freed.
func newJoined(subject string, r Rule) *Joined {
	take := func(skip int, like string) (part string) {
		part, subject = subject[skip:skip+len(like)], subject[skip+len(like):]
		return part
	}
	j := &Joined{Rule: Rule{Line: r.Line, Kind: r.Kind}}
	if r.Annotation != "" {
		j.Annotation = take(len("{"), r.Annotation)
		take(0, "}")
	}
	j.Class = take(0, r.Class)
	if j.member = subject; r.Kind == MethodRule {
		j.Name = take(len("->"), r.Name)
		j.Params = take(len("("), r.Params)
		j.Return = take(len(")"), r.Return)
	}
	return j
}

func (j *Joined) addCache(c Cache) {
	at, found := slices.BinarySearchFunc(j.Caches, c.Receiver, func(c Cache, receiver string) int {
		return strings.Compare(c.Receiver, receiver)
	})
	if !found {
		j.Caches = slices.Insert(j.Caches, at, Cache{Receiver: strings.Clone(c.Receiver)})
	}
	have := &j.Caches[at]
	for _, t := range c.Types {
		if at, found := slices.BinarySearch(have.Types, t); !found && len(have.Types) <= profile.MaxCacheTypes {
			have.Types = slices.Insert(have.Types, at, strings.Clone(t))
		}
	}
	have.MissingTypes = have.MissingTypes || c.MissingTypes
	have.Megamorphic = have.Megamorphic || c.Megamorphic || len(have.Types) > profile.MaxCacheTypes
}

// JoinCaches returns caches as a [Set] holds them, so that equal ones print alike.
func JoinCaches(caches []Cache) []Cache {
	var j Joined
	for _, c := range caches {
		j.addCache(c)
	}
	return j.Caches
}

// DropCaches leaves the rule without inline caches.
func (j *Joined) DropCaches() { j.Caches, j.plain = nil, true }

// Len returns the number of subjects.
func (s *Set) Len() int { return len(s.bySubject) }

// All yields each rule with its [Rule.Subject], in no order.
func (s *Set) All() iter.Seq2[string, *Joined] { return maps.All(s.bySubject) }

// Find returns the rule for a [Rule.Subject], or nil.
func (s *Set) Find(subject string) *Joined { return s.bySubject[subject] }

// Delete removes the rule for a [Rule.Subject]. It may be called during [Set.All].
func (s *Set) Delete(subject string) { delete(s.bySubject, subject) }

// Sorted returns the rules in the order of Gradle's baseline profile plugin.
func (s *Set) Sorted() []*Joined {
	return slices.SortedFunc(maps.Values(s.bySubject), compareSubjects)
}

// Counts returns the size of the set. A pattern counts as one class or method.
func (s *Set) Counts() (c profile.Counts) {
	for _, j := range s.bySubject {
		add := func(n *int, when bool) {
			if when {
				*n++
			}
		}
		add(&c.Classes, j.Flags == 0)
		add(&c.Methods, j.Flags != 0)
		add(&c.Hot, j.Flags&profile.Hot != 0)
		add(&c.Startup, j.Flags&profile.Startup != 0)
		add(&c.PostStartup, j.Flags&profile.PostStartup != 0)
		c.Caches += len(j.Caches)
	}
	return c
}

// Text returns the [Set.Sorted] rules as lines of UTF-8.
//
// Gradle drops a rule that has inline caches, so a method that came both with
// and without them is written both ways.
func (s *Set) Text() []byte {
	var text []byte
	for _, j := range s.Sorted() {
		line := func(caches []Cache) {
			r := j.Rule
			r.Caches = caches
			text = append(append(text, dex.ToUTF8(r.String())...), '\n')
		}
		if j.plain {
			line(nil)
		}
		caches := j.Caches
		// A cache without a receiver cannot share a line with others.
		if len(caches) > 0 && caches[0].Receiver == "" {
			line(caches[:1])
			caches = caches[1:]
		}
		if len(caches) > 0 {
			line(caches)
		}
	}
	return text
}
