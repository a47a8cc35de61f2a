package inline

import (
	"slices"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/dex"
)

// The inliner's limits.
const (
	maxBaselineCodeUnits = 14
	maxInstructions      = 1024 // in one compiled method
	alwaysAffordable     = 3    // instructions of a callee that is inlined even then
	maxRegisters         = 32   // of the methods around a callee that can escape
	maxRecursion         = 4
	megamorphic          = 5
)

// maxWork bounds the registers and instructions that one compilation may look at,
// as hostile code can make the inliner try exponentially many callees. The largest
// methods of real apps take an eighth of it. Once it is spent, nothing more is inlined.
const maxWork = 1 << 22

type compilation struct {
	Options
	root       *Method
	cacheDepth int
	improvable bool
	work       int
}

func (c *compilation) exhausted() bool { return c.work > maxWork }

// scope is a method whose calls are being inlined: the root, or a callee on trial.
type scope struct {
	*analysis
	parent       *scope
	outer        []int
	registers    int  // its own and those of the methods around it
	total        int  // instructions in the compiled method so far
	triesAllowed bool // a callee may have try blocks
	trivial      bool // it is substituted, with the constructors that it calls
}

// site is a call on trial.
type site struct {
	*scope
	in          *dex.Instruction
	block       *block
	named       *Method
	args        []value
	speculative bool // the target is a guess, which rules out try blocks
}

// inlined is the outcome of a trial that succeeded.
type inlined struct {
	Body
	cost   cost
	result value
}

// inlineCalls decides on each live call, and returns what the calls then cost.
func (s *scope) inlineCalls() (calls []Call, total cost) {
	for _, b := range s.graph.blocks {
		if s.entries[b.order] == nil {
			continue
		}
		learned := false
		s.walk(b, func(in *dex.Instruction, r registers) {
			if _, ok := invokeKind(in.Opcode); !ok {
				return
			}
			call, c, result := s.decide(b, in, r)
			if total.add(c); call.Cached || len(call.Targets) > 0 {
				calls = append(calls, call)
			}
			// The compiler goes on to use a result's type, but folds no more constants.
			if declared := s.returned(in); result.class != nil && (result.class != declared.class || result.exact != declared.exact) {
				s.results[in.PC], learned = value{class: result.class, exact: result.exact, nonNull: result.nonNull}, true
			}
		})
		if learned && !s.exhausted() {
			s.solve()
		}
	}
	return calls, total
}

func (s *scope) decide(b *block, in *dex.Instruction, r registers) (Call, cost, value) {
	at := site{scope: s, in: in, block: b, named: s.method.resolve(in)}
	call := Call{PC: in.PC, Named: at.named}
	if at.named == nil || s.exhausted() {
		return call, check, value{}
	}
	for _, register := range in.Args {
		at.args = append(at.args, r.get(register))
	}
	kind, _ := invokeKind(in.Opcode)
	if kind != dex.OpInvokeStatic && len(at.args) == 0 {
		return call, check, value{}
	}
	var bodies []inlined
	if target, certain := at.certainTarget(kind); certain {
		bodies = at.try(target, nil)
	} else if s.Kind == Baseline {
		s.improvable, call.Cached = true, true
	} else {
		at.speculative = true
		bodies = at.speculate(&call)
	}

	total, result := cost{cached: call.Cached}, value{}
	for i, body := range bodies {
		total.add(body.cost)
		if call.Guard != ByReceiver {
			call.Targets = append(call.Targets, Target{})
		}
		call.Targets[i].Body = body.Body
	}
	switch {
	case len(bodies) == 0 || call.Guard != Certain && !call.Deoptimizes:
		total.add(check)
	case len(bodies) == 1:
		result = bodies[0].result
	}
	if call.Guard != Certain {
		const guardSize = 4
		total.add(cost{size: guardSize * len(bodies), escapes: true})
	}
	return call, total, result
}

// certainTarget reports whether the call can have only one target, and returns that
// unless it is hidden in the platform.
func (at *site) certainTarget(kind dex.Opcode) (*Method, bool) {
	switch {
	case kind == dex.OpInvokeSuper && !at.named.Class.isInterface() && at.method.Class.super != nil:
		return at.method.Class.super.Dispatch(at.named), true
	case !kind.HasInlineCache() || at.named.isFinal():
		return at.named, true
	}
	receiver := at.args[0]
	if receiver.class == nil || receiver.class.isInterface() {
		return nil, false
	}
	var target *Method
	if at.named.Class.Platform || receiver.class.isA(at.named.Class) {
		target = receiver.class.Dispatch(at.named)
	}
	return target, receiver.exact || target != nil && target.isFinal()
}

