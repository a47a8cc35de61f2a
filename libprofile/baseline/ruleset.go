package baseline

import (
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/wildcard"
)

// A ruleSet answers which rules match a name, and remembers which ever did. It is
// for one goroutine.
type ruleSet struct {
	*ruleTable
	matcher *wildcard.Matcher
	hits    []Outcome // by target
	// asked, if set, is told each name that [method.flagsAsMemberOf] tries.
	asked func(*method, r8map.Method)
	// askedConstructors, likewise, is told each call of [ruleSet.constructorFlags].
	askedConstructors func(class string, merged *method, outcome Outcome)

	// Callers ask about a class's methods one after another.
	lastName  string
	lastClass *classTargets
	lastWild  bool // a pattern covers its methods
}

// A ruleTable is the part of a ruleSet that does not change.
type ruleTable struct {
	files     []*rules.File
	targets   [][]target             // of each rule of each file
	classOf   map[*rules.Rule]target // the second target of a rule for a class and all its methods
	flags     []profile.Flags        // by target
	exact     map[string]*classTargets
	wildcards wildcard.Set
	patterns  []target // by wildcard.ID
}

// A target is what one or more equal rules name.
type target int32

// noTarget has no rules and no flags.
const noTarget target = 0

type classTargets struct {
	constructors []target
	class        target
	few          []methodTarget // up to maxFewMethods, and then
	many         map[signature]target
}

// maxFewMethods is where a map starts to be worth its memory.
const maxFewMethods = 8

type methodTarget struct {
	rule *rules.Rule
	target
}

type signature struct{ name, params, result string }

func signatureOf(m r8map.Method) signature {
	params, result := dex.CutSignature(m.Proto)
	return signature{m.Name, params, result}
}

func (c *classTargets) method(sig signature) target {
	if c == nil {
		return noTarget
	}
	for _, m := range c.few {
		if m.rule.Name == sig.name && m.rule.Params == sig.params && m.rule.Return == sig.result {
			return m.target
		}
	}
	return c.many[sig]
}

// newRuleSet reads rules as [rules.ForGradle] spells them, so that no other
// spelling of the same rules selects anything else.
func newRuleSet(files []*rules.File) *ruleSet {
	total := 0
	for _, file := range files {
		total += len(file.Rules)
	}
	t := &ruleTable{
		files: files, flags: make([]profile.Flags, noTarget+1, 1+total),
		exact: make(map[string]*classTargets, total/2), classOf: make(map[*rules.Rule]target),
	}
	for _, file := range files {
		targets := make([]target, len(file.Rules))
		for i := range file.Rules {
			switch r := &file.Rules[i]; {
			case selectsNothing(r):
			case r.Kind == rules.AllMethodsRule:
				both := rules.ForGradle(*r)
				t.classOf[r], targets[i] = t.add(&both[0]), t.add(&both[1])
			default:
				targets[i] = t.add(r)
			}
		}
		t.targets = append(t.targets, targets)
	}
	return t.newSet()
}

// selectsNothing reports whether a rule names what no DEX file can define.
func selectsNothing(r *rules.Rule) bool {
	return !strings.HasPrefix(r.Class, "L") && len(rules.ForGradle(*r)) == 0
}

// newSet returns a set in which no rule has matched yet.
func (t *ruleTable) newSet() *ruleSet {
	return &ruleSet{ruleTable: t, matcher: t.wildcards.Matcher(), hits: make([]Outcome, len(t.flags))}
}

func (t *ruleTable) orNew(known target) target {
	if known != noTarget {
		return known
	}
	t.flags = append(t.flags, 0)
	return target(len(t.flags) - 1)
}

func (t *ruleTable) add(r *rules.Rule) (added target) {
	switch {
	case !r.HasWildcard():
		added = t.exactTarget(r)
	case r.Kind == rules.ClassRule:
		added = t.patternTarget(t.wildcards.AddClass(r.Class))
	default:
		added = t.patternTarget(t.wildcards.AddMethod(r.Class, r.Name, r.Params, r.Return))
	}
	t.flags[added] |= r.Flags
	return added
}

func (t *ruleTable) patternTarget(id wildcard.ID) target {
	if int(id) == len(t.patterns) {
		t.patterns = append(t.patterns, t.orNew(noTarget))
	}
	return t.patterns[id]
}

func (t *ruleTable) exactTarget(r *rules.Rule) target {
	c := t.exact[r.Class]
	if c == nil {
		c = new(classTargets)
		t.exact[r.Class] = c
	}
	if r.Kind == rules.ClassRule {
		c.class = t.orNew(c.class)
		return c.class
	}
	sig := signature{r.Name, r.Params, r.Return}
	if known := c.method(sig); known != noTarget {
		return known
	}
	fresh := t.orNew(noTarget)
	if r.Name == "<init>" {
		c.constructors = append(c.constructors, fresh)
	}
	switch {
	case len(c.few) < maxFewMethods:
		c.few = append(c.few, methodTarget{r, fresh})
	case c.many == nil:
		c.many = map[signature]target{sig: fresh}
	default:
		c.many[sig] = fresh
	}
	return fresh
}

