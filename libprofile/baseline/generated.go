package baseline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// R8 gives the code that it generates the flags of the method that it was working
// on at the time. This file finds that method again. The calls in the DEX files
// show where generated code is used, and the line ranges of the mapping show which
// source method each call was in:
//
//   - Desugaring comes before inlining. A lambda's constructor, a backport or a call
//     to a newer API follows the method whose source had it.
//   - Outlining comes after. An outline follows the method that the code ended up in.
//   - A lambda's entry point follows its body, or its creator if it has none.
//   - The copy of a default method follows the interface's.
//
// constructors.go has the rules for constructors, and merged.go reads merged classes.

// A cause is where a generated method gets flags from: the rules for a source
// method, or a method of the app, which may yet gain some.
type cause struct {
	flags  profile.Flags
	method *method
}

type effect struct {
	cause
	on *method
}

// generatedCode is what is known of an app's generated code, whatever the rules.
type generatedCode struct {
	*Index
	merged   []*mergedClass // by class id; nil for most
	hasBody  []bool         // by method id: it runs the body of a lambda
	replaced map[*class][]string
	uses     map[*dexCode]uses
}

func (x *Index) newGeneratedCode(replaced map[*class][]string) *generatedCode {
	return &generatedCode{Index: x, merged: make([]*mergedClass, len(x.classes)), hasBody: make([]bool, len(x.methods)), replaced: replaced}
}

// A tracer finds the effects of a share of an app's classes.
type tracer struct {
	*generatedCode
	set      *ruleSet
	body     body
	effects  []effect
	ifShared []creation // see [sharedOnly]
	err      error
}

func (t *tracer) follow(m *method, c cause) {
	if m != nil && c != (cause{}) {
		t.effects = append(t.effects, effect{c, m})
	}
}

func (x *Index) pickGenerated(p picks, set *ruleSet, replaced map[*class][]string) error {
	g := x.newGeneratedCode(replaced)
	var effects []effect
	var ifShared []creation
	trace := func(step func(*tracer, *class)) error {
		for _, t := range matchShares(set, x.classes, func(share *ruleSet, classes []*class) *tracer {
			t := &tracer{generatedCode: g, set: share}
			for i := 0; i < len(classes) && t.err == nil; i++ {
				step(t, classes[i])
			}
			return t
		}) {
			if t.err != nil {
				return t.err
			}
			effects, ifShared = append(effects, t.effects...), append(ifShared, t.ifShared...)
		}
		return nil
	}
	if err := trace((*tracer).traceDefinitions); err != nil {
		return err
	}
	g.findUses()
	if err := trace((*tracer).traceUses); err != nil {
		return err
	}
	p.spread(append(effects, sharedOnly(ifShared)...))
	return nil
}

// spread applies effects until no method gains a flag.
func (p picks) spread(effects []effect) {
	followers := make(map[*method][]*method)
	var queue []*method
	give := func(m *method, flags profile.Flags) {
		if flags != 0 && m.owner.synthesized && !m.isInstanceMethod() {
			p.classes[m.owner.id] = true
		}
		// So a method is queued three times at most.
		if flags&^p.flags[m.id] != 0 {
			p.flags[m.id] |= flags
			queue = append(queue, m)
		}
	}
	for _, e := range effects {
		if e.method != nil {
			followers[e.method] = append(followers[e.method], e.on)
			e.flags = p.flags[e.method.id]
		}
		give(e.on, e.flags)
	}
	for len(queue) > 0 {
		m := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		for _, follower := range followers[m] {
			give(follower, p.flags[m.id])
		}
	}
}

// traceDefinitions handles the generated methods of c that do not go by their callers.
func (t *tracer) traceDefinitions(c *class) {
	merged, err := t.readMerged(c, &t.body)
	if t.merged[c.id], t.err = merged, err; merged != nil {
		for _, id := range slices.Sorted(maps.Keys(merged.parts)) { // so that handles come in one order
			part := merged.parts[id]
			for _, m := range part.dispatches {
				if part.source != "" {
					t.follow(m, cause{flags: m.flagsAsMemberOf(t.set, part.source)})
				}
			}
		}
	}
	for i := range c.methods {
		switch m := &c.methods[i]; {
		case c.synthesized && m.isInstanceMethod(), m.synthesized() && isLambdaName(m.original().Name):
			t.traceLambda(m)
		case m.isInstanceMethod() && m.Access&dex.Private == 0 && m.synthesized() && !m.hasOrigins():
			t.traceLineless(m)
		}
	}
}

// traceLambda has a lambda's entry point or accessor follow the bodies that it runs.
func (t *tracer) traceLambda(m *method) {
	for origin := range m.origins {
		t.hasBody[m.id] = t.hasBody[m.id] || isLambdaName(origin.Name)
	}
	calls, err := m.owner.in.file.Calls(m.MethodDef)
	if err != nil {
		t.err = cmp.Or(t.err, m.owner.in.Wrap(err))
	}
	for _, call := range calls {
		if callee := t.definition(m.owner.in, call.Callee); callee != nil && isLambdaName(callee.original().Name) {
			t.hasBody[m.id] = true
			t.follow(m, cause{method: callee})
		}
	}
}

// traceLineless handles a virtual method that shows no source. It is the copy of an
// interface's default method, or stands for methods that had no line numbers.
func (t *tracer) traceLineless(m *method) {
	c, isCopy := m.owner, m.Access&dex.Synthetic != 0
	classes := c.names()
	if merged := t.merged[c.id]; merged == nil || isCopy && !merged.dispatches[m] {
		if declared := t.interfaceMethod(m); declared != nil {
			t.follow(m, cause{method: declared})
			if classes = c.merged; isCopy {
				return
			}
		}
	}
	t.follow(m, cause{flags: m.flagsAsMemberOf(t.set, classes...)})
}

