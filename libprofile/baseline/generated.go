package baseline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A spreader passes flags from source methods to the code that the compiler
// generated for them. R8 gives such code the flags of the method that caused
// it; the calls in the DEX files show which method that was.
type spreader struct {
	x     *Index
	picks picks
	queue []*method
	// forwarders holds, for a lambda's body, the generated methods that call it.
	forwarders map[*method][]*method
	hasBody    map[*method]bool
	given      map[classUse]profile.Flags // so far
}

type classUse struct {
	class   *class
	created bool
}

func (x *Index) pickGenerated(p picks) error {
	s := spreader{picks: p, x: x, forwarders: map[*method][]*method{}, hasBody: map[*method]bool{}, given: map[classUse]profile.Flags{}}
	for _, m := range x.methods {
		if err := s.findBodies(m); err != nil {
			return err
		}
		if p.flags[m.id] != 0 {
			s.queue = append(s.queue, m)
		}
	}
	// A method is queued again only when it gains a flag, so three times at most.
	for len(s.queue) > 0 {
		m := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		flags := p.flags[m.id]
		for _, forwarder := range s.forwarders[m] {
			s.give(forwarder, flags)
		}
		callees, err := x.callees(m)
		if err != nil {
			return err
		}
		for _, callee := range callees {
			s.call(callee, flags)
		}
	}
	return nil
}

func (s *spreader) give(m *method, flags profile.Flags) {
	if flags&^s.picks.flags[m.id] != 0 {
		s.picks.flags[m.id] |= flags
		s.queue = append(s.queue, m)
	}
}

// findBodies notes which lambda bodies m runs, if it is a lambda's entry point
// or accessor. Such a method follows its body rather than its creator.
func (s *spreader) findBodies(m *method) error {
	isEntryPoint := m.owner.synthesized && m.isInstanceMethod()
	if !isEntryPoint && !(m.synthesized() && isLambdaName(m.original().Name)) {
		return nil
	}
	s.hasBody[m] = slices.ContainsFunc(slices.Collect(m.origins), func(origin r8map.Method) bool { return isLambdaName(origin.Name) })
	callees, err := s.x.callees(m)
	for _, callee := range callees {
		if isLambdaName(callee.original().Name) {
			s.hasBody[m] = true
			s.forwarders[callee] = append(s.forwarders[callee], m)
		}
	}
	return err
}

// call handles a call to m from a method that has flags.
func (s *spreader) call(m *method, flags profile.Flags) {
	switch {
	case !m.synthesized():
	case m.residualName() == "<init>":
		// A lambda's, or one that stands for those of merged classes.
		s.give(m, flags)
		s.use(m.owner, flags, true)
	case m.Access&dex.Static != 0 && !m.hasOrigins() && !s.hasBody[m]:
		// An outline, a backport or a helper.
		s.give(m, flags)
		s.use(m.owner, flags, false)
	}
}

// use picks a generated class and its static initializer. If an instance is
// created, it adds the entry points that run a method reference, since those
// have no body to follow.
func (s *spreader) use(c *class, flags profile.Flags, created bool) {
	key := classUse{c, created}
	if !c.synthesized || flags&^s.given[key] == 0 {
		return
	}
	s.given[key] |= flags
	s.picks.classes[c.id] = true
	for i := range c.methods {
		if m := &c.methods[i]; m.residualName() == "<clinit>" || created && m.isInstanceMethod() && !s.hasBody[m] {
			s.give(m, flags)
		}
	}
}

// callees returns the app's methods that m calls by their own class's name.
func (x *Index) callees(m *method) ([]*method, error) {
	from := m.owner.in
	calls, err := from.file.Calls(m.MethodDef)
	if err != nil {
		return nil, from.Wrap(err)
	}
	var callees []*method
	for _, call := range calls {
		if callee := x.definition(from, call.Callee); callee != nil {
			callees = append(callees, callee)
		}
	}
	return callees, nil
}