// matchShares gives each core a share of the classes and a set of its own. It
// gathers their outcomes in s, and returns their results in order.
func matchShares[T any](s *ruleSet, classes []*class, match func(*ruleSet, []*class) T) (results []T) {
	type share struct {
		set    *ruleSet
		result T
	}
	for _, done := range parallel.Runs(len(classes), classesPerCore, func(start, end int) share {
		set := s.newSet()
		return share{set, match(set, classes[start:end])}
	}) {
		for t, outcome := range done.set.hits {
			s.hit(target(t), outcome)
		}
		results = append(results, done.result)
	}
	return results
}

// matchAll is [matchShares] for a job that goes class by class.
func (s *ruleSet) matchAll(classes []*class, match func(*ruleSet, *class)) {
	matchShares(s, classes, func(set *ruleSet, share []*class) (_ struct{}) {
		for _, c := range share {
			match(set, c)
		}
		return
	})
}

// hit records an outcome for t and returns its flags.
func (s *ruleSet) hit(t target, outcome Outcome) profile.Flags {
	if t != noTarget {
		s.hits[t] = max(s.hits[t], outcome)
	}
	return s.flags[t]
}

// visit returns the exact rules for a class, or nil, and whether a pattern covers
// its methods.
func (s *ruleSet) visit(class string) (exact *classTargets, wild bool) {
	if class != s.lastName {
		s.lastName, s.lastClass, s.lastWild = class, s.exact[class], len(s.patterns) > 0 && s.matcher.CoversMethodsOf(class)
	}
	return s.lastClass, s.lastWild
}

// coversMethodsOf reports whether any rule may select a method of a class.
func (s *ruleSet) coversMethodsOf(class string) bool {
	exact, wild := s.visit(class)
	return exact != nil || wild
}

// class reports whether any rule selects a class, and gives those the outcome.
func (s *ruleSet) class(name string, outcome Outcome) bool {
	exact := s.exactClass(name)
	s.hit(exact, outcome)
	found := exact != noTarget
	for _, id := range s.matcher.Class(name) {
		s.hit(s.patterns[id], outcome)
		found = true
	}
	return found
}

// method returns the flags of the rules that select m, and gives those rules
// the outcome.
func (s *ruleSet) method(m r8map.Method, outcome Outcome) profile.Flags {
	c, wild := s.visit(m.Class)
	if c == nil && !wild {
		return 0
	}
	sig := signatureOf(m)
	flags := s.hit(c.method(sig), outcome)
	if wild {
		for _, id := range s.matcher.Method(m.Class, sig.name, sig.params, sig.result) {
			flags |= s.hit(s.patterns[id], outcome)
		}
	}
	return flags
}

// exactMethod returns the target of the rules that spell m out.
func (s *ruleSet) exactMethod(m r8map.Method) target {
	if c, _ := s.visit(m.Class); c != nil {
		return c.method(signatureOf(m))
	}
	return noTarget
}

// exactClass returns the target of the rules that spell a class out.
func (s *ruleSet) exactClass(name string) target {
	if c, _ := s.visit(name); c != nil {
		return c.class
	}
	return noTarget
}

// hitOutcomes returns what has become of each rule so far, with no [Synthetic].
func (s *ruleSet) hitOutcomes() Outcomes {
	all := make(Outcomes, len(s.files))
	for f, targets := range s.targets {
		all[f] = make([]Outcome, len(targets))
		for i, t := range targets {
			all[f][i] = max(s.hits[t], s.hits[s.classOf[&s.files[f].Rules[i]]])
		}
	}
	return all
}

// matchedIn counts the different things that the rules of a file name and that matched.
func (s *ruleSet) matchedIn(file int) int {
	counted, n := make([]bool, len(s.hits)), 0
	for i, t := range s.targets[file] {
		for _, t := range [...]target{t, s.classOf[&s.files[file].Rules[i]]} {
			if s.hits[t] == Matched && !counted[t] {
				counted[t], n = true, n+1
			}
		}
	}
	return n
}

// outcomes returns what has become of each rule.
func (s *ruleSet) outcomes() Outcomes { return markSynthetic(s.files, s.hitOutcomes()) }

// markSynthetic tells the [Synthetic] rules from the other unmatched ones.
func markSynthetic(files []*rules.File, all Outcomes) Outcomes {
	for f, file := range files {
		for i := range file.Rules {
			if all[f][i] == Unmatched && namesSynthetic(&file.Rules[i]) {
				all[f][i] = Synthetic
			}
		}
	}
	return all
}
