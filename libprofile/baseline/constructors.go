package baseline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// traceConstructor handles the call to constructor m that is instruction number at
// of t.body. A mapping shows no source for a constructor in three cases:
//
//   - A lambda's follows the method that creates the lambda.
//   - R8 joins the equal constructors of merged classes. The one that is left has the
//     rules of them all, and the id that a call passes shows which class it is for.
//   - R8 inlines a small constructor, and makes a new one if it later merges the class.
//     That follows the method that the old one was inlined into.
func (t *tracer) traceConstructor(at int, m *method) {
	pc, merged := t.body.instructions[at].PC, t.merged[m.owner.id]
	id, takesID := merged.idPassedAt(&t.body, at, m)
	if !takesID && !m.synthesized() {
		return
	}
	var part *part
	if takesID {
		part = merged.parts[id]
	}
	sourceless := m.synthesized() && !m.hasOrigins()
	source, _ := t.body.sourceAt(pc)
	inlined := source.Method // the old constructor, if it had a line
	wasInlined := inlined.Name == "<init>" && (inlined.Class == m.owner.name || inlined != source.Origin && !t.survives(inlined.Class))
	if sourceless && wasInlined && (part == nil || part.source == inlined.Class) {
		t.follow(m, t.causeAfterInlining(pc))
		return
	}
	if takesID && sourceless && onlyForwards(m) {
		t.follow(m, t.causeAfterInlining(pc))
	}
	if id != unknownID && m.showsOneOtherClass() {
		t.ifShared = append(t.ifShared, creation{effect{t.causeAfterInlining(pc), m}, id})
	}

	creator := t.causeBeforeInlining(pc)
	switch {
	case part != nil && part.source != "":
		if !merged.constructed[part.source] {
			t.follow(m, cause{flags: t.set.constructorFlags(part.source, m, Matched)})
		}
	case part != nil && sourceless:
		t.traceCreation(m, part.bodyless, creator)
	case m.owner.synthesized:
		t.traceCreation(m, t.bodylessEntryPoints(m.owner), creator)
	case sourceless && (!takesID || t.anyConstructorHasRule(m, merged)):
		// Nothing shows which class this is for. Its creator is the best guess.
		t.follow(m, creator)
	}
}

// A creation is the effect of a call to a constructor, with the id that it passes.
type creation struct {
	effect
	id int32
}

// sharedOnly keeps the effects on constructors that are passed several ids. One that
// serves several classes, yet shows the lines of a single other one, shows their
// superclass: R8 made it, and then inlined the constructor that it called.
func sharedOnly(creations []creation) (effects []effect) {
	first, shared := make(map[*method]int32), make(map[*method]bool)
	for _, c := range creations {
		if id, seen := first[c.on]; !seen {
			first[c.on] = c.id
		} else if id != c.id {
			shared[c.on] = true
		}
	}
	for _, c := range creations {
		if shared[c.on] {
			effects = append(effects, c.effect)
		}
	}
	return effects
}

// traceCreation handles a new lambda. The entry point of a method reference has no
// body to follow, so it follows the creator too.
func (t *tracer) traceCreation(constructor *method, bodyless []*method, creator cause) {
	t.follow(constructor, creator)
	t.follow(constructor.owner.generatedInitializer(), creator)
	for _, m := range bodyless[:min(len(bodyless), maxMergedMembers)] {
		t.follow(m, creator)
	}
}

// maxMergedMembers keeps the work for one call constant. R8 merges 30 classes at a time.
const maxMergedMembers = 200

// bodylessEntryPoints returns those of a lambda's class that do not switch on its id.
func (t *tracer) bodylessEntryPoints(c *class) (bodyless []*method) {
	merged := t.merged[c.id]
	for i := range min(len(c.methods), maxMergedMembers) {
		if m := &c.methods[i]; m.isInstanceMethod() && !t.hasBody[m.id] && (merged == nil || !merged.dispatches[m] && m.Access&dex.Private == 0) {
			bodyless = append(bodyless, m)
		}
	}
	return bodyless
}

// onlyForwards reports whether a constructor that takes an id does nothing but
// store it and call its superclass's.
func onlyForwards(m *method) bool {
	const storeCallReturn, longest = 3, 100
	var b body
	if code, err := m.owner.in.file.Code(m.MethodDef); err != nil || code.Len() > longest || b.read(m) != nil {
		return false
	}
	isMove := func(in instruction) bool { return in.Opcode >= dex.OpMove && in.Opcode <= dex.OpMoveObject16 }
	return len(slices.DeleteFunc(b.instructions, isMove)) <= storeCallReturn
}

// constructorFlags joins the flags of all the constructors of an original class, and
// gives their rules the outcome. Their parameters are lost, so a wildcard is given
// those of the merged one.
func (s *ruleSet) constructorFlags(class string, merged *method, outcome Outcome) profile.Flags {
	if s.askedConstructors != nil {
		s.askedConstructors(class, merged, outcome)
	}
	flags := s.method(merged.asMemberOf(class), outcome)
	if exact, _ := s.visit(class); exact != nil {
		for _, constructor := range exact.constructors {
			flags |= s.hit(constructor, outcome)
		}
	}
	return flags
}

// anyConstructorHasRule looks among the classes whose constructor m may stand for.
// It looks at all of them, so that what becomes of one rule does not depend on another.
func (t *tracer) anyConstructorHasRule(m *method, merged *mergedClass) bool {
	c := m.owner
	tooMany := len(c.merged)+len(t.replaced[c]) > maxMergedMembers
	classes := []string{c.name}
	if !tooMany {
		classes = slices.Concat(classes, c.merged, t.replaced[c])
	}
	var flags profile.Flags
	for _, class := range classes {
		if !merged.constructed[class] {
			flags |= t.set.constructorFlags(class, m, Inlined)
		}
	}
	return tooMany || flags != 0
}
