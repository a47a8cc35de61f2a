package aggregate

import (
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// A RuleSet is the union of rule files. Rules are compared as text, so a
// wildcard stays one rule. The zero value is empty.
type RuleSet struct {
	byName map[string]*MergedRule
	files  int
}

// A MergedRule is all the rules for one class, method or pattern.
type MergedRule struct {
	Flags profile.Flags

	annotation, name string
	caches           map[string]rules.Cache // by receiver
	plain            bool                   // some rule for it has no caches
	files            int                    // how many hold it
	flagFiles        [3]int                 // how many give it H, S and P
	lastFile         int
	lastFlags        profile.Flags // those from lastFile
}

// RuleName returns what a rule is for: its text, without flags and caches.
func RuleName(r rules.Rule) string {
	r.Flags, r.Caches = 0, nil
	return r.String()
}

// Add joins the rules of a file to the set, and keeps no reference to them.
func (s *RuleSet) Add(file *rules.File) {
	if s.byName == nil {
		s.byName = map[string]*MergedRule{}
	}
	s.files++
	for _, r := range file.Rules {
		name := RuleName(r)
		m := s.byName[name]
		if m == nil {
			m = &MergedRule{name: name}
			if r.Annotation != "" {
				m.annotation, m.name = name[:len(r.Annotation)+2], name[len(r.Annotation)+2:]
			}
			s.byName[name] = m
		}
		if m.lastFile != s.files {
			m.files, m.lastFile, m.lastFlags = m.files+1, s.files, 0
		}
		for flag := range (r.Flags &^ m.lastFlags).Each {
			*m.filesWith(flag)++
		}
		m.Flags, m.lastFlags, m.plain = m.Flags|r.Flags, m.lastFlags|r.Flags, m.plain || len(r.Caches) == 0
		for _, c := range r.Caches {
			m.addCache(c)
		}
	}
}

func (m *MergedRule) filesWith(flag profile.Flags) *int {
	return &m.flagFiles[bits.TrailingZeros16(uint16(flag))]
}

func (m *MergedRule) addCache(c rules.Cache) {
	if m.caches == nil {
		m.caches = map[string]rules.Cache{}
	}
	have := m.caches[c.Receiver]
	have.Receiver = strings.Clone(c.Receiver)
	for _, t := range c.Types {
		if at, found := slices.BinarySearch(have.Types, t); !found && len(have.Types) <= profile.MaxCacheTypes {
			have.Types = slices.Insert(have.Types, at, strings.Clone(t))
		}
	}
	have.MissingTypes = have.MissingTypes || c.MissingTypes
	have.Megamorphic = have.Megamorphic || c.Megamorphic || len(have.Types) > profile.MaxCacheTypes
	m.caches[have.Receiver] = have
}

// Caches returns the rule's inline caches, sorted by receiver.
func (m *MergedRule) Caches() []rules.Cache {
	var caches []rules.Cache
	for _, receiver := range slices.Sorted(maps.Keys(m.caches)) {
		caches = append(caches, m.caches[receiver])
	}
	return caches
}

// Rules returns the rules by their [RuleName]. The map belongs to the set.
func (s *RuleSet) Rules() map[string]*MergedRule { return s.byName }

// Files returns the number of files that were added.
func (s *RuleSet) Files() int { return s.files }

// DropRare removes the rules and flags that fewer than minShare of the files hold.
func (s *RuleSet) DropRare(minShare Share) (rare Rare) {
	need := minShare.Of(s.files)
	for name, m := range s.byName {
		if m.files < need {
			if delete(s.byName, name); m.Flags == 0 {
				rare.Classes++
			} else {
				rare.Methods++
			}
			continue
		}
		kept := steadyFlags(m.Flags, need, func(flag profile.Flags) int { return *m.filesWith(flag) })
		if kept != m.Flags {
			rare.Flags++
		}
		if (m.Flags&^kept)&profile.Hot != 0 {
			m.caches, m.plain = nil, true
		}
		m.Flags = kept
	}
	return rare
}

// Counts returns the size of the set. A pattern counts as one class or method.
func (s *RuleSet) Counts() (c profile.Counts) {
	for _, m := range s.byName {
		add := func(n *int, when bool) {
			if when {
				*n++
			}
		}
		add(&c.Classes, m.Flags == 0)
		add(&c.Methods, m.Flags != 0)
		add(&c.Hot, m.Flags&profile.Hot != 0)
		add(&c.Startup, m.Flags&profile.Startup != 0)
		add(&c.PostStartup, m.Flags&profile.PostStartup != 0)
		c.Caches += len(m.caches)
	}
	return c
}

// Text returns the rules as UTF-8. They are sorted by name and not by flags, so
// that a change of flags leaves a rule on its line.
//
// Google's profgen drops a rule that has inline caches, so a method that came
// both with and without them is written both ways.
func (s *RuleSet) Text() []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		m := s.byName[name]
		line := func(caches []rules.Cache) {
			b := rules.AppendCaches([]byte(m.annotation+m.Flags.String()+m.name), caches)
			text = append(append(text, dex.ToUTF8(string(b))...), '\n')
		}
		if m.plain {
			line(nil)
		}
		caches := m.Caches()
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
