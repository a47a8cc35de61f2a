package baseline

import (
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/wildcard"
)

// A ruleSet answers which rules match a name, and remembers which ever did.
type ruleSet struct {
	files    []*rules.File
	targets  [][]*target // of each rule of each file
	exact    map[string]*classTargets
	patterns []*target // by wildcard.ID
	matcher  *wildcard.Matcher
}

// A target is what one or more equal rules name.
type target struct {
	flags   profile.Flags
	outcome Outcome
}

type classTargets struct {
	class, allMethods *target
	methods           map[signature]*target
}

type signature struct{ name, params, result string }

func signatureOf(m r8map.Method) signature {
	params, result := dex.CutSignature(m.Proto)
	return signature{m.Name, params, result}
}

func newRuleSet(files []*rules.File) *ruleSet {
	s := &ruleSet{files: files, exact: make(map[string]*classTargets)}
	var patterns wildcard.Set
	for _, file := range files {
		targets := make([]*target, len(file.Rules))
		for i := range file.Rules {
			r := &file.Rules[i]
			if r.HasWildcard() {
				targets[i] = s.patternTarget(&patterns, r)
			} else {
				targets[i] = s.exactTarget(r)
			}
			targets[i].flags |= r.Flags
		}
		s.targets = append(s.targets, targets)
	}
	s.matcher = patterns.Matcher()
	return s
}

func (s *ruleSet) patternTarget(patterns *wildcard.Set, r *rules.Rule) *target {
	add := func(id wildcard.ID) *target {
		if int(id) == len(s.patterns) {
			s.patterns = append(s.patterns, new(target))
		}
		return s.patterns[id]
	}
	switch r.Kind {
	case rules.ClassRule:
		return add(patterns.AddClass(r.Class))
	case rules.AllMethodsRule:
		add(patterns.AddClass(r.Class))
		return add(patterns.AddMethod(r.Class, "**", "**", "**"))
	}
	return add(patterns.AddMethod(r.Class, r.Name, r.Params, r.Return))
}

func (s *ruleSet) exactTarget(r *rules.Rule) *target {
	c := s.exact[r.Class]
	if c == nil {
		c = &classTargets{methods: make(map[signature]*target)}
		s.exact[r.Class] = c
	}
	orNew := func(t *target) *target {
		if t == nil {
			return new(target)
		}
		return t
	}
	switch r.Kind {
	case rules.ClassRule:
		c.class = orNew(c.class)
		return c.class
	case rules.AllMethodsRule:
		c.allMethods = orNew(c.allMethods)
		return c.allMethods
	}
	key := signature{r.Name, r.Params, r.Return}
	c.methods[key] = orNew(c.methods[key])
	return c.methods[key]
}

// hit records an outcome for t, which may be nil, and returns its flags.
func (t *target) hit(outcome Outcome) profile.Flags {
	if t == nil {
		return 0
	}
	t.outcome = max(t.outcome, outcome)
	return t.flags
}

// class reports whether any rule selects a class, and gives those the outcome.
func (s *ruleSet) class(name string, outcome Outcome) bool {
	found := false
	if c := s.exact[name]; c != nil {
		c.class.hit(outcome)
		c.allMethods.hit(outcome)
		found = c.class != nil || c.allMethods != nil
	}
	for _, id := range s.matcher.Class(name) {
		s.patterns[id].hit(outcome)
		found = true
	}
	return found
}

// method returns the flags of the rules that select m, and gives those rules
// the outcome.
func (s *ruleSet) method(m r8map.Method, hasCode bool, outcome Outcome) profile.Flags {
	sig := signatureOf(m)
	var flags profile.Flags
	if c := s.exact[m.Class]; c != nil {
		flags = c.methods[sig].hit(outcome)
		if hasCode {
			flags |= c.allMethods.hit(outcome)
		}
	}
	for _, id := range s.matcher.Method(m.Class, sig.name, sig.params, sig.result) {
		flags |= s.patterns[id].hit(outcome)
	}
	return flags
}

// exactMethod returns the target of the rules that spell m out, or nil.
func (s *ruleSet) exactMethod(m r8map.Method) *target {
	if c := s.exact[m.Class]; c != nil {
		return c.methods[signatureOf(m)]
	}
	return nil
}

// exactClass returns the target of the rules that spell a class out, or nil.
func (s *ruleSet) exactClass(name string) *target {
	if c := s.exact[name]; c != nil {
		return c.class
	}
	return nil
}

// outcomes returns what has become of each rule so far.
func (s *ruleSet) outcomes() Outcomes {
	all := make(Outcomes, len(s.files))
	for f, file := range s.files {
		all[f] = make([]Outcome, len(file.Rules))
		for i, t := range s.targets[f] {
			all[f][i] = t.outcome
			if t.outcome == Unmatched && namesSynthetic(&file.Rules[i]) {
				all[f][i] = Synthetic
			}
		}
	}
	return all
}