// interfaceMethod returns the nearest method of an interface that m implements, or nil.
func (t *tracer) interfaceMethod(m *method) *method {
	const mostSupertypes = 100
	seen := []*class{m.owner}
	for i := 0; i < len(seen); i++ {
		if declared := seen[i].find(m.residual()); i > 0 && declared != nil && seen[i].Access&dex.Interface != 0 {
			return declared
		}
		supers, err := t.supertypes(seen[i])
		t.err = cmp.Or(t.err, err)
		for _, super := range supers {
			if len(seen) < mostSupertypes && !slices.Contains(seen, super) {
				seen = append(seen, super)
			}
		}
	}
	return nil
}

// uses is the generated code that one DEX file names.
type uses struct {
	callees      map[dex.MethodIndex]*method // helpers, and constructors that may be generated
	initializers map[dex.TypeIndex]*method   // of generated classes
}

// findUses needs all definitions to have been traced.
func (g *generatedCode) findUses() {
	found := make([]uses, len(g.dexes))
	parallel.Each(len(found), func(i int) { found[i] = g.usesIn(g.dexes[i]) })
	g.uses = make(map[*dexCode]uses, len(found))
	for i, d := range g.dexes {
		g.uses[d] = found[i]
	}
}

func (g *generatedCode) usesIn(d *dexCode) uses {
	u := uses{make(map[dex.MethodIndex]*method), make(map[dex.TypeIndex]*method)}
	for i := range d.methods {
		m := g.definition(d, dex.MethodIndex(i))
		if m != nil && (m.Access&dex.Constructor != 0 && (m.synthesized() || g.merged[m.owner.id] != nil) || g.isHelper(m)) {
			u.callees[dex.MethodIndex(i)] = m
		}
	}
	for i := range d.file.NumFields() {
		holder := d.file.Field(dex.FieldIndex(i)).Class
		if c := g.byName[d.file.Type(holder)]; c != nil && c.synthesized && c.generatedInitializer() != nil {
			u.initializers[holder] = c.generatedInitializer()
		}
	}
	return u
}

// traceUses handles the generated methods that the code of c uses.
func (t *tracer) traceUses(c *class) {
	uses, file := t.uses[c.in], c.in.file
	for i := 0; i < len(c.methods) && len(uses.callees)+len(uses.initializers) > 0; i++ {
		if t.err = t.body.read(&c.methods[i]); t.err != nil {
			return
		}
		for at, in := range t.body.instructions {
			if in.Opcode == dex.OpSgetObject && int(in.Index) < file.NumFields() {
				if initializer := uses.initializers[file.Field(dex.FieldIndex(in.Index)).Class]; initializer != nil {
					t.follow(initializer, t.causeBeforeInlining(in.PC))
				}
			} else if in.Opcode.Ref() == dex.RefMethod {
				if callee := uses.callees[dex.MethodIndex(in.Index)]; callee != nil && callee.Access&dex.Constructor != 0 {
					t.traceConstructor(at, callee)
				} else if callee != nil {
					t.traceHelper(in.PC, callee)
				}
			}
		}
	}
}

// isHelper recognises an outline, a backport and their like.
func (g *generatedCode) isHelper(m *method) bool {
	if m.Access&dex.Static == 0 || !m.owner.synthesized && !m.synthesized() || g.hasBody[m.id] {
		return false
	}
	// A backport may have the name of the platform's method.
	for origin := range m.origins {
		if !strings.HasPrefix(origin.Class, "Ljava/") {
			return false
		}
	}
	return true
}

func (t *tracer) traceHelper(pc int, m *method) {
	isOutline := m.entry.Listed() && m.entry.Outline()
	if !isOutline {
		t.follow(m, t.causeBeforeInlining(pc))
	}
	// The mapping marks neither R8's outlines of a throw, nor the older helpers that throw.
	if isOutline || endsInThrow(m) {
		t.follow(m, t.causeAfterInlining(pc))
	}
	if strings.HasSuffix(m.owner.name, "$EnumUnboxingSharedUtility;") {
		t.follow(m.owner.generatedInitializer(), cause{method: m})
	}
}

func endsInThrow(m *method) bool {
	code, err := m.owner.in.file.Code(m.MethodDef)
	return err == nil && code.Len() > 0 && code.Opcode(code.Len()-1) == dex.OpThrow
}

// generatedInitializer returns the static initializer that R8 wrote for c, or nil.
func (c *class) generatedInitializer() *method {
	if m := c.find(r8map.Method{Name: "<clinit>", Proto: "()V"}); m != nil && !m.hasOrigins() {
		return m
	}
	return nil
}

// causeBeforeInlining returns the source method that had the instruction at pc of t.body.
func (t *tracer) causeBeforeInlining(pc int) cause {
	source, ok := t.body.sourceAt(pc)
	return t.causeOf(source.Method, ok)
}

// causeAfterInlining returns the source method that it was inlined into.
func (t *tracer) causeAfterInlining(pc int) cause {
	source, ok := t.body.sourceAt(pc)
	return t.causeOf(source.Origin, ok)
}

func (t *tracer) causeOf(source r8map.Method, isSource bool) cause {
	if m := t.body.method; !isSource || !m.synthesized() && source == m.original() {
		return cause{method: m}
	}
	return cause{flags: t.set.method(source, Unmatched)}
}