// speculate inlines by the classes that are loaded, or else by the inline cache.
func (at *site) speculate(call *Call) []inlined {
	if sole := at.Process.SoleImplementation(at.named); sole != nil && at.Kind == Optimized {
		receiver := ofType(sole.Class)
		if bodies := at.try(sole, &receiver); len(bodies) > 0 {
			call.Guard, call.Deoptimizes = ByHierarchy, true
			return bodies
		} else if at.Android11 {
			return nil
		}
	}
	if at.Receivers == nil {
		return nil
	}
	classes := at.Receivers(Site{Method: at.method, PC: at.in.PC, Outer: at.outer})
	if len(classes) == 0 || len(classes) >= megamorphic {
		return nil
	}
	targets := make([]*Method, len(classes))
	for i, c := range classes {
		if c.loadable && (at.named.Class.Platform || c.isA(at.named.Class)) {
			targets[i] = c.Dispatch(at.named)
		}
	}
	// Optimized code tests a lone class. OSR code treats it as it treats several.
	if (at.Kind == OSR || at.Kind == Optimized && len(classes) > 1) && targets[0] != nil &&
		!slices.ContainsFunc(targets, func(m *Method) bool { return m != targets[0] }) {
		receiver := ofType(targets[0].Class)
		if bodies := at.try(targets[0], &receiver); len(bodies) > 0 {
			call.Guard, call.Deoptimizes = ByTarget, at.Kind == Optimized
			return bodies
		}
	}
	var bodies []inlined
	for i, c := range classes {
		if !at.canName(c) || !at.Android11 && len(classes) > 1 && at.recursion(targets[i]) > 0 {
			continue
		}
		receiver := instanceOf(c)
		if body := at.try(targets[i], &receiver); len(body) > 0 {
			bodies, call.Targets = append(bodies, body...), append(call.Targets, Target{Receiver: c})
			call.Guard = ByReceiver
		}
	}
	call.Deoptimizes = at.Kind == Optimized && len(bodies) == len(classes)
	return bodies
}

// canName reports whether the caller's DEX file has a type id for c, as a guard needs.
func (at *site) canName(c *Class) bool {
	_, ok := at.method.File.FindType(c.Descriptor)
	return ok
}

// recursion counts how often m is among the methods around a call.
func (s *scope) recursion(m *Method) (n int) {
	for ; s != nil; s = s.parent {
		if s.method == m {
			n++
		}
	}
	return n
}

// affords reports whether the instruction budget allows a callee of some size.
func (s *scope) affords(size int) bool {
	budget := max(alwaysAffordable, maxInstructions-s.total)
	return size < budget || size == budget && !s.Android11
}

func (s *scope) crowded() bool {
	return s.registers > maxRegisters || s.registers == maxRegisters && s.Android11
}

// try returns m inlined at the site, or nothing. A guard can tell more of the receiver.
func (at *site) try(m *Method, receiver *value) []inlined {
	if m == nil || m.is(dex.Abstract) {
		return nil
	}
	if m.Class.Platform {
		return at.tryPlatform(m)
	}
	g := m.flow()
	if g == nil || !at.Process.has(m.Class, verified) || !at.Android11 && (m.NeverCompile || m.neverInline) {
		return nil
	}
	trivial := at.trivial || !at.Android11 && isTrivial(m)
	if !trivial && !at.admits(m, g) {
		return nil
	}
	args := slices.Clone(at.args)
	if receiver != nil {
		args[0] = *receiver
	}
	body, ok := at.build(m, g, args, trivial)
	if !ok {
		return nil
	}
	at.total += body.cost.size
	return []inlined{body}
}

// tryPlatform judges a method of the platform by its size alone. It takes a native one
// for an intrinsic, as most are that apps call often.
func (at *site) tryPlatform(m *Method) []inlined {
	body := inlined{Body: Body{Method: m}}
	switch {
	case m.Name == "<init>" && m.Class.Descriptor == objectType:
	case m.File == nil || !at.smallEnough(m):
		return nil
	default:
		body.cost = check
	}
	return []inlined{body}
}

func (at *site) smallEnough(m *Method) bool {
	size := m.code.Len()
	if at.Kind == Baseline && size > maxBaselineCodeUnits && size <= android.MaxInlinedCodeUnits {
		at.improvable = true
		return false
	}
	return size <= android.MaxInlinedCodeUnits
}

func (at *site) allowsTries() bool {
	return at.triesAllowed && !at.speculative && !at.block.inTry() && !at.Android11
}

// admits applies the tests that need no look at the callee's instructions.
func (at *site) admits(m *Method, g *graph) bool {
	return (!g.hasTries || at.allowsTries()) && at.recursion(m) <= maxRecursion && at.smallEnough(m) &&
		(at.Android11 || !at.endsInThrow(at.block))
}

// build compiles the callee for this call's arguments, and tests the result.
func (at *site) build(m *Method, g *graph, args []value, trivial bool) (inlined, bool) {
	callee := &scope{
		analysis: at.analyze(m, g, args, !trivial), parent: at.scope, outer: append(slices.Clip(at.outer), at.in.PC),
		registers: at.registers + int(m.code.Registers), triesAllowed: at.allowsTries(), trivial: trivial,
	}
	body := inlined{Body: Body{Method: m}}
	own, calls, returns, result := callee.survey()
	callee.total = at.total + own.size + calls
	if trivial || !at.crowded() && at.affords(own.size+calls) {
		body.Calls, body.cost = callee.inlineCalls()
	} else if calls > 0 {
		return body, false
	}
	if len(callee.results) > 0 {
		own, _, _, result = callee.survey()
	}
	loops, ok := callee.loopCost()
	body.cost.add(own)
	body.cost.add(loops)
	if returns == 1 {
		body.result = result
	}
	switch c := body.cost; {
	case trivial:
		body.cost = cost{size: c.size - 2} // less its return and its exit
		return body, true
	case !ok, returns == 0, c.unresolved, !at.affords(c.size), c.escapes && at.crowded(), c.throws && !at.takesThrows():
		return body, false
	case at.Android11:
		return body, !(c.throws && at.block.inTry()) && !(c.escapes && at.Kind == AOT && m.File != at.method.File)
	case c.cached && len(callee.outer) > at.cacheDepth:
		return body, false
	}
	return body, true
}
